"""Making API tokens and recognising them."""

import hashlib
import secrets
from typing import Final

from ..refusals import MissingError, RefusedError
from .models import Token, User

MOST_TOKENS: Final = 50


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_token(user: User, name: str) -> str:
    """Returns the secret, which cannot be shown again."""
    if user.tokens.count() >= MOST_TOKENS:
        raise RefusedError(f"You have {MOST_TOKENS} tokens, which is the most. Revoke one first.")
    secret = secrets.token_hex(20)
    Token.objects.create(user=user, name=name, digest=_digest(secret), hint=secret[-4:])
    return secret


def find_token(secret: str) -> Token | None:
    tokens = Token.objects.select_related("user").filter(user__is_active=True)
    return tokens.filter(digest=_digest(secret)).first()


def revoke_token(user: User, number: int) -> None:
    if not user.tokens.filter(pk=number).delete()[0]:
        raise MissingError(f"You have no token {number}.")
