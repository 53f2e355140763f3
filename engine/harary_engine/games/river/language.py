"""Reading a condition, such as `fox and goose without farmer` or `cannibal > missionary > 0`.

    either     = both ("or" both)*
    both       = negation (("and" | "with" | "without") negation)*
    negation   = "not" negation | comparison
    comparison = sum (("<" | "<=" | "=" | "!=" | ">=" | ">") sum)*
    sum        = product (("+" | "-") product)*
    product    = placed ("*" placed)*
    placed     = (number | name | "(" either ")") ["at" place]

A name is a head count. Where a count stands for a truth, it means "more than none".
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from harary_engine.errors import GameError, quoted, suggestion
from harary_engine.games.names import fold, whole_number
from harary_engine.games.river.conditions import (
    HERE,
    AtLeast,
    Condition,
    Term,
    all_of,
    any_of,
    merged,
    moved,
    scaled,
)
from harary_engine.games.river.limits import (
    LONGEST_CONDITION,
    MAX_FACTOR,
    MAX_KINDS,
    MAX_NESTING,
    MAX_NUMBER,
    MAX_TERMS,
)

KEYWORDS = ("and", "or", "not", "with", "without", "at")
_COMPARISONS = ("<", "<=", "=", "==", "!=", ">=", ">")
_TOKEN = re.compile(r"[<>=!]=|[-+*()<>=!]|[^-+*()<>=!\s]+")
_END = ""
_LARGEST_CONSTANT = MAX_NUMBER * MAX_KINDS * MAX_FACTOR


@dataclass(frozen=True)
class _Sum:
    terms: tuple[Term, ...]
    constant: int = 0

    def __post_init__(self) -> None:
        if any(abs(term.factor) > MAX_FACTOR for term in self.terms):
            raise GameError(f"a count can be multiplied by at most {MAX_FACTOR}")
        if abs(self.constant) > _LARGEST_CONSTANT:
            raise GameError(f"numbers run up to {_LARGEST_CONSTANT}")

    def times(self, factor: int) -> "_Sum":
        return _Sum(scaled(self.terms, factor), self.constant * factor)

    def plus(self, other: "_Sum") -> "_Sum":
        return _Sum(merged(self.terms + other.terms), self.constant + other.constant)

    def located(self, place: int) -> "_Sum":
        return _Sum(moved(self.terms, place), self.constant)


def parse_condition(
    text: str, names: Mapping[str, Sequence[int]], places: Sequence[str]
) -> Condition:
    """`names` gives the kinds of piece that each name counts."""
    if len(text) > LONGEST_CONDITION:
        raise GameError(f"a condition has at most {LONGEST_CONDITION} characters")
    parser = _Parser(text, names, places)
    condition = _truth(parser.either())
    parser.expect(_END, "and, or, without or a comparison")
    return condition


class _Parser:
    def __init__(
        self, text: str, names: Mapping[str, Sequence[int]], places: Sequence[str]
    ) -> None:
        self.names, self.places = names, places
        self.waiting = [_END, *reversed(_TOKEN.findall(fold(text)))]
        self.last = _END
        self.depth = self.term_count = 0

    def take(self, *tokens: str) -> str | None:
        """The next token, if it is one of `tokens`."""
        return self.advance() if self.waiting[-1] in tokens else None

    def advance(self) -> str:
        self.last = self.waiting.pop()
        return self.last

    def expect(self, token: str, wanted: str) -> None:
        if self.take(token) is None:
            raise self.unexpected(wanted)

    def unexpected(self, wanted: str) -> GameError:
        where = f"after {quoted(self.last)}" if self.last else "at the start"
        found = quoted(self.waiting[-1]) if self.waiting[-1] else "nothing"
        return GameError(f"expected {wanted} {where}, but found {found}")

    def nested(self, rule: Callable[[], _Sum | Condition]) -> _Sum | Condition:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise GameError(f"a condition nests at most {MAX_NESTING} deep")
        value = rule()
        self.depth -= 1
        return value

    def either(self) -> _Sum | Condition:
        parts = [self.both()]
        while self.take("or"):
            parts.append(self.both())
        return parts[0] if len(parts) == 1 else any_of(map(_truth, parts))

    def both(self) -> _Sum | Condition:
        parts = [self.negation()]
        while word := self.take("and", "with", "without"):
            part = _truth(self.negation())
            parts.append(part.negated() if word == "without" else part)
        return parts[0] if len(parts) == 1 else all_of(map(_truth, parts))

    def negation(self) -> _Sum | Condition:
        if self.take("not"):
            return _truth(self.nested(self.negation)).negated()
        return self.comparison()

    def comparison(self) -> _Sum | Condition:
        left, parts = self.sum(), []
        while sign := self.take(*_COMPARISONS):
            right = self.sum()
            parts.append(_compared(_count(left, sign), sign, _count(right, sign)))
            left = right
        return all_of(parts) if parts else left

    def sum(self) -> _Sum | Condition:
        value = self.product()
        while sign := self.take("+", "-"):
            other = _count(self.product(), sign)
            value = _count(value, sign).plus(other if sign == "+" else other.times(-1))
        return value

    def product(self) -> _Sum | Condition:
        value = self.placed()
        while self.take("*"):
            left, right = _count(value, "*"), _count(self.placed(), "*")
            if left.terms and right.terms:
                raise GameError("one side of * must be a number, as in 2*boy")
            value = left.times(right.constant) if left.terms else right.times(left.constant)
        return value

    def placed(self) -> _Sum | Condition:
        if self.take("("):
            value = self.nested(self.either)
            self.expect(")", "a closing bracket")
        else:
            value = self.word()
        if not self.take("at"):
            return value
        if place := self.take(*self.places):
            return value.located(self.places.index(place))
        raise self.unexpected(f"a place ({', '.join(self.places)})")

    def word(self) -> _Sum:
        word = self.waiting[-1]
        if word.isdigit():
            return _Sum((), whole_number("a number", self.advance(), 0, _LARGEST_CONSTANT))
        if not word.isidentifier() or word in KEYWORDS:
            raise self.unexpected("a piece or a number")
        if word not in self.names:
            raise GameError(f"there is no piece {quoted(word)}; {suggestion(word, self.names)}")
        self.term_count += len(self.names[word])
        if self.term_count > MAX_TERMS:
            raise GameError(f"conditions name at most {MAX_TERMS} pieces, those in groups included")
        return _Sum(tuple(Term(HERE, kind, 1) for kind in self.names[self.advance()]))


def _truth(value: _Sum | Condition) -> Condition:
    return AtLeast(value.terms, 1 - value.constant) if isinstance(value, _Sum) else value


def _count(value: _Sum | Condition, sign: str) -> _Sum:
    if not isinstance(value, _Sum):
        raise GameError(f"{sign} needs a count on each side, not a condition")
    return value


def _compared(left: _Sum, sign: str, right: _Sum) -> Condition:
    excess = left.plus(right.times(-1))
    at_least, more = AtLeast(excess.terms, -excess.constant), _truth(excess)
    if sign in (">=", "<"):
        return at_least if sign == ">=" else at_least.negated()
    if sign in (">", "<="):
        return more if sign == ">" else more.negated()
    equal = all_of([at_least, more.negated()])
    return equal.negated() if sign == "!=" else equal
