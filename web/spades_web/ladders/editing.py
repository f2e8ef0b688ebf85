"""Making a ladder and changing one."""

from django.db import transaction

from ..refusals import check
from .entries import enter_house_bots, mark_changed
from .models import Ladder


@transaction.atomic
def save_ladder(ladder: Ladder) -> None:
    if ladder.pk is None:
        check(ladder)
        ladder.save()
    else:
        mark_changed(ladder.pk)
        check(ladder)
        # Not the revisions, which workers are raising meanwhile.
        edited = (f.name for f in Ladder._meta.fields if f.editable and not f.primary_key)
        ladder.save(update_fields=list(edited))
    enter_house_bots(ladder)
