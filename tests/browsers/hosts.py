"""A name for this machine that a browser does not trust as it trusts localhost.

Over plain HTTP a page there is not a secure context, and so it has no `navigator.clipboard`.
Each browser maps the name to 127.0.0.1 by itself, and nothing else on the machine knows it.
"""

PLAIN_HOST = "arena.test"


def on_plain_host(address):
    """The same address of a local server, as a classroom's network would see it."""
    assert address.startswith("http://127.0.0.1:"), address
    return address.replace("127.0.0.1", PLAIN_HOST, 1)
