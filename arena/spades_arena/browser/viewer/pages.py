"""The viewer's own pages: the one that `arena replay view` serves, and the self-contained one."""

import gzip
import secrets
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import Any, Final

from spades_arena.replays.encoder import to_json
from spades_arena.replays.replay import Replay
from spades_arena.text.printable import one_line

from . import STATIC
from .display import pair_displays

_FILES: Final = {file.name: file for folder in STATIC for file in sorted(folder.iterdir())}
_STYLE_SHEETS: Final = ("theme.css", "viewer.css")
_IMPORTED: Final = '@import "'
_CLOSING: Final = "</body>\n</html>\n"


def served_page(replay: Replay, overview: Mapping[str, Any]) -> bytes:
    head = "".join(f'<link rel="stylesheet" href="static/{name}">\n' for name in _STYLE_SHEETS)
    head += '<link rel="icon" href="static/icon.svg">\n'
    head += '<script type="module" src="static/main.js"></script>'
    data = {
        "overview": "overview",
        "pairs": "pairs/{pair}",
        "download": "replay",
        "file": str(replay.path),
    }
    return (_opening(overview, head, data) + _CLOSING).encode()


def exported_page(
    replay: Replay, overview: Mapping[str, Any], start: str, on_pair: Callable[[], None]
) -> Iterator[bytes]:
    """It opens at the fragment `start`. Each pair stays packed until it is looked at."""
    # A module hands its nonce on to those that it imports. Allowing `data:` instead would let in
    # any script that a bot's text smuggled into the page.
    nonce = secrets.token_urlsafe(16)
    policy = (
        f"default-src 'none'; style-src 'nonce-{nonce}'; script-src 'nonce-{nonce}'; "
        "base-uri 'none'; form-action 'none'"
    )
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<style nonce="{nonce}">{"".join(map(_style_sheet, _STYLE_SHEETS))}</style>\n'
        f'<script nonce="{nonce}" type="importmap">{_import_map()}</script>\n'
        f'<script nonce="{nonce}" type="module">import "viewer/main.js";</script>'
    )
    data = {
        "overview": "#overview",
        "pairs": "#pair-{pair}",
        "download": "#replay",
        # Not its path, since a page is made to be passed on.
        "file": replay.path.name,
        "start": start,
    }
    yield _opening(overview, head, data).encode()
    yield _packed("overview", to_json(overview))
    for pair in pair_displays(replay, replay.private):
        yield _packed(f"pair-{pair['pair']}", to_json(pair))
        on_pair()
    yield _packed("replay", replay.path.read_bytes())
    yield _CLOSING.encode()


def _opening(overview: Mapping[str, Any], head: str, data: Mapping[str, str]) -> str:
    title = escape(" v ".join(overview["teams"].values()))
    attributes = "".join(f' data-{key}="{escape(one_line(value))}"' for key, value in data.items())
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Spades Arena</title>
{head}
</head>
<body>
<main class="lone-viewer">
<h1>{title}</h1>
<div id="viewer"{attributes}></div>
<noscript>The viewer needs JavaScript. <code>arena replay show</code> prints a replay.</noscript>
</main>
"""


def _style_sheet(name: str) -> str:
    """With the sheets that it imports written in place."""
    lines = _FILES[name].read_text(encoding="utf-8").splitlines(keepends=True)
    return "".join(
        _style_sheet(line.split('"')[1]) if line.startswith(_IMPORTED) else line for line in lines
    )


def _packed(name: str, data: bytes) -> bytes:
    """Base 64 has no character that could end the element, whatever a bot wrote."""
    text = b64encode(gzip.compress(data, 6, mtime=0))
    return b'<script type="application/gzip" id="%s">%s</script>\n' % (name.encode(), text)


def _import_map() -> str:
    """Each module as a data: URL. Nothing is relative to one, so "./" becomes a name in the map."""
    imports = {}
    for module in (file for file in _FILES.values() if file.suffix == ".js"):
        source = module.read_bytes().replace(b' from "./', b' from "viewer/')
        imports[f"viewer/{module.name}"] = (
            f"data:text/javascript;base64,{b64encode(source).decode()}"
        )
    return to_json({"imports": imports}).decode()
