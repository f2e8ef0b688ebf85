import io
import re
import zipfile
from pathlib import Path

import pytest

from spades_arena.bots.starters.catalogue import STARTERS
from spades_arena.cli.app import app
from spades_web.actions.plans import TournamentPlan
from spades_web.pages.manual.documents import CONTENTS, FOLDER
from tests.web.visits import body, every_route, visitor

PAGES = sorted(path.stem for path in FOLDER.glob("*.md"))


def test_every_page_is_in_the_sites_contents_and_the_readme():
    assert sorted(name for names in CONTENTS.values() for name in names) == PAGES
    readme = (FOLDER.parent / "README.md").read_text()
    assert sorted(set(re.findall(r"docs/(\w+)\.md", readme))) == PAGES
    for target in re.findall(r"\]\(([^)#]+)", readme):
        assert Path(FOLDER.parent, target).exists()


@pytest.mark.parametrize("path", ["/", "/start/", "/api/", *(f"/docs/{name}/" for name in PAGES)])
def test_every_link_leads_somewhere(path):
    client = visitor()
    for link in set(re.findall(r'(?:href|src)="([^"]+)"', body(client.get(path)))):
        target, _, anchor = link.partition("#")
        if not link.startswith(("https://", "/static/")):
            response = client.get(target or path)
            assert response.status_code in (200, 302, 401), link
            assert not anchor or f'id="{anchor}"' in body(response), link


def test_the_public_interfaces_are_all_listed():
    page = (FOLDER / "interfaces.md").read_text()
    for route in every_route():
        if route.startswith("/api/v1/"):
            assert (
                f"`{re.sub(r'<[a-z]+:([a-z]+)>', lambda m: '{' + m[1] + '}', route[8:])}`" in page
            )
    for command in app.registered_commands:
        assert f"`{command.name or command.callback.__name__}`" in page


def test_the_organisers_guide_has_every_key_of_a_tournament():
    guide = (FOLDER / "organising.md").read_text()
    assert [key for key in TournamentPlan().fields if f"`{key}`" not in guide] == []


@pytest.mark.parametrize("language", STARTERS)
def test_a_starter_can_be_downloaded(language):
    packed = zipfile.ZipFile(
        io.BytesIO(visitor().get(f"/downloads/{language}-starter.zip").content)
    )
    assert f"{language}-starter/{STARTERS[language].strategy}" in packed.namelist()


@pytest.mark.parametrize("path", ["/docs/nothing/", "/downloads/..", "/docs/images/none.png"])
def test_what_is_not_there_is_not_found(path):
    assert visitor().get(path).status_code == 404
