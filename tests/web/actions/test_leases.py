from datetime import timedelta

import pytest
from django.utils import timezone

from spades_web.actions.leases import LeaseLostError, claim, reclaim_expired
from spades_web.models.jobs import ready
from spades_web.models.matches import Match
from tests.web.cast import queued, version

PAST = timezone.now() - timedelta(hours=1)


@pytest.fixture
def match():
    return queued(version("house/novice"), version("house/textbook"))


def stored():
    return Match.objects.get()


def lose_the_worker():
    Match.objects.update(lease_until=PAST)
    reclaim_expired(Match)


def test_of_two_workers_that_saw_a_match_only_one_gets_it(match):
    seen_by_another = stored()
    assert claim([match], "first")
    assert claim([seen_by_another], "second") is None
    assert (stored().worker, stored().attempt) == ("first", 1)


def test_a_lease_that_is_renewed_is_not_reclaimed(match):
    lease = claim([match], "w1")
    Match.objects.update(lease_until=PAST)
    seen_as_expired = stored()
    lease.renew("3")
    reclaim_expired(Match)
    type(lease)(seen_as_expired).fail("Gone.", only_if_expired=True)
    assert (stored().status, stored().progress, stored().failures) == ("running", "3", 0)


def test_an_expired_attempt_can_change_nothing(match):
    old = claim([match], "first")
    lose_the_worker()
    claim(ready(Match), "second")
    before = Match.objects.values().get()
    for step in (old.finish, lambda: old.renew("1")):
        with pytest.raises(LeaseLostError):
            step()
    old.release()
    old.fail("Late.")
    old.postpone("Late.")
    assert Match.objects.values().get() == before
    assert before["seed"] == match.seed


def test_the_third_failure_is_the_last(match):
    statuses = []
    for _ in range(3):
        Match.objects.update(not_before=None)
        claim(ready(Match), "w1")
        lose_the_worker()
        statuses.append(stored().status)
    assert statuses == ["queued", "queued", "failed"]
    assert stored().last_failure == "The worker w1 stopped answering."


def test_a_match_that_is_put_off_waits_and_never_fails(match):
    for _ in range(5):
        Match.objects.update(not_before=None)
        claim(ready(Match), "w1").postpone("No space\0")
        assert not ready(Match).exists()
    assert (stored().status, stored().failures) == ("queued", 0)


def test_the_most_urgent_comes_first_and_then_the_oldest(match):
    later, urgent = (queued(match.leaders[0], match.leaders[1]) for _ in range(2))
    Match.objects.filter(pk=urgent.pk).update(priority=10)
    assert list(ready(Match)) == [urgent, match, later]
