"""A full disk under the request buffer. tests/end_to_end has it on real connections."""

import asyncio
import resource
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from spades_web.request_buffer import RequestBuffer

LIMIT = 400_000


def echo(environ, start_response):
    start_response("200 OK", [])
    return [environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))] * 2


def post(size):
    async def send():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(RequestBuffer(echo))) as client:
            return await client.post("http://localhost/api/v1/", content=bytes(size))

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (LIMIT, usual[1]))
    try:
        with ThreadPoolExecutor(1) as apart:  # A browser's test may own this thread's event loop.
            return apart.submit(asyncio.run, send()).result()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("size", [LIMIT + 100, LIMIT - 100])
def test_a_request_or_an_answer_with_no_room_is_refused_with_the_cause(size):
    answer = post(size)
    assert (answer.status_code, "no room" in answer.json()["detail"]) == (503, True)


def test_one_that_fits_passes_whole():
    assert post(150_000).content == bytes(300_000)
