"""The header `Authorization: Token ...`. The framework loads this before its own views."""

from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from ..models.accounts import Token, User
from ..queries.accounts import find_token


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = find_token(key)
        if token is None:
            raise AuthenticationFailed("This token is unknown or revoked. Make one at /account/.")
        return token.user, token
