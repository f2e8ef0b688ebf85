"""arena check"""

import typer

from . import options
from .output import indented, remark, say, say_json


def check(
    bot: options.BotArgument,
    rule_set: options.RuleSet = None,
    changes: options.Changes = None,
    ladder: options.LadderTerms = None,
    url: options.Url = None,
    sandbox: options.Sandbox = None,
    build: options.Build = False,
    as_json: options.Json = False,
) -> None:
    """Run the validation that a server runs on an upload."""
    from dataclasses import asdict, replace

    from ..archives.sources import Stage
    from ..errors import ArchiveError
    from ..validation.imports import import_warnings
    from ..validation.steps import STEPS, Verdict
    from ..validation.trial import validate

    def announce(step: str) -> None:
        if not as_json:
            remark(f"Checking that {STEPS[step]}")

    terms = options.terms_from(ladder, url, rule_set, changes)
    try:
        with Stage(options.workshop_for(build, terms)) as stage:
            program = stage.program(bot)
            launcher = options.launcher_for(sandbox, terms)
            verdict = validate(program, launcher, terms.rules, terms.clock, announce)
            verdict = replace(verdict, warnings=import_warnings(program, terms.platform))
    except ArchiveError as error:
        verdict = Verdict("start", str(error))

    if as_json:
        say_json({"passed": verdict.passed, **asdict(verdict)})
    else:
        say_verdict(verdict.reason, verdict.output, verdict.warnings)
        say("Passed." if verdict.passed else "Failed.")
    raise typer.Exit(0 if verdict.passed else 1)


def say_verdict(reason: str, output: str, warnings: tuple[str, ...]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}")
    if reason:
        say(reason)
    if output.strip() and output.strip() not in reason:
        say(f"The bot's output:\n{indented(output)}")
