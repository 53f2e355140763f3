"""Archives as students and platforms make them, and running what is found in them."""

import io
import stat
import zipfile

from harary_clients.connection.state import State
from harary_clients.players.logs import Log
from harary_engine import load_game

TICTACTOE = load_game("tictactoe")


class Link(str):
    """In place of a file's text: where a symbolic link leads."""


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = (stat.S_IFLNK if isinstance(text, Link) else stat.S_IFREG) << 16
            archive.writestr(info, text, compression)
    return content.getvalue()


def write_zip(path, files, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(zipped(files, **options))
    return path


class KeptLog(Log):
    def __init__(self):
        self.text = ""

    def write(self, output):
        self.text += output.decode(errors="replace")


async def first_move(pool, game=TICTACTOE):
    runner = await pool.take(game)
    try:
        return await runner.move_within(State.at(game.start()), 120)
    finally:
        await pool.give_back(runner)
