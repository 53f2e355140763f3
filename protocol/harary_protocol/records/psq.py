"""Piskvork's .psq: the board's size, a stone a line, then perhaps two names. It has no result."""

import re
from pathlib import Path

from harary_engine.errors import quoted
from harary_engine.files import MB, read_lines
from harary_engine.games import HararyError
from harary_protocol.records.gomoku import cell_from_top_left, gomoku_name
from harary_protocol.records.record import GameRecord, RecordError

LARGEST_FILE = MB
_HEADING = re.compile(r"piskvorky\s+([0-9]{1,9})\s*x\s*([0-9]{1,9})", re.IGNORECASE)
_STONE = re.compile(r"([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*,\s*-?[0-9]+")
# After the names, Gomocup's files have a code and sometimes a line such as 1,Freestyle.
_CODE = re.compile(r"-?[0-9]+(,\D.*)?")


def read_psq(path: Path) -> GameRecord:
    lines = read_lines(path, LARGEST_FILE, LARGEST_FILE)
    _, heading = next(lines, (1, ""))
    if not (size := _HEADING.match(heading)):
        raise RecordError(f"{path} does not start as a .psq file does: Piskvorky 20x20, 11:11, 0")
    width, height = int(size[1]), int(size[2])
    game = gomoku_name(width, height)
    moves: list[str] = []
    trailer: list[str] = []
    for number, text in lines:
        if not (stone := _STONE.fullmatch(text)):
            trailer.append(text)
            continue
        try:
            if trailer:
                raise RecordError(f"{quoted(trailer[0])}, before this stone, is not x,y,time")
            moves.append(cell_from_top_left(int(stone[1]) - 1, int(stone[2]) - 1, width, height))
        except HararyError as error:
            raise RecordError(f"{path}, line {number}: {error}") from None
    if trailer and not moves and re.match(r"[0-9]+\W+[0-9]", trailer[0]):
        raise RecordError(f"{path}: {quoted(trailer[0])} is not a stone; write it as x,y,time")
    names = [text for text in trailer if not _CODE.fullmatch(text)]
    return GameRecord(game=game, moves=moves, players=tuple(names[:2]) if len(names) >= 2 else ())
