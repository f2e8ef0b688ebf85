"""Mail, through a real SMTP server."""

import pytest
from django.utils import timezone

from spades_arena.errors import UsageError
from spades_web.actions.accounts import add_user
from spades_web.actions.emails import note_verified, propose_email
from spades_web.actions.entries import pause
from spades_web.actions.groups import move
from spades_web.actions.mail import queue_mail, send_mail
from spades_web.config.sign_in import mail_server
from spades_web.models.accounts import User
from spades_web.models.mail import Mail
from spades_web.queries.accounts import verified_addresses
from tests.web.cast import accepted, api, person, played, version
from tests.web.visits import body, ladder, press, roster, staff, text_of, visitor, words_of

ADA, PASSWORD = "ada@example.edu", "correct horse"


def deliver():
    while Mail.objects.filter(not_before__lte=timezone.now()).exists():
        send_mail()


def link_for(mail, address):
    deliver()
    return mail.link_for(address).removeprefix("http://testserver")


def test_an_email_joins_its_class_only_once_its_own_account_has_confirmed_it(mail):
    club, client = ladder("class", "cs").club, visitor()
    roster(club, f"Name,Email\nAda,{ADA}")
    client.post("/signup/", {"username": "ada", "password": PASSWORD, "email": ADA})
    link = link_for(mail, ADA)
    assert visitor().post(link).url.startswith("/login/")
    assert visitor(person("bob")).post(link).status_code == 404
    assert "Confirm" in words_of(client.get(link))
    assert not club.members.exists()
    assert "you are a member" in words_of(client.post(link, follow=True))
    client.post("/account/email/", {"email": "new@example.edu"})
    assert verified_addresses(person("ada")) == [ADA]
    client.post(link_for(mail, "new@example.edu"))
    assert verified_addresses(person("ada")) == ["new@example.edu"]


def test_people_reset_their_own_passwords_by_a_verified_address_only(mail):
    note_verified(add_user("ada", PASSWORD), ADA)
    propose_email(add_user("eve", PASSWORD), "eve@example.edu")
    for address in ("ADA@example.edu", "eve@example.edu", "who@example.edu"):
        page = visitor().post("/password/", {"email": address}, follow=True)
        assert "a link is on its way" in words_of(page)
    link, client = link_for(mail, ADA), visitor()
    assert len(mail.received) == 1
    client.post(client.get(link).url, {"password1": "battery 9", "password2": "battery 9"})
    assert client.get("/api/v1/me/").json()["name"] == "ada"
    assert User.objects.get(username="ada").check_password("battery 9")
    assert "has been used" in body(visitor().get(link, follow=True))
    answers = [visitor().post("/password/", {"email": ADA}).status_code for _ in range(5)]
    assert answers == [302] * 4 + [429]


def test_staff_mail_each_student_their_own_link_once_and_see_what_bounced(mail):
    club = ladder("class", "cs").club
    lines = f"Name,Email\nNo Body,nobody@example.edu\nZoë,{ADA}\nAl,\nOdd,a@b@ c"
    zoe = roster(club, lines).added[1]
    assert "no email for 1 of them" in press("clubs/cs/mail")
    assert api(staff()).post("/api/v1/clubs/cs/invitations/").status_code == 429
    assert link_for(mail, ADA) == zoe.invitation_path
    assert [each.get_content()[:10] for each in mail.received] == ["Hello Zoë,"]
    assert "nobody@example.edu: 550 No such mailbox" in text_of("/admin/", staff())


def test_mail_outlasts_an_outage(mailbox):
    queue_mail(ADA, "One\r\nBcc: eve@example.org", "Text")
    send_mail()
    assert "refused" in Mail.objects.get().last_failure
    Mail.objects.update(not_before=timezone.now())
    with mailbox.listening():
        deliver()
    assert [(each["To"], each["Bcc"]) for each in mailbox.received] == [(ADA, None)]
    assert not Mail.objects.exists()


def test_a_groups_members_hear_when_faults_or_staff_pause_its_bot(mail):
    course = ladder("class", "cs", ("ada", "bob", "cy"), group_size=3)
    for name, give in (("ada", note_verified), ("bob", note_verified), ("cy", propose_email)):
        give(person(name), f"{name}@example.edu")
        move(course, person(name), "trio")
    bot, other = accepted("ada/one", "class"), accepted("ada/two", "class")
    for _ in range(4):
        played(bot, version("house/novice"), "bb", "class", fault="crash")
    for by in (person("bob"), staff(), staff()):
        pause(course, other.bot, by)
    deliver()
    assert len(mail.received) == 4
    faults, by_staff = (each.get_content() for each in mail.to("bob@example.edu"))
    assert "trio/one@1 on class is paused. It forfeited" in faults
    assert "Staff paused it" in by_staff


def test_with_a_domain_a_password_account_is_made_only_from_a_mailed_link(mail, settings):
    settings.ARENA_SIGNUP_DOMAINS, given = (
        ["example.edu"],
        {"username": "ada", "password": PASSWORD},
    )
    for address in (ADA, "ada@example.org"):
        visitor().post("/signup/", given | {"email": address})
    link = link_for(mail, ADA)
    assert (len(mail.received), User.objects.filter(username="ada").exists()) == (1, False)
    assert visitor().post(link + "x", given).status_code == 404
    assert visitor().post(link, given).url == "/account/"
    assert verified_addresses(person("ada")) == [ADA]
    assert visitor().post(link, given | {"username": "again"}).status_code == 400


def test_with_no_mail_server_nothing_asks_for_an_email():
    ladder("class", "cs")
    assert "sends no mail" in text_of("/password/")
    assert "sends no mail" in press("clubs/cs/mail")
    assert 'name="email"' not in body(visitor().get("/signup/"))


def test_the_mail_servers_url_is_read_and_a_wrong_one_is_not_repeated(monkeypatch):
    monkeypatch.setenv("ARENA_MAIL_FROM", ADA)
    monkeypatch.setenv("ARENA_SMTP_URL", "smtp+tls://a%40b:c%2Fd@mail.example.edu/")
    read = mail_server("https://example.edu")
    keys = ("HOST_USER", "HOST_PASSWORD", "PORT", "USE_TLS")
    assert [read[f"EMAIL_{key}"] for key in keys] == ["a@b", "c/d", 587, True]
    for url in ("smtp://a:canary/x@host", "mail.example.edu:25", "http://a:canary@host:25"):
        monkeypatch.setenv("ARENA_SMTP_URL", url)
        with pytest.raises(UsageError, match="should look like") as caught:
            mail_server("https://example.edu")
        assert "canary" not in str(caught.value)
