"""Telling a request that was sent twice, as by a double click, from a second request.

A form carries a random `once`. The row that a request makes keeps a key made from that and from
all that was asked, so a form that is changed and sent again is a new request.
"""

from django.utils.crypto import salted_hmac


def request_key(once: str, *asked: object) -> str | None:
    if not once:
        return None
    return salted_hmac("request", ascii((once, *asked)), algorithm="sha256").hexdigest()
