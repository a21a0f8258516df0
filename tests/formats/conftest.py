import pytest

import bridgelab as bl


@pytest.fixture
def read(tmp_path):
    """Read this text, or these bytes, as a file of that name."""

    def read(content, name, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return bl.read(tmp_path / name, **options)

    return read
