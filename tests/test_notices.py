"""The compile notice in a notebook. `native/test_cache.py` covers the terminal."""

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

TINY_KERNEL = """from bridgelab.native.jit import kernel

@kernel("its doubler")
def double(number):
    return 2 * number
"""


def test_a_notebook_shows_the_notice_calmly_and_only_while_compiling(tmp_path):
    (tmp_path / "tiny.py").write_text(TINY_KERNEL)
    code = """from bridgelab.work.chunks import on_worker
from tiny import double
print(on_worker(lambda: double(21)))"""
    messages = []

    class Client(NotebookClient):
        def process_message(self, message, *place):
            messages.append(message)
            return super().process_message(message, *place)

    notebook = new_notebook(cells=[new_code_cell(code)])
    Client(notebook, timeout=300).execute(cwd=tmp_path)
    (shown,) = (message for message in messages if message["msg_type"] == "display_data")
    assert "compiling its doubler" in shown["content"]["data"]["text/html"]
    notice, answer = notebook.cells[0].outputs
    assert not any(notice.data.values())
    assert (answer.name, answer.text) == ("stdout", "42\n")
