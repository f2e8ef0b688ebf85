import pytest

from spades_engine import InvalidRulesError, Rules


def test_the_named_rule_sets():
    assert Rules.named("standard").as_dict() == {
        "target": 500,
        "losing_score": -200,
        "nil": True,
        "blind_nil": False,
        "blind_nil_behind": 0,
        "failed_nil_helps": False,
        "spades_broken_by": "any",
        "revoke": "forfeit",
        "diamond_two_trump": False,
        "low_club_opening": False,
        "max_hands": 50,
    }
    assert Rules.named("short") == Rules(target=300)
    assert Rules.named("classic") == Rules(
        losing_score=None, nil=False, spades_broken_by="ruff", revoke="no-score"
    )


def test_options_are_read_from_text():
    typed = {"target": " 250", "losing_score": "None", "blind_nil": "YES", "revoke": "no-score"}
    assert Rules().with_options(typed) == Rules(
        target=250, losing_score=None, blind_nil=True, revoke="no-score"
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"targt": "1"}, "no option 'targt'. Did you mean target?"),
        ({"target": "lots"}, "target must be a whole number from 1 to"),
        ({"target": True}, "target must be a whole number"),
        ({"losing_score": "200"}, "to -1, or none, not 200"),
        ({"nil": "maybe"}, "nil must be true or false, not 'maybe'"),
        ({"revoke": []}, "forfeit or no-score"),
        ({"max_hands": "0"}, "max_hands must be"),
        ({"nil": "false", "blind_nil": "true"}, "blind_nil needs nil"),
        ({"blind_nil_behind": "100"}, "blind_nil is off"),
    ],
)
def test_bad_options_are_refused_with_the_reason(changes, message):
    with pytest.raises(InvalidRulesError) as refusal:
        Rules().with_options(changes)
    assert message in str(refusal.value)


def test_an_unknown_rule_set_lists_the_known_ones():
    with pytest.raises(InvalidRulesError, match="standard, short, classic"):
        Rules.named("whist")
