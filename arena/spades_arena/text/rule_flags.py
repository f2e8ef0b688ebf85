"""Rules as a command line writes them: a rule set's name, and OPTION=VALUE for each change."""

from collections.abc import Iterable

from spades_engine import RULE_SETS, InvalidRulesError, Rules


def rules_from_flags(rule_set: str | None, changes: Iterable[str], default: Rules) -> Rules:
    options = {}
    for change in changes:
        name, equals, value = change.partition("=")
        if not equals:
            raise InvalidRulesError(f"Write OPTION=VALUE, as in target=300, not {change!r}.")
        options[name.strip().replace("-", "_")] = value
    return (default if rule_set is None else Rules.named(rule_set)).with_options(options)


def describe_rules(rules: Rules) -> str:
    """The nearest named rule set, with what differs from it."""

    def changes(name: str) -> list[str]:
        base = RULE_SETS[name].as_dict()
        return [f"{k}={str(v).lower()}" for k, v in rules.as_dict().items() if v != base[k]]

    nearest = min(RULE_SETS, key=lambda name: len(changes(name)))
    return ", ".join([nearest, *changes(nearest)])
