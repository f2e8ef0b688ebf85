"""The tables and their invariants. Each model's `app_label` picks its folder of migrations."""

from . import (  # noqa: F401 - Django finds the models by importing this package.
    accounts,
    analyses,
    bots,
    clubs,
    entries,
    extensions,
    fingerprints,
    goals,
    jobs,
    ladders,
    live_tables,
    mail,
    matches,
    privacy,
    ratings,
    rechecks,
    submissions,
    tournaments,
)
