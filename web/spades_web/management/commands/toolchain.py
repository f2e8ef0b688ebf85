import json
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from spades_arena.bots.starters.catalogue import language_named
from spades_arena.errors import UsageError
from spades_arena.hosting.toolchains import python_libraries, store
from spades_arena.hosting.toolchains.languages import LANGUAGES
from spades_arena.hosting.toolchains.setup import add_toolchain

from ...actions.setup import is_migrated
from ...actions.workers import wait_for_check_ins


class Command(BaseCommand):
    help = "Prepare this machine to build a language, or to offer Python libraries to all bots."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=("add", "list", "remove"))
        parser.add_argument(
            "language", nargs="?", metavar="LANGUAGE", help=", ".join([*LANGUAGES, "python"])
        )
        parser.add_argument(
            "--with",
            dest="libraries",
            action="extend",
            nargs="+",
            default=[],
            metavar="LIBRARY",
            help="For python: a library, with a version if you like.",
        )
        parser.add_argument(
            "--no-trial",
            action="store_true",
            help="Do not build the starter, as where there is no sandbox yet. Builds are slower.",
        )
        parser.add_argument("--json", dest="as_json", action="store_true", help="For list.")

    def handle(
        self, *args: Any, action: str, language: str | None, libraries: list[str], **options: Any
    ) -> None:
        name = language_named(language) if language else ""
        if libraries and name != "python":
            raise UsageError("--with is for python. Other libraries travel with the bot.")
        if action == "list":
            self._list(name, as_json=options["as_json"])
            return
        if not name:
            raise UsageError(f"Name the language to {action}: {', '.join(LANGUAGES)} or python.")
        if action == "add":
            self._add(name, libraries, with_trial=not options["no_trial"])
        elif libraries:
            python_libraries.withdraw(settings.ARENA_TOOLCHAINS, libraries)
        elif not store.remove(settings.ARENA_TOOLCHAINS, name):
            raise UsageError(f"{name} was never added. See: arena admin toolchain list")
        if is_migrated():
            wait_for_check_ins()
        self._list(name, as_json=options["as_json"])

    def _add(self, name: str, libraries: list[str], *, with_trial: bool) -> None:
        home, private = settings.ARENA_TOOLCHAINS, settings.ARENA_PRIVATE_PATHS
        if name != "python":
            limits = settings.ARENA_BUILD_LIMITS
            add_toolchain(home, name, limits, private, self._remark, with_trial=with_trial)
        elif libraries:
            self._remark(f"Installing {', '.join(libraries)}.")
            python_libraries.offer(home, libraries)
        else:
            raise UsageError("Python needs no build. To offer a library, add: --with scikit-learn")

    def _remark(self, text: str) -> None:
        self.stderr.write(text, style_func=str)

    def _list(self, only: str, *, as_json: bool) -> None:
        home = settings.ARENA_TOOLCHAINS
        libraries = python_libraries.chosen_libraries(home)
        if as_json:
            found = {"toolchains": store.toolchain_versions(home), "libraries": libraries}
            self.stdout.write(json.dumps(found, indent=2))
            return
        states = dict.fromkeys(LANGUAGES, "not added")
        for each in store.stored_toolchains(home):
            states[each.language] = (
                f"broken, since {each.missing[0]} is gone. Add it again."
                if each.missing
                else f"built from source, by version {each.compiler.version}"
            )
        offered = ", ".join(f"{name} {version}" for name, version in libraries.items())
        states["python"] = f"needs no build, and offers {offered or 'no added library'}"
        for name, state in states.items():
            if only in ("", name):
                self.stdout.write(f"{name:<11} {state}")
