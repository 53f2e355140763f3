import csv
import io

from tests.support.server_room import DRAW, FIRST_WINS, play_moves, start


def rows_of(reply):
    assert reply["text"].startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(reply["text"][1:])))


async def test_everybody_meets_the_engine_or_a_puzzle(room):
    teacher = await room.teacher("teacher")
    assert await teacher.refusal("assign", game="elly") == "unknown_player"
    students = [await room.join(name) for name in ("ada", "bob")]
    await room.join("bot", accepts=["*"])
    assert await teacher.refusal("assign", game="elly", pairing="solo") == "bad_request"
    assigned = await teacher.ask("assign", game="elly", seat="second", level=2)
    assert [m["players"] for m in assigned["matches"]] == [["engine", "ada"], ["engine", "bob"]]
    for student in students:
        await student.expect("start", level=2, seat="second")
    assigned = await teacher.ask("assign", game="hanoi", pairing="solo", players=["bob"])
    assert [m["players"] for m in assigned["matches"]] == [["bob"]]


async def test_pairs_play_both_sides_and_the_odd_one_meets_the_engine(room):
    teacher = await room.teacher()
    students = {name: await room.join(name) for name in ("ada", "bob", "cy")}
    pair, odd = (await teacher.ask("assign", game="tictactoe", pairing="pairs"))["matches"]
    assert sorted(pair["players"] + odd["players"]) == ["ada", "bob", "cy", "engine"]
    for first in (pair, odd):
        student = students[first["players"][0]]
        await student.ask("resign", match=first["match"])
        second = await student.expect("start", seat="second")
        assert second["players"] == first["players"][::-1]
        await student.ask("resign", match=second["match"])
    assert (await teacher.ask("get_lobby"))["matches"] == []


async def test_pausing_stops_the_clocks_of_old_and_new_matches(room):
    ada, _, _ = await room.pair(clock={"total": 600})
    teacher = await room.teacher()
    await ada.drain()
    await teacher.ask("configure", paused=True)
    stopped = (await ada.expect("state"))["clocks"]
    assert stopped["running"] == []
    await start(ada, "hanoi", clock={"per_move": 600})
    assert (await ada.expect("state"))["clocks"] == {"first": 600, "second": None, "running": []}
    await teacher.ask("configure", paused=False)
    resumed = (await ada.expect("state"))["clocks"]
    assert resumed["running"] == ["first"] and resumed["first"] <= stopped["first"]


async def test_totals_leave_out_practice_and_aborted_games_and_go_by_round(room):
    teacher = await room.teacher()
    await teacher.ask("configure", round="Week 1")
    ada, bob, match = await room.pair()
    await play_moves(match, [ada, bob], FIRST_WINS)
    await bob.ask("resign", match=await start(ada, "elly", opponent="bob", practice=True))
    await teacher.ask("end_match", match=await start(ada, "elly", opponent="bob"))
    await teacher.ask("configure", round="Week 2")
    await play_moves(await start(ada, "tictactoe", opponent="bob"), [ada, bob], DRAW)
    await play_moves(await start(bob, "hanoi:disks=1"), [bob], ["AC"])
    await ada.ask("resign", match=await start(ada, "elly", opponent="engine"))

    async def totals(**scope):
        answer = await teacher.ask("get_standings", **scope)
        return [tuple(row.values())[:6] for row in answer["standings"]]

    assert await totals() == [("ada", 1.5, 3, 1, 1, 1), ("bob", 1.5, 3, 1, 1, 1)]
    assert await totals(round="Week 2") == [("bob", 1.5, 2, 1, 1, 0), ("ada", 0.5, 2, 0, 1, 1)]
    assert (await teacher.ask("get_classroom"))["rounds"] == ["Week 1", "Week 2"]
    results = rows_of(await teacher.ask("get_csv", round="Week 1"))
    assert [(row["winner"], row["reason"], row["first_points"]) for row in results] == [
        ("ada", "shape", "1.0"),
        ("ada", "resigned", ""),
        ("", "aborted", ""),
    ]


async def test_names_stay_text_in_a_spreadsheet(room):
    names = ["=1+1", "\uff1dSUM(A1)", "@x", '花子, "H"']
    for name in names:
        await start(await room.join(name), "hanoi:from=C")
    rows = rows_of(await (await room.teacher()).ask("get_csv"))
    assert [row["first"] for row in rows] == ["'" + name for name in names[:3]] + names[3:]


async def test_a_director_sets_an_opening_follows_and_records_a_forfeit(room):
    ada, bob, director = await room.join("ada"), await room.join("bob"), await room.teacher()
    for players, code in ((["ada", "cy"], "unknown_player"), (["ada", "Ada"], "bad_request")):
        assert await director.refusal("create_match", game="elly", players=players) == code
    begun = await director.ask("create_match", game="elly", players=["ada", "bob"], moves=["b2"])
    match = begun["match"]
    await play_moves(match, [ada, bob], ["a1"], ply=1)
    await director.expect("state", moves=["b2", "a1"])
    await director.ask("end_match", match=match, loser="first", reason="crash", detail="exit 1")
    assert await bob.result(match) == {"winner": "second", "reason": "crash", "detail": "exit 1"}


async def test_a_director_hosts_both_seats_under_any_labels(room):
    director = await room.teacher()
    await room.join("ada")
    seats = {"players": ["engine", "ada"], "hosted": ["first", "second"]}
    match = (await director.ask("create_match", game="tictactoe", **seats))["match"]
    assert (await play_moves(match, [director], FIRST_WINS))["result"]["winner"] == "first"
    assert len(await director.drain()) == 1
    race = (await director.ask("create_match", game="hanoi:disks=1", **seats))["match"]
    assert [state["seat"] for state in await director.drain()] == ["first", "second"]
    assert await director.refusal("move", match=race, ply=0, move="AC") == "bad_request"
    for seat in ("first", "second"):
        state = await director.ask("move", match=race, ply=0, move="AC", seat=seat)
        assert state["seat"] == seat
    assert state["result"]["reason"] == "equal_cost"
    assert (await director.ask("get_standings"))["standings"] == []


async def test_a_directors_matches_end_unscored_when_it_leaves(room):
    ada, director = await room.join("ada"), await room.teacher()
    await director.ask("create_match", game="elly", players=["ada", "bot"], hosted=["second"])
    await director.close()
    assert (await ada.result((await ada.expect("start"))["match"]))["reason"] == "aborted"


async def test_published_standings_reach_the_lobby(room):
    director = await room.teacher()
    table = {"title": "Cup", "status": "1 of 2", "columns": ["name"], "rows": [["ada"]]}
    for published, shown in ((table, [table]), (table | {"rows": []}, [])):
        await director.ask("publish", table=published)
        assert (await director.ask("get_lobby"))["tables"] == shown
