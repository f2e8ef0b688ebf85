"""arena check"""

import typer

from .. import options
from ..flag_groups import with_flag_groups
from ..match_flags import MatchFlags
from ..output import remark, say, say_json, say_validation


@with_flag_groups
def check(
    bot: options.BotArgument,
    *,
    flags: MatchFlags,
    as_json: options.Json = False,
) -> None:
    """Run the validation that a server runs on an upload."""
    from dataclasses import asdict, replace
    from pathlib import Path
    from tempfile import TemporaryDirectory

    from spades_arena.bots.sources import label_of, open_bot
    from spades_arena.errors import ArchiveError
    from spades_arena.playing.validation.steps import STEPS, ValidationResult
    from spades_arena.playing.validation.validate import validate_bot
    from spades_arena.sandbox.platforms import Platform

    def announce(step: str) -> None:
        if not as_json:
            remark(f"Checking that {STEPS[step]}")

    terms = flags.terms
    here = Platform.here()
    here = replace(here, runtimes=here.runtimes & terms.platform.runtimes)
    try:
        with (
            TemporaryDirectory(prefix="arena-", ignore_cleanup_errors=True) as scratch,
            open_bot(bot, here, options.builder_for(flags.build, terms)) as bundle,
        ):
            if Path(bot).is_dir():  # An archive was measured as it was opened.
                bundle.check_packed_size(terms.archive_limits)
            program = bundle.unpack(Path(scratch, "bot"), label_of(bot))
            launcher = flags.launcher()
            result = validate_bot(
                bundle, program, terms.platform, launcher, terms.rules, terms.clock, announce
            )
    except ArchiveError as error:
        result = ValidationResult("start", str(error))

    if as_json:
        say_json({"passed": result.passed, **asdict(result)})
    else:
        if result.pace:
            say(str(result.pace))
        say_validation(result.reason, result.output, result.warnings)
        say("Passed." if result.passed else "Failed.")
    raise typer.Exit(0 if result.passed else 1)
