"""One worker's handling of a job: claim it, keep its lease, run it, and record what came of it."""

import errno
import logging
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final

from django.conf import settings
from django.db import connection
from django.db.models import Q, QuerySet, Subquery

from spades_arena.errors import HostError
from spades_arena.hosting.jobs.process import error_number, run_job
from spades_arena.hosting.jobs.specs import (
    AnalysisJob,
    BuildJob,
    JobSpec,
    MatchJob,
    R,
    ValidationJob,
)
from spades_arena.hosting.toolchains.store import working_toolchains
from spades_web.actions.analyses import record_analysis
from spades_web.actions.builds import record_build, show_build
from spades_web.actions.fingerprints import record_fingerprint
from spades_web.actions.leases import Lease, LeaseLostError, claim
from spades_web.actions.rechecks import recheck_shares
from spades_web.actions.results import record_result, show_games
from spades_web.actions.submissions import record_validation
from spades_web.config.storage import DamageError, StorageError, fetch
from spades_web.models.analyses import GameAnalysis
from spades_web.models.fingerprints import Fingerprint
from spades_web.models.jobs import J, Job, from_now, ready
from spades_web.models.matches import AWAITS_A_FILE, Match, MatchKind
from spades_web.models.submissions import TO_BUILD, Submission
from spades_web.queries.workers import (
    held_up_tournament_matches,
    held_up_uploads,
    is_anyone_waiting,
    waiting_builds,
)

from .job_inputs import fingerprint_job, sandbox_of, stored_bot, stored_lineup
from .lease_keeper import OUTAGE, LeaseKeeper
from .time_limits import Watch, limits_of

_ANALYSIS_TURN_SECONDS: Final = 30
_NO_ROOM: Final = (errno.ENOSPC, errno.EDQUOT)

log = logging.getLogger(__name__)


class GivenBackError(Exception):
    pass


class JobRunner:
    """`worker.py` fills in the attributes before the first task."""

    name = ""
    runs_uploads = False
    scratch = Path()
    stopping: Callable[[], bool] = staticmethod(lambda: False)

    _builds_rest_until = _analysed_at = 0.0

    def __init__(self) -> None:
        self._in_hand: dict[Job, Watch] = {}
        self._validating, self._choosing = threading.Lock(), threading.Lock()

    def stalled(self) -> list[str]:
        """The jobs in hand that make no progress. Any thread may ask."""
        return [str(job) for job, watch in self._in_hand.copy().items() if watch.has_stalled]

    def validate_held_up(self) -> None:
        """For a side lane."""
        if self._in_hand and held_up_uploads().exists():
            self.validate_waiting()

    def play_held_up(self) -> None:
        """For a side lane."""
        if self._in_hand:
            able = self._able(held_up_tournament_matches())
            with self._choosing:  # Or two lanes might each take a match of one tournament.
                lease = claim(able[:1], self.name)
            if lease:
                self._handle(lease, self._play)

    def validate_waiting(self) -> None:
        """One upload at a time, in whichever lane came first."""
        if self._validating.acquire(blocking=False):
            try:
                self._validate_in_turn()
            finally:
                self._validating.release()

    def _validate_in_turn(self) -> None:
        """Source goes last, and after a build the matches get as long as it took."""
        while self.runs_uploads and not self.stopping():
            if lease := claim(ready(Submission).exclude(TO_BUILD)[:10], self.name):
                self._handle(lease, self._validate)
            elif lease := self._claim_a_build():
                started = time.monotonic()
                self._handle(lease, self._build)
                self._builds_rest_until = 2 * time.monotonic() - started
            else:
                return

    def _claim_a_build(self) -> Lease[Submission] | None:
        is_resting = time.monotonic() < self._builds_rest_until and ready(Match).exists()
        # Beside a job in hand a build keeps no match waiting.
        if (is_resting and not self._in_hand) or not ready(Submission).exists():
            return None
        ours = Q(version__language__in=list(working_toolchains(settings.ARENA_TOOLCHAINS)))
        # Its message may have come here in place of a worker that can build it.
        ready(Submission).filter(TO_BUILD).exclude(ours).update(sent_at=None)
        return claim(waiting_builds().filter(ours)[:10], self.name)

    def play(self, match_id: int) -> None:
        """Or a more urgent one that has come since, whose message lies behind this one's."""
        sent = ready(Match).filter(pk=match_id)
        able = self._able(ready(Match))
        urgent = able.filter(priority__gt=Subquery(sent.values("priority")))
        candidates = [*urgent[:10], *able.filter(pk=match_id)]
        lease = None if self.stopping() else claim(candidates, self.name)
        if lease is None or lease.job.pk != match_id:
            sent.update(sent_at=None)  # Its message is spent, so have it sent again now.
        if lease:
            self._handle(lease, self._play)

    def analyse_one(self) -> None:
        """Only when nothing else waits. A ladder may never rest, so it gives up some turns."""
        matches = self._able(ready(Match))
        analyses = ready(GameAnalysis)
        if matches.exists():
            is_due = time.monotonic() > self._analysed_at + _ANALYSIS_TURN_SECONDS
            if not is_due or matches.exclude(kind=MatchKind.LADDER).exists():
                return
            analyses = analyses.filter(created_at__lt=from_now(-_ANALYSIS_TURN_SECONDS))
        if not self.stopping() and (lease := claim(analyses[:10], self.name)):
            self._handle(lease, self._analyse)
            self._analysed_at = time.monotonic()

    def fingerprint_one(self) -> None:
        if self.runs_uploads and (lease := claim(ready(Fingerprint)[:10], self.name)):
            self._handle(lease, self._fingerprint)

    def _fingerprint(self, lease: Lease[Fingerprint], folder: Path) -> None:
        version, keeper = lease.job.version, LeaseKeeper(lease, show_each_step=False)
        contest = version.submissions.earliest("pk").contest
        with keeper.meanwhile():
            bot = stored_bot(version, folder, contest)
        report = self._run(fingerprint_job(lease.job, bot, contest), folder, keeper)
        self._through_an_outage(lambda: record_fingerprint(lease, report))

    def _analyse(self, lease: Lease[GameAnalysis], folder: Path) -> None:
        keeper = LeaseKeeper(lease, show_each_step=False)
        with keeper.meanwhile():
            replay = fetch(lease.job.match.replay, folder / "replay.json.gz")
        result = self._run(
            AnalysisJob(sandbox_of(lease.job), replay, lease.job.game), folder, keeper
        )
        with keeper.meanwhile():
            self._through_an_outage(lambda: record_analysis(lease, result))

    def _build(self, lease: Lease[Submission], folder: Path) -> None:
        version = lease.job.version
        keeper = LeaseKeeper(lease, show_each_step=True, renew=show_build)
        show_build(lease, "")
        with keeper.meanwhile():
            source = stored_bot(version, folder, lease.job.contest)
        toolchain = working_toolchains(settings.ARENA_TOOLCHAINS).get(version.language)
        if toolchain is None:
            raise HostError(f"The toolchain for {version.language} has just been removed.")
        limits, program = settings.ARENA_BUILD_LIMITS, folder / "program.zip"
        job = BuildJob(sandbox_of(lease.job), source, toolchain, limits, program)
        result = self._run(job, folder, keeper)
        # It leaves the log alone, which is about to be written whole.
        with LeaseKeeper(lease, show_each_step=False).meanwhile():
            self._through_an_outage(lambda: record_build(lease, result, program))
        if not result.reason:
            self._validate(lease, folder)

    def _validate(self, lease: Lease[Submission], folder: Path) -> None:
        submission, contest = lease.job, lease.job.contest
        keeper = LeaseKeeper(lease, show_each_step=True)
        with keeper.meanwhile():
            bot = stored_bot(submission.version, folder, contest)
        then = fingerprint_job(submission, bot, contest)
        job = ValidationJob(sandbox_of(submission), bot, contest.rated_rules, contest.clock, then)
        report = self._run(job, folder, keeper)
        self._through_an_outage(lambda: record_validation(lease, report.result, report.fingerprint))

    def _play(self, lease: Lease[Match], folder: Path) -> None:
        match, started = lease.job, time.monotonic()
        keeper = LeaseKeeper(lease, show_each_step=False, renew=show_games)
        with keeper.meanwhile():
            lineup = stored_lineup(match, folder)
            shares = recheck_shares(match)
        files = folder / "replay.json.gz", folder / "private.json.gz"
        job = MatchJob(sandbox_of(match), lineup, match.settings, *files, shares)
        result = self._run(job, folder, keeper)
        seconds = time.monotonic() - started
        with keeper.meanwhile():
            self._through_an_outage(lambda: record_result(lease, result, *files, seconds))

    def _handle(self, lease: Lease[J], work: Callable[[Lease[J], Path], None]) -> None:
        self._in_hand[lease.job] = Watch()
        try:
            with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
                work(lease, Path(folder))
        except LeaseLostError:
            log.warning("%s is no longer this worker's, so its result is dropped.", lease.job)
        except GivenBackError:
            lease.release()
        except Exception as error:
            if not isinstance(error, (HostError, OSError, *OUTAGE)):
                log.exception("%s met an unexpected error.", lease.job)
            cause = str(error) or type(error).__name__
            will_pass = error_number(error) in _NO_ROOM or isinstance(
                error, (StorageError, *OUTAGE)
            )
            if isinstance(error, DamageError) and _decides_a_tournament(lease.job):
                cause, will_pass = f"{AWAITS_A_FILE}: {cause}", True
            give_up = lease.postpone if will_pass else lease.fail
            self._through_an_outage(lambda: give_up(cause))
        finally:
            self._in_hand.pop(lease.job, None)

    def _run(self, job: JobSpec[R], folder: Path, keeper: LeaseKeeper[J]) -> R:
        watch = self._in_hand[keeper.lease.job] = Watch(limits_of(job))

        def keep_alive(progress: str) -> None:
            if self.stopping() or self._should_give_way(keeper.lease.job):
                raise GivenBackError
            watch.note(progress)
            keeper.keep(progress)

        result = run_job(job, folder, keep_alive)
        self._in_hand[keeper.lease.job] = Watch()
        return result

    def _able(self, jobs: QuerySet[J]) -> QuerySet[J]:
        return jobs if self.runs_uploads else jobs.filter(needs_sandbox=False)

    def _should_give_way(self, job: Job) -> bool:
        if self.runs_uploads and isinstance(job, Match) and job.gives_way:
            with suppress(*OUTAGE):
                return is_anyone_waiting()
        return False

    def _through_an_outage(self, write: Callable[[], None]) -> None:
        deadline = time.monotonic() + settings.ARENA_LEASE_SECONDS
        while True:
            try:
                return write()
            except OUTAGE:
                connection.close()
                if time.monotonic() > deadline or self.stopping():
                    raise
                time.sleep(1)


def _decides_a_tournament(job: Job) -> bool:
    """Were it given up, a bot would be placed, or knocked out, on games that it never had."""
    return isinstance(job, Match) and job.tournament_id is not None
