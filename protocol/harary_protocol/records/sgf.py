"""k-in-a-row games in SGF, which other gomoku programs read and write."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import zip_longest
from pathlib import Path
from string import ascii_lowercase

from msgspec import UNSET
from sgfmill import sgf_grammar

from harary_engine.errors import quoted
from harary_engine.files import MB, read_bytes
from harary_engine.games import SEATS, HararyError, load_game
from harary_engine.games.board import BoardGame
from harary_protocol.records.gomoku import cell_from_top_left, gomoku_name
from harary_protocol.records.record import ABORTED, GameRecord, GameResult, RecordError

Node = dict[str, list[bytes]]

LARGEST_FILE = 64 * MB
LARGEST_GAME = 2 * MB
_GAME_START = re.compile(rb"\(\s*;")

# Gomoku is 4, but many programs write 1, which is Go.
GOMOKU_CODES = ("4", "1")
DEFAULT_SIZE = "15"
COLOURS = ("B", "W")
K_IN_A_ROW = "mnk:"
# What follows B+ or W+ in a result. Nothing follows for a win on the board.
WINS = {"R": "resigned", "T": "time", "F": "forfeit"}
NO_WINNER = {"0": "draw", "DRAW": "draw", "VOID": ABORTED}


def sgf_game(record: GameRecord) -> bytes | None:
    """One game tree, or None for a game that is not k in a row on a square grid."""
    game = record.load_game() if record.game.startswith(K_IN_A_ROW) else None
    if not (isinstance(game, BoardGame) and game.rules.grid.name == "square"):
        return None
    layout = game.layout
    size = layout.width if layout.width == layout.height else f"{layout.width}:{layout.height}"
    root = {
        "FF": "4",
        "GM": GOMOKU_CODES[0],
        "CA": "UTF-8",
        "SZ": str(size),
        "GN": record.match,
        "RU": record.game,
        "DT": date.fromtimestamp(record.started).isoformat() if record.started else None,
        **dict(zip(("PB", "PW"), record.players, strict=False)),
        "RE": _result_text(record.result) if record.result else None,
        "RO": record.round or None,
        "GC": ", ".join(
            f"{c} is {n}" for c, n in zip(COLOURS, record.ids or (), strict=False) if n
        ),
    }
    nodes = [root]
    for number, move in enumerate(record.moves):
        x, y = layout.points[layout.numbers[move]]
        # SGF counts rows from the top.
        point = ascii_lowercase[x] + ascii_lowercase[layout.height - 1 - y]
        nodes.append({COLOURS[game.rules.owner(number)]: point})
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [
        {name: [sgf_grammar.escape_text(text.encode())] for name, text in node.items() if text}
        for node in nodes
    ]
    return bytes(sgf_grammar.serialise_game_tree(tree))


def _result_text(result: GameResult) -> str:
    if result.winner is None:
        return "Void" if result.reason == ABORTED else "0"
    letters = {reason: letter for letter, reason in WINS.items()} | {"shape": "", "": ""}
    return f"{COLOURS[SEATS.index(result.winner)]}+{letters.get(result.reason, 'F')}"


def read_sgf(path: Path) -> Iterator[GameRecord | RecordError]:
    """The main line of each game in a file."""
    for number, nodes in enumerate(_main_lines(path), start=1):
        try:
            yield nodes if isinstance(nodes, RecordError) else _record(nodes)
        except HararyError as error:
            yield RecordError(f"{path}, game {number}: {error}")


def _main_lines(path: Path) -> Iterator[list[Node] | RecordError]:
    """A game at a time, since the parser takes a hundred times the memory of its text."""
    content, end = read_bytes(path, LARGEST_FILE), 0
    while start := _GAME_START.search(content, end):
        text = memoryview(content)[start.start() :][:LARGEST_GAME]
        try:
            tree = sgf_grammar.parse_sgf_game(text)
        except ValueError as error:
            limit = f"; a game may have {LARGEST_GAME // MB} MB" * (len(text) == LARGEST_GAME)
            yield RecordError(f"{path} is not a whole SGF file in UTF-8: {error}{limit}")
            return
        yield list(sgf_grammar.main_sequence_iter(tree))
        end = start.start() + sgf_grammar.tokenise(text)[1]
    if not end:
        raise RecordError(f"{path} is not a whole SGF file in UTF-8: no SGF data found")


def _record(nodes: list[Node]) -> GameRecord:
    root = nodes[0]
    if (code := _text(root, "GM") or GOMOKU_CODES[0]) not in GOMOKU_CODES:
        raise RecordError(f"GM is {quoted(code)}, and gomoku is GM[4]")
    size = re.fullmatch(r"([0-9]{1,9})(?::([0-9]{1,9}))?", _text(root, "SZ") or DEFAULT_SIZE)
    if not size:
        raise RecordError("the board's size is written as in SZ[15]")
    width, height = int(size[1]), int(size[2] or size[1])
    rules = _text(root, "RU")
    game = load_game(rules if rules.startswith(K_IN_A_ROW) else gomoku_name(width, height))
    if not isinstance(game, BoardGame):
        raise RecordError(f"RU is {quoted(rules)}, which is not played on a finite board")
    moves: list[str] = []
    for colour, point in _stones(nodes):
        if colour != COLOURS[game.rules.owner(len(moves))] or not re.fullmatch(rb"[a-z]{2}", point):
            raise RecordError(f"move {len(moves) + 1} is a pass, out of turn, or not a point")
        x, y = (letter - ord("a") for letter in point)
        moves.append(cell_from_top_left(x, y, width, height))
    players = _text(root, "PB"), _text(root, "PW")
    return GameRecord(
        game=game.name,
        players=players if any(players) else (),
        moves=moves,
        result=_result(root),
        match=_text(root, "GN") or None,
        round=_text(root, "RO") or UNSET,
    )


def _stones(nodes: list[Node]) -> Iterator[tuple[str, bytes]]:
    """Each colour and point in order, with stones that were set up taken by turns."""
    for node in nodes:
        for points in zip_longest(node.get("AB", ()), node.get("AW", ())):
            for colour, point in zip(COLOURS, points, strict=True):
                if point:
                    yield colour, point.lower()
        for colour in COLOURS:
            for point in node.get(colour, ()):
                yield colour, point.lower()


def _result(root: Node) -> GameResult | None:
    """c-gomoku-cli gives the reason in TE."""
    text, reason = _text(root, "RE").upper(), _text(root, "TE")
    colour, plus, how = text.partition("+")
    if plus and colour in COLOURS:
        spelled = (word for word in WINS.values() if how and word.startswith(how.lower()))
        return GameResult(SEATS[COLOURS.index(colour)], reason or next(spelled, ""))
    return GameResult(None, reason or NO_WINNER[text]) if text in NO_WINNER else None


def _text(node: Node, key: str) -> str:
    value: bytes = sgf_grammar.simpletext_value(node.get(key, [b""])[0])
    return value.decode(errors="replace").strip()
