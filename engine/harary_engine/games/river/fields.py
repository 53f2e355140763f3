"""Reading plain data that anyone may have written, with errors that name the key."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NoReturn

from harary_engine.errors import GameError, quoted, suggestion
from harary_engine.games.names import fold
from harary_engine.games.river.limits import MAX_NUMBER

# Control characters would act on a terminal, and lone surrogates cannot be sent.
_UNPRINTABLE = ("Cc", "Cs")


class Field:
    """A value and the path of keys that leads to it. An absent one is false."""

    def __init__(self, value: object, path: str = "") -> None:
        self.value, self.path = value, path

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Field":
        value = self.value.get(key) if isinstance(self.value, Mapping) else None
        shown = key if key.isidentifier() and quoted(key) == repr(key) else quoted(key)
        return Field(value, f"{self.path}.{shown}" if self.path else shown)

    def fail(self, cause: str) -> NoReturn:
        raise GameError(f"{self.path}: {cause}" if self.path else cause) from None

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this key in front of any error in the block."""
        try:
            yield
        except GameError as error:
            self.fail(str(error))

    def table(self, keys: Collection[str]) -> "Field":
        """This field, once it is known to be absent or a table with none but `keys`."""
        for key in self._keys():
            if key not in keys:
                self.fail(f"there is no key {quoted(key)}; {suggestion(key.lower(), keys)}")
        return self

    def entries(self, most: int) -> dict[str, "Field"]:
        """A table whose keys are the user's own, in lower case."""
        entries: dict[str, Field] = {}
        for key in self._keys():
            if len(entries) == most:
                self.fail(f"there can be at most {most} entries")
            if (name := Field(key, self.path).word()) in entries:
                self.fail(f"{quoted(name)} is given twice; letter case does not matter")
            entries[name] = self[key]
        return entries

    def items(self, most: int) -> list["Field"]:
        """A list, in which a single value may stand for a list of one."""
        if not isinstance(self.value, list | tuple):
            return [self] if self else []
        if len(self.value) > most:
            self.fail(f"there can be at most {most} entries")
        return [Field(item, f"{self.path}[{n}]") for n, item in enumerate(self.value, start=1)]

    def number(self, least: int = 1) -> int:
        if type(self.value) is not int or not least <= self.value <= MAX_NUMBER:
            self._mistyped(f"a whole number from {least} to {MAX_NUMBER}")
        return self.value

    def text(self, longest: int) -> str:
        """Text on one line."""
        if not isinstance(self.value, str):
            self._mistyped("text in quotes")
        if len(self.value) > longest:
            self.fail(f"the text has more than {longest} characters")
        text = " ".join(self.value.split())
        if not text:
            self.fail("the text is empty")
        if any(unicodedata.category(character) in _UNPRINTABLE for character in text):
            self.fail(f"{quoted(text)} has a control character")
        return text

    def word(self) -> str:
        return fold(self.text(longest=100))

    def choice(self, choices: Collection[str]) -> str:
        if (word := self.word()) not in choices:
            self.fail(f"{quoted(word)} is not known; {suggestion(word, choices)}")
        return word

    def _keys(self) -> Iterator[str]:
        if not self:
            return
        if not isinstance(self.value, Mapping):
            self._mistyped("a table of keys and values")
        for key in self.value:
            if not isinstance(key, str):
                self.fail("keys must be text")
            yield key

    def _mistyped(self, wanted: str) -> NoReturn:
        value = self.value
        if value is None:
            self.fail(f"this is missing; it must be {wanted}")
        if isinstance(value, str):
            found = f"the text {quoted(value)}"
        elif isinstance(value, float) or (isinstance(value, int) and value.bit_length() <= 64):
            found = str(value).lower()
        else:
            found = "a table" if isinstance(value, Mapping) else f"this {type(value).__name__}"
        self.fail(f"expected {wanted}, not {found}")
