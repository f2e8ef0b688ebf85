from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from spades_arena.starters.catalogue import STARTERS

from ..refusals import MissingError
from .downloads import content_of, install_line
from .rendering import FOLDER, contents, document
from .routes import routes


def start_page(request: HttpRequest) -> HttpResponse:
    context = {"contents": contents(), "install": install_line(request), "starters": STARTERS}
    return render(request, "manual/start.html", context)


def doc_page(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, "manual/page.html", {"contents": contents(), "doc": document(name)})


def api_page(request: HttpRequest) -> HttpResponse:
    return render(request, "manual/api.html", {"contents": contents(), "routes": routes()})


def image(request: HttpRequest, name: str) -> FileResponse:
    path = FOLDER / "images" / f"{name[:100]}.png"
    if not path.is_file():
        raise MissingError("The manual has no such picture.")
    return FileResponse(path.open("rb"))


def download(request: HttpRequest, name: str) -> HttpResponse:
    response = HttpResponse(content_of(name), content_type="application/octet-stream")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
