"""arena check"""

import typer

from .. import options
from ..output import remark, say, say_json, say_validation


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

    from ...archives.sources import UnpackedBots
    from ...errors import ArchiveError
    from ...validation.imports import import_warnings
    from ...validation.steps import STEPS, ValidationResult
    from ...validation.trial import validate

    def announce(step: str) -> None:
        if not as_json:
            remark(f"Checking that {STEPS[step]}")

    terms = options.terms_from(ladder, url, rule_set, changes)
    try:
        with UnpackedBots(options.builder_for(build, terms)) as unpacked:
            program = unpacked.program(bot)
            launcher = options.launcher_for(sandbox, terms)
            result = validate(program, launcher, terms.rules, terms.clock, announce)
            result = replace(result, warnings=import_warnings(program, terms.platform))
    except ArchiveError as error:
        result = ValidationResult("start", str(error))

    if as_json:
        say_json({"passed": result.passed, **asdict(result)})
    else:
        say_validation(result.reason, result.output, result.warnings)
        say("Passed." if result.passed else "Failed.")
    raise typer.Exit(0 if result.passed else 1)
