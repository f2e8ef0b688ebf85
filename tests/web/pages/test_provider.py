"""Signing in through a real OpenID Connect provider."""

import pytest
from allauth.socialaccount.models import SocialAccount

from spades_arena.errors import UsageError
from spades_web.actions.accounts import add_user
from spades_web.actions.clubs import remove_member
from spades_web.actions.emails import note_verified, propose_email
from spades_web.actions.sanctions import set_suspended
from spades_web.config import sign_in
from spades_web.models.accounts import User
from spades_web.queries.accounts import first_admin_path, verified_addresses
from tests.campus import provider
from tests.deployment.services import free_port
from tests.web.cast import person
from tests.web.visits import body, ladder, roster, staff, visitor, words_of

ADA = "ada@example.edu"


@pytest.fixture(scope="module")
def running():
    with provider("http://testserver") as found:
        yield found


@pytest.fixture
def configure(running, settings, monkeypatch):
    def apply(**more):
        for name, value in (running.env | more).items():
            monkeypatch.setenv(name, value)
        settings.OIDC_PROVIDER = sign_in.provider()
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [settings.OIDC_PROVIDER]}}

    apply()
    return apply


@pytest.fixture
def arrive(running, configure):
    """Returns the browser and the last page. `name` is typed if the site asks for one."""

    def through(subject, name=None, client=None, sent=(), answer=(), **claims):
        running.knows(subject, **claims)
        client = client or visitor()
        there = client.post("/login/oidc/", dict(sent)).url
        back = running.http.post(there, data={"sub": subject, **dict(answer)}).headers["location"]
        page = client.get(back, follow=True)
        if name and "Choose your name" in body(page):
            page = client.post("/signup/name/", {"username": name}, follow=True)
        return client, page

    return through


def who(client):
    return client.get("/api/v1/me/").json().get("name")


@pytest.fixture
def club():
    club = ladder("class", "cs", group_size=2).club
    roster(club, "Name,Email,Group\nAda Lovelace,Ada@Example.edu,A")
    return club


def test_a_verified_email_on_a_roster_joins_the_class_even_if_sign_up_is_closed(
    arrive, club, settings
):
    settings.ARENA_SIGNUP = False
    client, page = arrive("s123", "countess", email=ADA, email_verified=True, given_name="Augusta")
    assert "roster of cs, so you are a member" in words_of(page)
    assert client.get("/api/v1/me/").json()["groups"] == ["cs-a"]
    assert who(arrive("s123", email=ADA, email_verified=True)[0]) == "countess"
    kept = str([*User.objects.values(), *SocialAccount.objects.values(), dict(client.session)])
    assert "Augusta" not in kept
    assert "s123" not in kept
    assert arrive("x", "eve", email="eve@example.edu", email_verified=True)[1].status_code == 403


@pytest.mark.parametrize("claim", [{}, {"email_verified": False}, {"email_verified": "false"}])
def test_an_unverified_email_joins_nothing_and_links_nothing(arrive, club, claim):
    note_verified(person("bob"), "bob@example.edu")
    assert who(arrive("one", "eve", email=ADA, **claim)[0]) == "eve"
    assert who(arrive("two", "mallory", email="bob@example.edu", **claim)[0]) == "mallory"
    assert not club.members.exists()
    assert verified_addresses(person("eve"), person("mallory")) == []


def test_a_verified_email_signs_in_to_the_account_that_verified_it_and_no_other(arrive):
    note_verified(person("bob"), "bob@example.edu")
    propose_email(add_user("eve", "correct horse"), ADA)
    assert who(arrive("b", email="Bob@example.edu", email_verified=True)[0]) == "bob"
    assert who(arrive("b", email="changed@example.edu")[0]) == "bob"
    assert who(arrive("a", "ada", email=ADA, email_verified=True)[0]) == "ada"
    assert who(arrive("next-year", "heir", email=ADA, email_verified=True)[0]) == "heir"


def test_a_host_can_vouch_for_a_provider_that_never_says_verified(arrive, configure, club):
    configure(ARENA_OIDC_VERIFIED_DOMAINS="@Example.edu")
    arrive("a", "ada", email=ADA)
    arrive("e", "eve", email="eve@example.org")
    assert verified_addresses(person("ada"), person("eve")) == [ADA]
    assert club.members.get().username == "ada"


def test_a_roster_takes_in_those_who_came_first_but_never_one_who_was_removed(arrive):
    arrive("a", "ada", email=ADA, email_verified=True)
    club = ladder("class", "cs").club
    assert roster(club, f"Name,Email\nAda,{ADA}").added[0].user == person("ada")
    remove_member(club, person("ada"))
    arrive("a", email=ADA, email_verified=True)
    roster(club, f"Name,Email\nAda,{ADA}")
    assert not club.members.exists()


def test_an_account_with_a_password_can_connect(arrive, club):
    old = visitor(add_user("ada", "correct horse"))
    arrive("a", client=old, sent={"process": "connect"}, email=ADA, email_verified=True)
    assert who(arrive("a")[0]) == "ada"
    assert club.members.get().username == "ada"
    set_suspended(staff(), person("ada"), True)
    assert "suspended" in words_of(arrive("a")[1])


@pytest.mark.parametrize(
    ("email", "verified", "made"),
    [(ADA, True, "x"), (ADA, False, None), ("a@notexample.edu", True, None), (None, True, None)],
)
def test_sign_up_can_be_limited_to_a_domain(arrive, settings, email, verified, made):
    settings.ARENA_SIGNUP_DOMAINS = ["example.edu"]
    assert who(arrive("s", "x", email=email, email_verified=verified)[0]) == made
    given = {"username": "y", "password": "correct horse"}
    assert visitor().post("/signup/", given).status_code == 403


def test_with_passwords_off_only_the_provider_signs_in_and_makes_the_first_admin(arrive, settings):
    old, given = add_user("old", "correct horse"), {"username": "old", "password": "correct horse"}
    settings.ARENA_PASSWORDS = settings.ARENA_SIGNUP = False
    link = first_admin_path()
    for path in ("/login/", "/signup/", link, "/password/"):
        assert 'type="password"' not in body(visitor().get(path))
        assert visitor().post(path, given).status_code == 403
    assert visitor(old).get("/account/password/").status_code == 403
    client, page = arrive("g", "grace", sent={"next": link})
    assert "Make grace the admin" in words_of(page)
    assert client.post(link, {"as_me": ""}).url == "/admin/"
    assert visitor(old).post(link, {"as_me": "", "username": "grace"}).status_code == 404


@pytest.mark.full
@pytest.mark.parametrize("name", ["HOUSE", "a/b", "é"])
def test_a_taken_or_unsafe_name_is_asked_for_again(arrive, name):
    client, page = arrive("n", name)
    assert (who(client), "Choose your name" in body(page)) == (None, True)


def test_a_refusal_a_wrong_secret_and_an_outage_each_say_so(arrive, configure):
    assert "cancelled" in words_of(arrive("a", answer={"action": "deny"})[1])
    assert visitor().get("/login/oidc/callback/?code=x&state=y").status_code == 400
    configure(ARENA_OIDC_SECRET="wrong")
    assert "refused by the provider" in words_of(arrive("a", "ada")[1])
    configure(ARENA_OIDC_URL=f"http://localhost:{free_port()}")
    assert visitor().post("/login/oidc/").status_code in (400, 503)
    assert not User.objects.filter(username="ada").exists()


@pytest.mark.parametrize(
    ("wrong", "fix"),
    [
        ({"ARENA_OIDC_SECRET": ""}, "needs ARENA_OIDC_SECRET"),
        ({"ARENA_OIDC_URL": "http://login.example.edu"}, "must start with https://"),
        ({"ARENA_OIDC_VERIFIED_DOMAINS": "https://example.edu"}, "domains such as"),
    ],
)
def test_a_wrong_setting_names_its_fix(configure, wrong, fix):
    with pytest.raises(UsageError, match=fix):
        configure(**wrong)
