"""Get started, the manual, the API's reference and the downloads."""

from importlib import resources

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from drf_spectacular.views import SpectacularSwaggerSplitView

from spades_arena.bots.starters.catalogue import STARTERS
from spades_arena.bots.starters.files import starter_files

from ...config.links import absolute
from ...queries.workers import Fleet
from ...refusals import MissingError
from .documents import FOLDER, contents, document
from .wheel import WHEEL_NAME, wheel, zipped


def start_page(request: HttpRequest) -> HttpResponse:
    report = Fleet.now().report
    context = {
        "contents": contents(),
        "wheel": wheel_url(request),
        "starters": [
            (name, each, report["toolchains"].get(name)) for name, each in STARTERS.items()
        ],
        "python": report["python"],
        "packages": report["packages"].items(),
    }
    return render(request, "manual/start.html", context)


def doc_page(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, "manual/page.html", {"contents": contents(), "doc": document(name)})


class ApiReference(SpectacularSwaggerSplitView):
    """Swagger UI in the site's frame. Its script is served apart, since none may be inline."""

    template_name = "manual/api.html"


def image(request: HttpRequest, name: str) -> FileResponse:
    path = FOLDER / "images" / f"{name[:100]}.png"
    if not path.is_file():
        raise MissingError("The manual has no such picture.")
    return FileResponse(path.open("rb"))


def download(request: HttpRequest, name: str) -> HttpResponse:
    response = HttpResponse(content_of(name), content_type="application/octet-stream")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def wheel_url(request: HttpRequest) -> str:
    return absolute(request, reverse("download", args=[WHEEL_NAME]))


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
