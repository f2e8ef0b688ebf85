"""What an author can fetch from the site: the command, the protocol and the starters."""

from importlib import resources

from django.http import HttpRequest
from django.urls import reverse

from spades_arena.starters.catalogue import STARTERS
from spades_arena.starters.files import starter_files

from ..links import absolute
from ..refusals import MissingError
from .wheel import WHEEL_NAME, wheel, zipped


def install_line(request: HttpRequest) -> str:
    return f"pip install {absolute(request, reverse('download', args=[WHEEL_NAME]))}"


def content_of(name: str) -> bytes:
    if name == WHEEL_NAME:
        return wheel()
    if name == "spades.proto":
        return (resources.files("spades_protocol.v1") / name).read_bytes()
    for language in STARTERS:
        if name == f"{language}-starter.zip":
            files = starter_files(language).items()
            return zipped({f"{language}-starter/{path}": content for path, content in files})
    raise MissingError("There is no such download. The page “Get started” lists them.")
