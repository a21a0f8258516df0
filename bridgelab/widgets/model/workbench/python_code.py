"""Write the Python that the Workbench exports. The user's text enters it only as literals."""

import json
import re

_STRING = re.compile(r"""(["'])(?:\\.|[^\\\n])*?\1""")
_HOLDER = re.compile(r"\b(NS|EW|[NESW])(?=[.,)])")


def literal(value: object) -> str:
    """Write plain data as Python, with text in double quotes."""
    return repr(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)


def keywords(**arguments: object) -> list[str]:
    return [f"{name}={literal(value)}" for name, value in arguments.items()]


def with_imports(lines: list[str]) -> str:
    """Join some lines of code, under the imports that they need."""
    body = "\n".join(lines)
    names = ", ".join(sorted(set(_HOLDER.findall(_STRING.sub("", body)))))
    imports = ["import bridgelab as bl", *[f"from bridgelab import {names}"] * bool(names)]
    return "\n".join([*imports, "", body])
