"""Real bots, asked the server's secret positions in real sandboxes."""

import pytest

from spades_arena.bots.archives.judge_use import JUDGE_FOLDER
from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_arena.bots.starters.files import starter_files
from spades_web.actions.setup import prepare
from spades_web.actions.submissions import submit
from spades_web.models.fingerprints import Fingerprint, ReferenceFingerprints
from spades_web.models.matches import Match
from spades_web.models.submissions import Submission
from spades_web.queries.similarity import Similarity
from tests.web.cast import archive, person, queued, version
from tests.web.visits import ladder

pytestmark = pytest.mark.slow

AROUND = """
from spades_protocol import Bot, run
{}

class Quick(Bot):
    def decide(self, view):
        return judge.quick_move(view)

run(Quick)
"""
HIDDEN = "import importlib; judge = importlib.import_module('spades_arena.' + 'judge')"
REMEMBERING = """
from spades_protocol import Bot, run

class Own(Bot):
    def bid(self, view):
        print("secret cards:", view.cards)
        self.turns = 0
        return {}

    def play(self, view):
        self.turns += 1
        return view.legal_cards[self.turns % len(view.legal_cards)]

run(Own)
"""


def validated(runner, label, files, to="open"):
    owner, name = label.split("/")
    submission = submit(person(owner), archive(files), name, to)
    runner.validate_waiting()
    return Submission.objects.get(pk=submission.pk)


@pytest.fixture
def quick_references(monkeypatch):
    """Without the two that take seconds."""
    monkeypatch.setattr("spades_workers.job_inputs.REFERENCES", ("the starter", "the judge"))


def test_copies_are_found_whatever_they_are_called(runner):
    uploads = {
        "ada/own": {"bot.py": REMEMBERING.format(3), "notes.txt": "mine " * 50},
        "eve/other": {"bot.py": REMEMBERING.format("1 + 2"), "ideas.txt": "mine " * 50},
        "bob/new": starter_files("python"),
        "cy/best": HOUSE_BOTS["champion"].files(),
        "dan/six": {"bot.py": AROUND.format("from spades_arena import judge")},
    }
    done = [validated(runner, label, files) for label, files in uploads.items()]
    assert {(each.outcome, each.output) for each in done} == {("accepted", "")}
    assert not ReferenceFingerprints.objects.exists(), "No upload waited for them."
    runner.fingerprint_one()
    likes = [each.version.plays_like for each in Submission.objects.order_by("pk")]
    assert likes == ["", "", "", "house/champion", "the judge"]
    found = Similarity(done[0].ladder)
    assert [each.name for each in found.starters] == ["bob/new"]
    alike = {(p.bot.name, p.other.name): p.identical_files for p in found.pairs() if p.is_alike}
    assert alike == {
        ("eve/other", "ada/own"): ["ideas.txt"],
        ("cy/best", "house/champion"): [],
        ("dan/six", "the judge"): [],
    }


def test_a_class_refuses_the_judge_however_it_is_brought_in(runner, quick_references):
    ladder("class", "cs", ["ada"], rule_options={"max_hands": 1})
    hidden = validated(runner, "ada/hidden", {"bot.py": AROUND.format(HIDDEN)}, "class")
    assert hidden.reason.startswith("class forbids the judge, so its sandbox has none.")
    carried = {
        f"oracle/{path.name}": path.read_bytes().replace(b"spades_arena.judge", b"oracle")
        for path in JUDGE_FOLDER.glob("*.*")
    }
    carried["bot.py"] = AROUND.format("import oracle as judge")
    reason = validated(runner, "ada/carried", carried, "class").reason
    assert reason == "class forbids the judge, and this bot plays like the judge."
    match = queued(version("house/champion"), version("house/random"), 1, "class")
    runner.play(match.pk)
    assert Match.objects.values_list("status", "faults_a").get() == ("finished", 0)


def test_uploads_are_asked_again_after_an_upgrade_or_a_new_key(runner, quick_references, settings):
    validated(runner, "ada/own", {"bot.py": REMEMBERING.format(3)})
    first = Fingerprint.objects.get().answers

    def after_a_restart():
        prepare()
        runner.fingerprint_one()
        return Fingerprint.objects.get(status="finished").answers

    ReferenceFingerprints.objects.all().delete()
    assert after_a_restart() == first
    assert ReferenceFingerprints.objects.exists()
    settings.SECRET_KEY = "another"
    assert after_a_restart() not in ("", first)
