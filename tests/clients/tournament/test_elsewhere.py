"""Tournaments on a running server, with remote players, and on a cluster."""

import asyncio
import threading

import pytest

from harary_clients.connection.connection import Connection
from harary_clients.hosting import local_server
from harary_clients.tournament import Settings, play_tournament, run_tournament
from harary_engine import HararyError
from harary_protocol.messages import EndMatch, GetLobby, Hello
from tests.support.cluster import kill_a_worker, loopback_cluster
from tests.support.tournament_bots import quick_bots, read_records, wait_until
from tests.support.turns import play_matches


class FirstLegal:
    async def move(self, state):
        return state.legal[0]

    async def game_over(self, state):
        pass


def settings_on(server, players, **options):
    return Settings(
        game="tictactoe", players=players, url=server.url, secret=server.teacher_secret, **options
    )


async def test_a_remote_bot_takes_part_and_the_lobby_shows_the_standings(tmp_path, caplog):
    async with local_server(engine=False) as server:
        players = ["remote:Ada", *quick_bots(tmp_path, "local")]
        tournament = asyncio.create_task(play_tournament(settings_on(server, players, games=4)))
        await asyncio.to_thread(wait_until, lambda: "for Ada to connect" in caplog.text)
        async with Connection(server.url, Hello(protocol=1, name="ada")) as ada:
            playing = asyncio.create_task(play_matches(ada, FirstLegal()))
            results = await tournament
            (table,) = (await ada.request(GetLobby())).tables
            playing.cancel()
    assert [(line.points, line.games) for line in results.standings] == [(2, 4), (2, 4)]
    assert not results.faults
    assert (table.status, table.rows) == ("4 of 4 games", results.rows())


async def test_a_remote_player_that_is_absent_or_silent_loses(tmp_path):
    players = [*quick_bots(tmp_path, "local"), "remote:absent", "remote:silent"]
    async with (
        local_server(engine=False) as server,
        Connection(server.url, Hello(protocol=1, name="silent")),
    ):
        options = {"format": "gauntlet", "games": 1, "wait": 0.1, "patience": 0.3, "startup": 60}
        results = await play_tournament(settings_on(server, players, **options))
    faults = {fault.name: fault.reason for fault in results.faults}
    assert faults == {"absent": "absent", "silent": "hang"}


async def test_a_game_that_the_teacher_aborts_is_played_again(tmp_path):
    class Aborter(FirstLegal):
        aborted = None

        async def move(self, state):
            if not self.aborted:
                self.aborted = state.match
                await teacher.request(EndMatch(match=state.match))
            return state.legal[0]

    async with (
        local_server(engine=False) as server,
        Connection(server.url, Hello(protocol=1, secret=server.teacher_secret)) as teacher,
        Connection(server.url, Hello(protocol=1, name="ada")) as ada,
    ):
        playing = asyncio.create_task(play_matches(ada, aborter := Aborter()))
        players = ["remote:ada", *quick_bots(tmp_path, "local")]
        results = await play_tournament(settings_on(server, players, out=tmp_path / "out"))
        playing.cancel()
    assert aborter.aborted
    reasons = [record["result"]["reason"] for record in read_records(results.out)]
    assert len(reasons) == 2 and "aborted" not in reasons


async def test_a_wrong_secret_is_refused():
    async with local_server(engine=False) as server:
        settings = Settings(game="elly", players=["random"] * 2, url=server.url, secret="guess")
        with pytest.raises(HararyError, match="secret"):
            await play_tournament(settings)


def test_no_game_is_lost_or_repeated_when_a_worker_is_killed(tmp_path):
    gate, stuck = tmp_path / "gate", tmp_path / "stuck"
    gate.touch()
    # It waits at the gate, so that the worker is sure to die in the middle of a game.
    body = f"while os.path.exists({str(gate)!r}):\n    open({str(stuck)!r}, 'w'); time.sleep(0.05)"
    players = quick_bots(tmp_path, "a", "b", body=body, top="print('hello', file=sys.stderr)")

    def interfere():
        wait_until(stuck.exists)
        kill_a_worker(cluster)
        gate.unlink()

    with loopback_cluster() as cluster:
        pids = {nanny.pid for nanny in cluster.workers.values()}
        killer = threading.Thread(target=interfere)
        killer.start()
        options = {"games": 12, "patience": 99, "scheduler": cluster.scheduler_address}
        results = run_tournament(
            Settings(game="elly", players=players, out=tmp_path / "out", **options)
        )
        killer.join()
        assert pids != {nanny.pid for nanny in cluster.workers.values()}
    records = read_records(results.out)
    assert (
        len(records) == len({str(record["fixture"]) for record in records}) == results.games == 12
    )
    assert not results.faults
    assert "hello" in (results.out / "logs/a.log").read_text("utf-8")
