"""Giving an upload back to its owner."""

from django.http import FileResponse

from ..accounts.access import Visitor, require_owner
from ..refusals import MissingError
from ..storage import open_for_a_visitor
from .models import Bot


def archive_response(bot: Bot, number: int, visitor: Visitor) -> FileResponse:
    require_owner(visitor, bot.owner_id, bot)
    version = bot.versions.filter(number=number).first()
    if version is None:
        raise MissingError(f"{bot} has no version {number}.")
    stored = open_for_a_visitor(version.archive, f"The archive of {version}")
    # The name is ours, not the uploader's. Only its ending follows the file.
    start = stored.read(2)
    stored.seek(0)
    ending = {b"PK": "zip", b"\x1f\x8b": "tar.gz"}.get(start, "py")
    return FileResponse(
        stored,
        as_attachment=True,
        filename=f"{bot.name}-{number}.{ending}",
        content_type="application/octet-stream",
        headers={"Cache-Control": "private"},
    )
