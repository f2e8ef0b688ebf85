"""Live tables on a real server: scripts, `arena connect`, browsers and a projector."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from spades_arena.playing.live.moves import names_in
from tests.browsers.chromium import PHONE, assert_accessible, assert_fits, chromium, watched_page
from tests.checkout import ROOT
from tests.commands import ARENA, arena, arena_json, write_bot
from tests.live_tables import CARD, ask, check_views, final_game, play_out
from tests.servers import PATIENCE

pytestmark = pytest.mark.slow

BOTS = {"N": "house/textbook", "E": "house/novice", "W": "house/random"}
ANY_CHOICE = "[data-move='3']:enabled, .held[aria-disabled=false]:enabled, #next"
REMEMBERING = """
def hand_finished(self, hand): open({log!r}, "a").write(f"hand {{hand.hand_number}}\\n")
def game_finished(self, game): open({log!r}, "a").write(f"game {{game.totals}}\\n")
"""


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


def opened(server, token, **given):
    return server.request("POST", "tables/", token, json=given).raise_for_status().json()


def watch(server, table):
    """The API's views, and the page's news, that someone with no account gets."""
    views, scenes, count = [{"turn": -1, "status": ""}], [], 0
    while views[-1]["status"] != "finished":
        route = f"tables/{table}/view/?wait=20&after={views[-1]['turn']}"
        views.append(ask(server, "GET", route, None).json())
        news = httpx.get(
            f"{server.url}/tables/{table}/news/{count}", trust_env=False, timeout=60
        ).json()
        first, count = news["count"] - len(news["scenes"]), news["count"]
        scenes += enumerate(news["scenes"], first)
    return views[1:], scenes


def test_friends_and_a_spectator_see_only_what_they_may_and_a_leaver_is_replaced(server, tmp_path):
    host, friend, quitter = (server.add_user(name) for name in ("hana", "finn", "quinn"))
    table = opened(server, host, seats={"N": "invite", "E": "invite", "W": "house/novice"})
    number, joining = table["id"], {"invitation": table["invitation"].split("/")[-2]}
    for token in (friend, quitter):
        ask(server, "POST", f"tables/{number}/join/", token, json=joining).raise_for_status()

    def leave_in_the_play(view):
        return view["played"] and ask(server, "POST", f"tables/{number}/leave/", quitter)

    with ThreadPoolExecutor(4) as pool:
        seats = [pool.submit(play_out, server, number, token) for token in (host, friend)]
        seats.append(pool.submit(play_out, server, number, quitter, leave_in_the_play))
        watched, scenes = watch(server, number)
    end = watched[-1]
    game, seed = final_game(server, end["match"], tmp_path)
    assert (end["result"]["reason"], end["seats"]["E"]) == ("max-hands", "quinn, who left")
    for views in (watched, *(seat.result() for seat in seats)):
        check_views(views, game, seed)
    everything = [name for hand in game.hands for name in ("dealt", *names_in([hand]))]
    assert len(scenes) > 40
    for index, scene in scenes:
        dealt = max(n for n in range(index + 1) if everything[n] == "dealt")
        assert set(CARD.findall(json.dumps(scene))) <= set(everything[dealt : index + 1])


@pytest.mark.full
def test_the_manuals_script_plays_a_game(server):
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs/table.md").read_text(), re.DOTALL)[1]
    env = os.environ | server.as_user(server.add_user("sam")) | {"no_proxy": "127.0.0.1"}
    assert "It is match" in subprocess.check_output(
        [sys.executable, "-c", script], env=env, text=True
    )


def test_a_remote_bot_gets_its_reports_and_a_guests_rating_and_moves_no_bots(server, tmp_path):
    env, log = server.as_user(server.add_user("remy")), tmp_path / "log"
    bot = write_bot(tmp_path / "far", REMEMBERING.format(log=str(log)))
    before = server.get("ladders/open/standings/")
    [end] = arena_json("connect", bot, "--rated", "--out", tmp_path / "game.json", env=env)["games"]
    assert log.read_text() == f"hand 1\nhand 2\ngame {tuple(end['result']['totals'])}\n"
    assert "remote bot" in arena("replay", "show", tmp_path / "game.json").stdout
    [row] = [
        each for each in server.get("ladders/open/guests/")["results"] if each["guest"] == "remy"
    ]
    assert (row["remote_bot"], row["wins"]) == ("far", end["result"]["winner"] == "NS")
    assert server.get("ladders/open/standings/") == before


@pytest.mark.full
def test_leaving_a_rated_game_is_a_loss(server):
    token = server.add_user("lee")
    number = opened(server, token, rated=True)["id"]
    ask(server, "POST", f"tables/{number}/leave/", token)
    assert "lee, left" in play_out(server, number, token)[-1]["outcome"]
    rows = server.get("ladders/open/guests/")["results"]
    assert [row["losses"] for row in rows if row["guest"] == "lee"] == [1]
    assert server.admin("audit").returncode == 0


@pytest.mark.full
def test_a_bot_that_fails_keeps_its_seat_for_one_that_its_author_starts(server, tmp_path):
    env = server.as_user(server.add_user("deb"))
    broken = write_bot(tmp_path / "broken", "def bid(self, view): 1 / 0")
    cheap = "--partner", "house/novice", "--opponents", "house/novice"
    said = arena("connect", broken, *cheap, env=env, status=1).stderr
    assert "ZeroDivisionError" in said
    command = [*ARENA, "connect", "mended", "--wait", *re.search(r"--table \d+", said)[0].split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | env, **pipes) as bridge:
        name, address = bridge.stderr.readline().split()[-1].split("=")
        mended = write_bot(tmp_path / "mended", "pass") / "bot.py"
        subprocess.run([sys.executable, mended], env=os.environ | {name: address}, check=True)
        assert "at the limit of 2 hands" in bridge.communicate(timeout=PATIENCE)[0]


def signed_in(page, server, name):
    if name != "grace":
        server.add_user(name)
    page.goto(server.url + re.search(r"/password/\S+", server.admin("link", name).stdout)[0])
    for field in page.locator("input[type=password]").all():
        field.fill("a long enough phrase")
    page.locator("main button").first.click()
    expect(page.locator(".who")).to_contain_text(name)
    return page


@pytest.mark.full
def test_a_person_on_a_phone_plays_with_a_friend_and_opens_the_analysis(server, browser):
    calm = {"reduced_motion": "reduce"}
    with (
        watched_page(browser, viewport=PHONE, **calm) as host,
        watched_page(browser, **calm) as friend,
    ):
        signed_in(host, server, "pia").goto(f"{server.url}/tables/")
        for seat, player in (BOTS | {"E": "invite"}).items():
            host.fill(f"[name={seat}]", player)
        host.get_by_role("button", name="Take your seat").click()
        expect(host.locator("#link")).to_contain_text("/join/")
        signed_in(friend, server, "fred").goto(host.inner_text("#link"))
        friend.get_by_role("button", name="Take the seat").click()
        expect(friend.locator(".v-seat[data-seat=N]")).to_contain_text("West, your partner")
        clocks = set()
        while not host.locator("#analyse").count():
            for page in (host, friend):
                clocks.add(page.inner_text("#clock")[:2])
                page.evaluate("choice => document.querySelector(choice)?.click()", ANY_CHOICE)
            host.wait_for_timeout(30)
        assert clocks & {"4:", "5:"}
        assert_fits(host)
        assert_accessible(host)
        host.click("#analyse")
        expect(host.locator("h1")).to_contain_text("house/textbook@1+person")
        host.goto(f"{server.url}/bots/house/textbook/")
        expect(host.locator("section", has_text="Games with people")).to_contain_text("pia")


def test_one_click_opens_a_table_from_the_home_page_and_from_a_bots(server, browser):
    with watched_page(browser) as page:
        signed_in(page, server, "otto").on("dialog", lambda dialog: dialog.accept())
        for path, label, east in (
            ("", "Play a game", "champion"),
            ("bots/house/random/", "Play against it", "random"),
        ):
            page.goto(f"{server.url}/{path}")
            page.get_by_role("button", name=label).click()
            expect(page.locator(".v-seat[data-seat=E]")).to_contain_text(east)
            page.click("#hint")
            expect(page.locator("#status")).to_contain_text("The judge chooses")
            page.click("#leave")
            expect(page.locator("#status")).to_contain_text("otto, left")


@pytest.mark.full
def test_a_projector_plays_each_revealed_fixture_and_moves_the_bracket_on(server, browser):
    plan = {
        "name": "Gala",
        "format": "single-elimination",
        "pairs": 1,
        "hidden": True,
        "club": "room",
    }
    plan |= {"entrants": list(BOTS.values()), "options": {"max_hands": 2}, "house_pairs": 0}
    server.request("POST", "tournaments/", server.staff, json=plan).raise_for_status()
    server.wait_for("its end", lambda: server.get("tournaments/gala/", server.staff)["finished_at"])
    with watched_page(browser) as organiser, watched_page(browser) as room:
        signed_in(organiser, server, "grace").goto(f"{server.url}/tournaments/gala/")
        organiser.get_by_role("button", name="Make a spectator link").click()
        room.goto(organiser.inner_text("#spectator-link").split()[0])
        room.click("#show")
        expect(room.locator(".fixture .won")).to_have_count(0)
        for winners in (2, 3):
            organiser.get_by_role("button", name="Reveal the next round").click()
            expect(room.locator("#chances polyline")).to_be_attached(timeout=60_000)
            room.click("#skip")
            expect(room.locator("#said")).to_contain_text(re.compile("wins|drawn"))
            expect(room.locator("#standing:visible .won")).to_have_count(winners, timeout=60_000)
        expect(room.locator(".champion")).to_contain_text("The winner is house/")
        assert_accessible(room)
