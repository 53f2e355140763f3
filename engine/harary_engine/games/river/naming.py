"""From a built-in puzzle's name and options to the game, and back to its canonical name."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from harary_engine.errors import GameError, IllegalMoveError, quoted, suggestion
from harary_engine.games.integers import counted
from harary_engine.games.names import Options, format_name, whole_number
from harary_engine.games.river import classics
from harary_engine.games.river.definition import FORMAT_VERSION, read_definition, with_start
from harary_engine.games.river.game import RiverGame
from harary_engine.games.river.limits import LONGEST_MOVE, LONGEST_TITLE, MAX_KINDS, MAX_NUMBER
from harary_engine.games.river.model import FAR, Puzzle, State
from harary_engine.games.river.spelling import read_party, spell_party


class Classic(NamedTuple):
    define: Callable[..., classics.Definition]
    defaults: Mapping[str, Any]
    n_counts: str = ""
    """What the option `n` is the number of."""
    largest_n: int = MAX_NUMBER


CLASSICS = {
    "fox-goose-beans": Classic(classics.fox_goose_beans, {}),
    "missionaries": Classic(classics.missionaries, {"n": 3, "boat": 2}, "pair"),
    "jealous-husbands": Classic(
        classics.jealous_husbands, {"n": 3, "boat": 2, "island": "none"}, "couple", MAX_KINDS // 2
    ),
    "family": Classic(classics.family, {}),
    "bridge": Classic(classics.bridge, {"times": (1, 2, 5, 10), "boat": 2}),
    "soldiers": Classic(classics.soldiers, {"n": 2}, "soldier"),
}
ALIASES = {"wolf-goat-cabbage": "fox-goose-beans"}
NAMES = (*CLASSICS, *ALIASES, "river")
EXAMPLES = (*CLASSICS, "jealous-husbands:n=4,island=optional")


class ClassicGame(RiverGame):
    """A built-in puzzle, whose name says all, even where it starts."""

    def __init__(self, classic: str, values: Mapping[str, Any], start: State | None) -> None:
        define, defaults, n_counts, _ = CLASSICS[classic]
        source = {"version": FORMAT_VERSION, **define(**values)}
        spelled = {key: _spell(value) for key, value in values.items() if value != defaults[key]}
        variant = ", ".join(_in_words(key, value, n_counts) for key, value in spelled.items())
        title = f"{source['title']} ({variant})"
        if spelled and len(title) <= LONGEST_TITLE:
            source["title"] = title
        if start and (puzzle := read_definition(source)).start != start:
            source = with_start(source, puzzle, start)
            spelled["from"] = _spell_start(puzzle, start)
        super().__init__(format_name(classic, spelled, {}), source)
        self._classic, self._values = classic, values

    def starting_at(self, state: State) -> "ClassicGame":
        return ClassicGame(self._classic, self._values, state)


def load(name: str, options: Options) -> RiverGame:
    name = ALIASES.get(name, name)
    if name not in CLASSICS:
        raise GameError(
            "river is a puzzle of your own: give the path of its .toml file, or its definition"
        )
    classic = CLASSICS[name]
    options.allow_only(name, [*classic.defaults, "from"])
    values = {key: _value(options, key, classic) for key in classic.defaults}
    game = ClassicGame(name, values, None)
    if "from" in options:
        return game.starting_at(_read_start(game.puzzle, options.text("from")))
    return game


def _value(options: Options, key: str, classic: Classic) -> object:
    if key not in options:
        return classic.defaults[key]
    if key == "island":
        return options.choice(key, ("none", "optional", "required"))
    if key == "times":
        times = options.text(key).split("+")
        if len(times) > MAX_KINDS:
            raise GameError(f"times lists at most {MAX_KINDS} walkers")
        return tuple(sorted(whole_number("each time", time, 1, MAX_NUMBER) for time in times))
    most = classic.largest_n if key == "n" else MAX_NUMBER
    return whole_number(key, options.text(key), 1, most)


def _spell(value: object) -> str:
    return "+".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _in_words(key: str, value: str, n_counts: str) -> str:
    """An option as a title says it."""
    if key == "n":
        return counted(int(value), n_counts)
    if key == "island":
        return "with an island" if value == "optional" else "by way of an island"
    return f"times {value.replace('+', ', ')}" if key == "times" else f"{value} at once"


def _spell_start(puzzle: Puzzle, start: State) -> str:
    """Who is away from the near bank, as in `wife1@island/wife2+boat@far`."""
    away = zip(puzzle.places[1:], start[1:], strict=True)
    return "/".join(f"{spell_party(puzzle.kinds, row)}@{name}" for name, row in away if any(row))


def _read_start(puzzle: Puzzle, text: str) -> State:
    if len(text) > LONGEST_MOVE:
        raise GameError(f"from has at most {LONGEST_MOVE} characters")
    start = [list(counts) for counts in puzzle.start]
    for part in text.split("/"):
        party, _, name = map(str.strip, part.partition("@"))
        if name and name not in puzzle.places:
            fix = suggestion(name, puzzle.places)
            raise GameError(f"from: there is no place {quoted(name)}; {fix}")
        try:
            counts = read_party(party, puzzle.kinds)
        except IllegalMoveError as error:
            raise GameError(f"from: {error}") from None
        for kind, count in enumerate(counts):
            if count > start[0][kind]:
                raise GameError(f"from: there is only {puzzle.start[0][kind]} {puzzle.kinds[kind]}")
            start[0][kind] -= count
            start[puzzle.places.index(name or FAR)][kind] += count
    return tuple(map(tuple, start))
