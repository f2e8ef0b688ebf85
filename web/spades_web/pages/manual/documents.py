"""The pages under docs/, as HTML."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from ...refusals import MissingError

_PACKAGED: Final = Path(__file__).parent / "docs"
FOLDER: Final = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[4] / "docs"
"""A wheel carries the pages. A clone has them at its top."""

CONTENTS: Final = {
    "Write a bot": ("tutorial", "bots", "languages", "rules", "strategy", "table"),
    "Improve it": (
        "viewer",
        "analysis",
        "positions",
        "coach",
        "workbench",
        "verdicts",
        "judge",
        "learning",
        "ratings",
    ),
    "Look it up": ("python", "protocol", "replay", "interfaces"),
    "Organise a contest": ("organising",),
    "Host an arena": ("operating", "security"),
    "Contribute": ("architecture", "speed"),
}


@dataclass(frozen=True)
class Document:
    name: str
    title: str
    html: SafeString


@cache
def document(name: str) -> Document:
    """`name` is a slug."""
    path = FOLDER / f"{name[:100]}.md"
    if not path.is_file():
        raise MissingError(f"The manual has no page {name[:60]!r}.")
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(path.read_text(encoding="utf-8"))
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        if token.type == "heading_open" and following:
            token.attrSet("id", re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-"))
        if "right" in str(token.attrs.pop("style", "")):
            token.attrSet("class", "number")
        for child in token.children or ():
            _point_at_the_site(child)
    html = markdown.renderer.render(tokens, markdown.options, {})
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    return Document(name, tokens[1].content, mark_safe(html.replace("</table>", "</table></div>")))


def _point_at_the_site(token: Token) -> None:
    if token.type == "image":
        token.attrSet("src", f"/docs/{token.attrs['src']}")
    elif token.type == "link_open":
        target = str(token.attrs["href"])
        if page := re.fullmatch(r"([\w-]+)\.md(#.*)?", target):
            token.attrSet("href", f"/docs/{page[1]}/{page[2] or ''}")
        elif target.endswith("/spades.proto"):
            token.attrSet("href", "/downloads/spades.proto")
        elif target.startswith("../"):  # A source file, which only a clone has.
            del token.attrs["href"]


def contents() -> dict[str, list[Document]]:
    return {
        heading: [document(name) for name in names if (FOLDER / f"{name}.md").is_file()]
        for heading, names in CONTENTS.items()
    }
