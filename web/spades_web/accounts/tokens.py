"""Making API tokens and recognising them."""

import hashlib
import secrets

from .models import Token, User


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_token(user: User, name: str) -> str:
    """Returns the secret, which cannot be shown again."""
    secret = secrets.token_hex(20)
    Token.objects.create(user=user, name=name, digest=_digest(secret), hint=secret[-4:])
    return secret


def find_token(secret: str) -> Token | None:
    tokens = Token.objects.select_related("user").filter(user__is_active=True)
    return tokens.filter(digest=_digest(secret)).first()
