"""The viewer's modules as one script, for a page that can load nothing from beside it."""

import re
from typing import Final

from . import STATIC

_IMPORT: Final = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT: Final = re.compile(r"^export (?=(?:async )?(?:const|function|class) (\w+))", re.MULTILINE)


def linked_script() -> str:
    """The modules use named imports and exported declarations only, and form no cycle."""
    linked: dict[str, str] = {}

    def link(name: str) -> None:
        source = (STATIC / name).read_text(encoding="utf-8")
        for _, needed in _IMPORT.findall(source):
            if needed not in linked:
                link(needed)
        body = _EXPORT.sub("", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        exports = ", ".join(_EXPORT.findall(source))
        linked[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'

    link("main.js")
    return "const modules = {};\n" + "".join(linked.values())
