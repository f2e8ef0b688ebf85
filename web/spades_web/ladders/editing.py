"""Making a ladder and changing one."""

from django.db import transaction

from .entries import enter_house_bots
from .models import Ladder


@transaction.atomic
def save_ladder(ladder: Ladder) -> None:
    """Call `full_clean` first."""
    if ladder.pk is None:
        ladder.save()
    else:
        # Not the revisions, which workers are raising meanwhile.
        edited = (f.name for f in Ladder._meta.fields if f.editable and not f.primary_key)
        ladder.save(update_fields=list(edited))
    enter_house_bots(ladder)
