"""Running work on a Dask cluster, whose workers have this same version of harary installed."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeVar

from harary_engine import HararyError
from harary_engine.errors import quoted

Batch = TypeVar("Batch")
Answer = TypeVar("Answer")

CONNECT_SECONDS = 10
# One batch runs while the next waits, so that no worker idles during a round trip.
BATCHES_A_SLOT = 2


class Cluster:
    """Work that a dying worker held is run again on another. Functions and data must pickle."""

    def __init__(self, client: Any) -> None:  # noqa: ANN401
        self._client = client
        # Dask would otherwise run equal calls only once.
        self._executor = client.get_executor(pure=False)

    @property
    def slots(self) -> int:
        """How many calls can run at once just now; 1 while there is no worker."""
        return max(1, sum(self._client.nthreads().values()))

    def submit(self, function: Callable[..., Answer], *arguments: object) -> Future[Answer]:
        future: Future[Answer] = self._executor.submit(function, *arguments)
        return future

    def map(
        self, function: Callable[[Batch], Answer], batches: Iterable[Batch]
    ) -> Iterator[Answer]:
        """The answers in order. Batches are taken only as slots come free."""
        unread: deque[Future[Answer]] = deque()
        running: set[Future[Answer]] = set()
        for batch in batches:
            unread.append(self.submit(function, batch))
            running.add(unread[-1])
            if len(running) >= BATCHES_A_SLOT * self.slots:
                running = wait(running, return_when=FIRST_COMPLETED).not_done
            while unread and unread[0].done():
                yield unread.popleft().result()
        while unread:
            yield unread.popleft().result()


@contextmanager
def open_cluster(address: str) -> Iterator[Cluster]:
    """Connect to the scheduler at `address`, such as tcp://127.0.0.1:8786."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise HararyError("a cluster needs Dask; install harary with its dask extra") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise HararyError(
            f"no Dask scheduler answers at {quoted(address)}; "
            "give the address that `dask scheduler` prints, as in tcp://127.0.0.1:8786"
        ) from None
    with client:
        if not client.nthreads():
            print(f"Waiting for a worker to join {address}", file=sys.stderr, flush=True)
        try:
            yield Cluster(client)
        except distributed.KilledWorker:
            raise HararyError("one batch ended several workers; give them more memory") from None
        except Exception as error:
            # Dask tells of a lost scheduler in many ways, depending on the call that meets it.
            is_lost = isinstance(error, CancelledError | distributed.comm.CommClosedError)
            if not is_lost and client.status == "running":
                raise
            raise HararyError(f"the Dask scheduler at {quoted(address)} went away") from None
