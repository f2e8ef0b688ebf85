import socket
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ...actions.setup import prepare
from ...actions.workers import check_in, survey_this_machine
from ...config.links import remember_address
from ...queries.accounts import first_admin_path


class Command(BaseCommand):
    help = "Migrate the database and enter the house bots. `arena serve` does this by itself."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--site", default="", help="The site's address, for links.")
        parser.add_argument("--survey", action="store_true", help="Workers will run here.")

    def handle(self, *args: Any, site: str, survey: bool, **options: Any) -> None:
        prepare()
        if site:
            remember_address(site)
            if path := first_admin_path():
                self.stdout.write(f"To make the first admin, open {site}{path}")
        if survey:
            # So that the very first request already knows whether uploads can be run.
            machine = survey_this_machine(socket.gethostname(), is_running=False)
            check_in(machine)
            if problem := machine.report["problem"]:
                effect = (
                    "Uploaded bots run with your own rights."
                    if machine.runs_uploads
                    else "Only house bots play, and uploads are refused."
                )
                self.stderr.write(f"No sandbox: {problem['cause']} {effect}\n{problem['fix']}")
