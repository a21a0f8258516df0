"""Whether the widgets can work where they find themselves."""

import sys
from importlib import metadata


def obstacle() -> str | None:
    """Say what stops the widgets here and what would mend it; `None` if nothing does.

    They compute on threads, and these are the set-ups that deliver no updates from a thread.
    """
    if "google.colab" in sys.modules:
        return (
            "Google Colab cannot run bridgelab's widgets. Install bridgelab on your own computer, "
            "and start it with: bridgelab lab"
        )
    for package, broken, needed in (("ipywidgets", "7.", "8"), ("ipykernel", "7.0.0", "7.0.1")):
        if (version := _version(package)).startswith(broken):
            return (
                f"bridgelab's widgets cannot run with {package} {version}. Restart the kernel "
                f'after: pip install "{package}>={needed}"'
            )
    return None


def _version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return ""
