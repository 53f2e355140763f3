"""Files as they arrive in parts, and turning one into a plain zip within the ladder's limits."""

import base64
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from harary_clients.course.ladder.rules import Rules
from harary_clients.players.archives import Allowance, is_archive, unpack
from harary_clients.players.handins import pack
from harary_engine import HararyError
from harary_engine.files import MB, writing
from harary_protocol.messages import SubmitBot


@dataclass
class Upload:
    """A student's latest. A new one takes its place, so each holds at most one file's memory."""

    key: str
    content: bytearray = field(default_factory=bytearray)
    version: int | None = None
    """Once it is stored, so that a last part that is sent again gets the same answer."""

    def add(self, part: SubmitBot, most_mb: int) -> bool:
        """Whether the file is now whole."""
        if part.size > most_mb * MB:
            raise HararyError(f"that file is over {most_mb} MB; hand in only what the bot needs")
        try:
            content = base64.b64decode(part.content, validate=True)
        except ValueError:
            raise HararyError("the content is not Base64") from None
        if part.offset > len(self.content) or part.offset + len(content) > part.size:
            raise HararyError("a part of the file went missing; hand it in again")
        self.content[part.offset :] = content
        return len(self.content) == part.size


def repack(upload: Path, archive: Path, rules: Rules) -> None:
    def allowance() -> Allowance:
        return Allowance(rules.unpacked_mb, rules.files)

    with TemporaryDirectory(prefix="harary-") as scratch:
        source, zipped = upload, Path(scratch, "bot.zip")
        if is_archive(upload):
            unpack(upload, source := Path(scratch, "as it came"), allowance())
        content = pack(source)
        # Packing opens the archives within an archive, whose contents count too.
        zipped.write_bytes(content)
        unpack(zipped, Path(scratch, "as it runs"), allowance())
    with writing(archive) as file:
        file.write(content)
