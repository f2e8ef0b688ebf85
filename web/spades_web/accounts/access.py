"""Who may see what a bot's owner sees."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser

from .models import User

Visitor = AbstractBaseUser | AnonymousUser


def acts_for(visitor: Visitor, owner_id: int) -> bool:
    """Archives, notes and logs are for the owner and staff."""
    return isinstance(visitor, User) and (visitor.is_staff or visitor.pk == owner_id)
