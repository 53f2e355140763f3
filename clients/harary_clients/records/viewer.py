"""Recorded games in the terminal."""

import sys
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from harary_clients.cli.shared.progress import stop_on_interrupt
from harary_clients.matches.wording import printable
from harary_clients.records.record import GameRecord, RecordError
from harary_clients.terminal.drawing import draw_position
from harary_engine import Engine, IllegalMoveError, Position
from harary_engine.analysis.findings import Mistake, Value
from harary_engine.analysis.review import review
from harary_engine.games.integers import decimal_text

RESULTS = {"first": "first wins", "second": "second wins"}


def list_games(records: Sequence[GameRecord | RecordError]) -> None:
    """A line a game, printed as it comes, since a tournament may have very many."""
    width = len(str(len(records)))
    for number, record in enumerate(records, start=1):
        line = str(record) if isinstance(record, RecordError) else _summary(record)
        print(f"{number:>{width}}  {printable(line)}")
    print("Add a game's number to the command to see it.", file=sys.stderr)


def show_game(record: GameRecord, steps: bool) -> None:
    console, positions = Console(), _positions(record)
    print(printable(_summary(record)), end="\n\n")
    for position in positions[:-1] if steps else ():
        _draw(console, position)
        if console.is_terminal and sys.stdin.isatty():
            sys.stdin.readline()
    _draw(console, positions[-1])
    console.print(Text(f"Moves: {' '.join(positions[-1].moves)}"))


def show_review(record: GameRecord, seconds: float) -> None:
    positions, engine = _positions(record), Engine()
    with stop_on_interrupt() as stop:
        findings = review(engine, positions[-1], seconds, stop)
    mistakes = {mistake.index: mistake for mistake in findings.mistakes}
    table = Table("", "", "move", "with best play after it", "", box=None)
    for index, (before, value) in enumerate(zip(positions, findings.values, strict=False)):
        remark = _remark(mistakes[index]) if index in mistakes else ""
        seat = "" if record.game.is_puzzle else before.turn
        cells = (str(index + 1), seat, value.move, _worth(value), remark)
        table.add_row(*map(Text, cells), style="red" if remark else None)
    print()
    Console().print(table)
    print(f"\nMistakes found: {len(mistakes)}. A score is an estimate for the player who moved.")


def _positions(record: GameRecord) -> list[Position]:
    positions = [record.game.start()]
    for number, move in enumerate(record.moves, start=1):
        try:
            positions.append(positions[-1].play(move))
        except IllegalMoveError as error:
            raise RecordError(
                f"move {number} breaks the rules of {record.game.name}: {error}"
            ) from None
    return positions


def _summary(record: GameRecord) -> str:
    parts = (
        record.game.name,
        " v ".join(record.players),
        f"{len(record.moves)} moves",
        record.result,
    )
    return " ".join(", ".join(filter(None, parts)).split())


def _draw(console: Console, position: Position) -> None:
    before, outcome = position.previous, position.outcome
    caption = f"Move {position.move_count}: {position.last_move}" if before else "The start"
    if outcome and position.game.is_puzzle:
        caption += f", {outcome.reason}"
    elif outcome:
        caption += f", {RESULTS.get(outcome.winner or '', 'draw')}"
    console.print(Text(caption), draw_position(position), "", sep="\n")


def _worth(value: Value) -> str:
    if value.result == "unknown":
        return "unknown" if value.score is None else f"score {value.score:+}"
    words = RESULTS.get(value.result, value.result)
    if value.length:
        words += f" in {'' if value.optimal else 'at most '}{decimal_text(value.length)}"
    return words


def _remark(mistake: Mistake) -> str:
    if mistake.before == "unknown":
        preference = f"; the engine prefers {mistake.better} (not proved)" if mistake.better else ""
        return f"allows a forced win{preference}"
    if mistake.before == mistake.after:
        loss = "wastes moves"
    else:
        loss = f"gives up the {'draw' if mistake.before == 'draw' else 'win'}"
    return f"{loss}; better was {mistake.better}" if mistake.better else loss
