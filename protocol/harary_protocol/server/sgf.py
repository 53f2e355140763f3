"""k-in-a-row games as SGF, which other gomoku programs read."""

from datetime import date

from harary_engine.games import load_game
from harary_engine.games.board.game import BoardGame
from harary_protocol.messages import Result
from harary_protocol.server.stored_match import ABORTED, StoredMatch

GOMOKU = "4"
COLOURS = {"first": "B", "second": "W"}
HOW_IT_WAS_WON = {"shape": "", "resigned": "R", "time": "T"}


def sgf_game(stored: StoredMatch) -> bytes | None:
    """One game tree, or None for a game that is not k in a row on a square grid."""
    from sgfmill import sgf_grammar

    header, result = stored.header, stored.progress.result
    game = load_game(header.game) if header.game.startswith("mnk:") else None
    if not (isinstance(game, BoardGame) and game.rules.grid.name == "square" and result):
        return None
    layout = game.layout
    size = layout.width if layout.width == layout.height else f"{layout.width}:{layout.height}"
    root = {
        "FF": "4",
        "GM": GOMOKU,
        "CA": "UTF-8",
        "SZ": str(size),
        "GN": header.match,
        "RU": header.game,
        "DT": date.fromtimestamp(header.started).isoformat(),
        "PB": header.players[0],
        "PW": header.players[1],
        "RE": _result(result),
    }
    nodes = [root | ({"RO": header.round} if header.round else {})]
    position = game.start()
    for move in stored.progress.lines[0].moves:
        x, y = layout.points[layout.numbers[move]]
        # SGF counts rows from the top.
        nodes.append({COLOURS[position.turn]: _letter(x) + _letter(layout.height - 1 - y)})
        position = position.play(move)
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [
        {name: [sgf_grammar.escape_text(value.encode())] for name, value in node.items()}
        for node in nodes
    ]
    return bytes(sgf_grammar.serialise_game_tree(tree))


def _letter(number: int) -> str:
    return chr(ord("a") + number)


def _result(result: Result) -> str:
    if result.winner is None:
        return "Void" if result.reason == ABORTED else "0"
    return f"{COLOURS[result.winner]}+{HOW_IT_WAS_WON.get(result.reason, 'F')}"
