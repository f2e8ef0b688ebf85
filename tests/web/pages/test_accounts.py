import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from spades_web.actions.accounts import add_user
from spades_web.models.accounts import Token, Usage, User
from spades_web.queries.accounts import first_admin_path, token_digest
from tests.web.cast import accepted, api, archive, person
from tests.web.visits import body, ladder, staff, visitor

PASSWORD = "correct horse"


def sign_up(name, client=None, path="/signup/", password=PASSWORD, **extra):
    return (client or visitor()).post(path, {"username": name, "password": password}, **extra)


def sign_in(name, password=PASSWORD, path="/login/", **extra):
    return sign_up(name, path=path, password=password, **extra)


def me(token):
    return visitor().get("/api/v1/me/", headers={"Authorization": f"Token {token}"})


def test_signing_up_shows_a_token_once_and_stores_only_its_hash():
    client = visitor()
    token = re.search('id="token">(\\w+)', body(sign_up("ada", client, follow=True)))[1]
    assert me(token).json() == {"name": "ada", "staff": False, "groups": []}
    assert token not in body(client.get("/account/"))
    assert token not in str(list(Token.objects.values())) + str(dict(client.session))

    client.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert me(token).status_code == 401


@pytest.mark.parametrize(
    "name", ["ADA", "house", "House", "a/b", "-a", "é", "a b", "a\0", "a" * 41]
)
def test_a_taken_or_unsafe_name_is_refused(name):
    add_user("ada")
    response = sign_up(name)
    assert response.status_code == 200
    assert re.search("errorlist|notice error", body(response))
    assert User.objects.count() == 2


def test_a_weak_password_is_refused():
    assert "too common" in body(sign_up("ada", password="password"))


def test_a_name_signs_in_whatever_its_case_but_the_house_never():
    add_user("Ada", PASSWORD)
    assert sign_in("aDA").url == "/account/"
    assert "do not match" in body(sign_in("house"))


@pytest.mark.parametrize(
    "onward", ["https://elsewhere.example/", "//elsewhere.example", "logout", "httpx"]
)
def test_signing_in_leads_only_to_this_site(onward):
    add_user("ada", PASSWORD)
    assert sign_in("ada", path=f"/login/?next={onward}").url == "/account/"
    assert sign_in("ada", path="/login/?next=/submit/").url == "/submit/"


def test_guessing_is_stopped_without_locking_the_owner_out_elsewhere():
    add_user("ada", PASSWORD)
    assert [sign_in("ada", "wrong").status_code for _ in range(11)] == [200] * 10 + [429]
    assert sign_in("ADA", headers={"X-Forwarded-For": "192.0.2.9"}).status_code == 429
    assert sign_in("ada", REMOTE_ADDR="192.0.2.7").status_code == 302
    Usage.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    assert sign_in("ada").status_code == 302


@pytest.mark.slow
def test_a_class_of_120_signs_up_and_in_from_one_address(settings):
    assert {sign_up(f"student{n}").status_code for n in range(120)} == {302}
    assert {sign_in(f"student{n}").status_code for n in range(120)} == {302}
    settings.ARENA_SIGNUPS_IN_TEN_MINUTES = 120
    assert sign_up("one-more").status_code == 429


def test_closed_sign_up_admits_only_the_invited(settings):
    settings.ARENA_SIGNUP = False
    club = ladder("class", "class").club
    assert sign_up("stranger").status_code == 403

    client = visitor()
    assert client.get(club.invitation_path).status_code == 200
    assert not club.members.exists()
    assert sign_up("ada", client, f"/signup/?next={club.invitation_path}").url == "/ladders/class/"
    assert club.members.get().username == "ada"


def test_the_first_admins_link_works_once():
    path = first_admin_path()
    assert sign_up("eve", path="/first-admin/guess/").status_code == 404
    sign_up("grace", path=path)
    assert User.objects.get(username="grace").is_staff
    assert sign_up("eve", path=path).status_code == 404


@pytest.mark.parametrize("source", ["page", "command"])
def test_a_link_from_staff_sets_a_password_once(source):
    add_user("ada")
    if source == "page":
        said = body(visitor(staff()).post("/admin/people/ada/password-link/", follow=True))
    else:
        call_command("link", "ada", stdout=(out := StringIO()))
        said = out.getvalue()
    link = re.search(r"/password/\w+/[\w-]+/", said)[0]
    client = visitor()
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert sign_in("ada").status_code == 302
    assert "has been used" in body(visitor().get(link, follow=True))


def test_changing_a_password_ends_other_sessions():
    ada = add_user("ada", PASSWORD)
    here, there = visitor(ada), visitor(ada)
    new = {"oldpassword": PASSWORD, "password1": "battery 9", "password2": "battery 9"}
    here.post("/account/password/", new)
    assert [each.get("/account/").status_code for each in (here, there)] == [200, 302]


def test_the_command_is_approved_by_its_tokens_hash_once():
    secret, ada = "ab" * 20, visitor(person("ada"))
    link = f"/account/tokens/approve/?key={token_digest(secret)}&hint=abab"
    assert token_digest(secret)[:4].upper() in body(ada.get(link))
    assert me(secret).status_code == 401
    assert [ada.post(link).status_code for _ in range(2)] == [302, 302]
    assert visitor(person("bob")).post(link).status_code == 400
    assert me(secret).json()["name"] == "ada"
    ada.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert ada.post(link).status_code == ada.post(link[:-20]).status_code == 400


def test_suspension_ends_sessions_tokens_and_play():
    ada = add_user("ada", PASSWORD)
    bot, session, client = accepted("ada/one"), visitor(ada), api(ada)
    visitor(staff()).post("/admin/people/ada/suspend/")
    assert bot.entries.get().state == "paused"
    assert session.get("/account/").status_code == 302
    assert client.get("/api/v1/me/").status_code == 401
    assert "do not match" in body(sign_in("ada"))

    visitor(staff()).post("/admin/people/ada/suspend/", {"undo": 1})
    assert client.get("/api/v1/me/").status_code == 200


@pytest.mark.parametrize(
    ("setting", "status", "words"),
    [
        ("ARENA_UPLOADS_AN_HOUR", 429, "Too many uploads"),
        ("ARENA_MAX_BOTS", 400, "may have 1 bots"),
        ("ARENA_MAX_STORAGE_MB", 400, "past 1 MB"),
    ],
)
def test_an_upload_past_a_quota_is_refused_and_not_kept(settings, setting, status, words):
    setattr(settings, setting, 1)
    client, large = api(person("ada")), {"bot.py": "#" * 700_000}
    for name, expected in (("one", 201), ("two", status)):
        response = client.post("/api/v1/submissions/", {"name": name, "archive": archive(large)})
        assert response.status_code == expected
    assert words in response.json()["detail"]
    assert [bot.name for bot in person("ada").bots.all()] == ["one"]
