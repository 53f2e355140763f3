"""Puzzles' optima: asked of the engine once for each puzzle, kept, and passed on."""

from collections import deque
from functools import partial
from weakref import ref

from harary_protocol.messages import Findings, Job, JobDone, Optimum
from harary_protocol.server.analysis_queue import AnalysisQueue, QueuedJob
from harary_protocol.server.client import Client
from harary_protocol.server.game_cache import BestCost, LoadedGame
from harary_protocol.server.match import Match
from harary_protocol.server.store import Store

SECONDS = 5.0
# These bound what piles up on a server that has no engine.
MOST_PUZZLES_WAITING, MOST_FOR_A_PLAYER = 100, 25
MOST_CLIENTS_WAITING = 500


class Optima:
    def __init__(self, store: Store, analysis_queue: AnalysisQueue) -> None:
        self._store, self._analysis_queue = store, analysis_queue
        self._waiting: dict[str, deque[tuple[Client, str, ref[LoadedGame]]]] = {}
        """A game whose matches have ended is not kept for its optimum."""

    def provide(self, client: Client, match: Match) -> None:
        """See that `client` learns the optimum: in its next `state`, or else when it is known."""
        loaded = match.loaded
        if not loaded.game.is_puzzle or loaded.optimum:
            return
        loaded.optimum = self._store.optimum(loaded.key)
        if loaded.optimum or client.role == "engine":
            return
        if loaded.key not in self._waiting:
            owner = self, client.key
            asked = 0 if client.is_trusted else len(self._analysis_queue.jobs_of(owner))
            if len(self._waiting) >= MOST_PUZZLES_WAITING or asked >= MOST_FOR_A_PLAYER:
                return
            self._waiting[loaded.key] = deque(maxlen=MOST_CLIENTS_WAITING)
            name, rules = loaded.game.name, loaded.definition
            job = Job(job=0, kind="solve", game=name, definition=rules, moves=[], seconds=SECONDS)
            found = partial(self._found, loaded.key)
            self._analysis_queue.submit(QueuedJob(job, owner, client.key, found))
        self._waiting[loaded.key].append((client, match.id, ref(loaded)))

    def _found(self, key: str, done: JobDone) -> None:
        findings = done.findings or Findings()
        is_unsolvable = findings.result == "unsolvable"
        cost = findings.length if findings.result == "solved" else None
        best = BestCost(cost, is_unsolvable or (cost is not None and findings.optimal))
        for client, match_id, game in self._waiting.pop(key):
            if loaded := game():
                loaded.optimum = best if best.proved or cost is not None else None
            client.send(Optimum(match=match_id, optimum=best.cost, optimum_proved=best.proved))
        if best.proved:
            self._store.save_optimum(key, best)
