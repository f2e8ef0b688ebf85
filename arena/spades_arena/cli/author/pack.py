"""arena pack"""

from pathlib import Path
from typing import Annotated

import typer

from .. import options
from ..output import say, say_json


def pack(
    bot: options.BotArgument,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="By default NAME.zip.")] = None,
    ladder: options.LadderTerms = None,
    source: options.Source = False,
    url: options.Url = None,
    build: options.Build = False,
    as_json: options.Json = False,
) -> None:
    """Write the zip that `arena submit` would send, for the upload form.

    It is built for this machine, or with --ladder for that server's workers.
    """
    import io
    from contextlib import ExitStack

    from spades_arena.bots.sources import label_of, open_bot
    from spades_arena.errors import UsageError
    from spades_arena.hosting.toolchains.uploads import open_source

    terms = options.terms_from(ladder, url)
    if out is None:
        out = Path(f"{label_of(bot).replace('/', '-')}.zip")
        if Path.cwd().is_relative_to(Path(bot).resolve()):
            out = Path(bot).resolve().parent / out
    options.check_writable(out)
    if out.resolve().is_relative_to(Path(bot).resolve()):
        raise UsageError(f"{out} would become part of the bot. Give --out a place outside it.")
    packed = io.BytesIO()
    builder = options.builder_for(build, terms)
    with ExitStack() as stack:
        if source:
            bundle = stack.enter_context(open_source(bot, terms.platform, builder)).bundle
        else:
            bundle = stack.enter_context(open_bot(bot, terms.platform, builder))
        bundle.pack(packed)
    terms.archive_limits.check_packed(packed.tell())
    out.write_bytes(packed.getbuffer())
    if as_json:
        say_json({"archive": str(out), "bytes": packed.tell(), "files": sorted(bundle.files)})
    else:
        say(f"Wrote {out} for {terms.platform.name} ({packed.tell():,} bytes).")
