"""The four formats as stages of fixtures. Each stage is drawn once the one before is played."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count, product

from harary_clients.tournament.pairing import Pair, all_pairs, fold, knockout_pairs, swiss_pairs
from harary_clients.tournament.scoreboard import Meeting, Scoreboard
from harary_clients.tournament.settings import Settings
from harary_protocol.records.record import Fixture

Draw = list[list[str]]
"""A round's pairs of entrants; one who stands alone has a bye."""

PLAYOFF_PAIRS = 2


class Schedule:
    """To resume, it keeps the pairings of earlier runs and leaves out what the scoreboard has."""

    def __init__(
        self,
        settings: Settings,
        seeded: Sequence[str],
        scoreboard: Scoreboard,
        draws: list[Draw],
        save_draws: Callable[[], None],
    ) -> None:
        """`draws` has the rounds drawn in earlier runs, and is kept up to date."""
        self.format = settings.format
        self.meetings: dict[Meeting, int] = {}
        """Those that count, each with the number of games that are due in it."""
        self.byes: Counter[str] = Counter()
        self.rounds_won: Counter[str] = Counter()
        """In a knockout, with byes."""
        self._seeded, self._scoreboard = seeded, scoreboard
        self._draws, self._save_draws = draws, save_draws
        self._games, self._events = settings.games_a_pair, len(settings.game_names)
        self._rounds = settings.rounds or len(draws) or math.ceil(math.log2(len(seeded)))
        self._meetings_to_come = 0

    @property
    def bye_points(self) -> int:
        """A Swiss bye counts as a meeting won outright."""
        return self._games * self._events if self.format == "swiss" else 0

    @property
    def games_planned(self) -> int:
        drawn = sum(max(meeting.games, due) for meeting, due in self.meetings.items())
        return drawn + self._meetings_to_come * self._games * self._events

    @property
    def games_waiting(self) -> int:
        """Those of the current stage that are not finished."""
        return sum(max(0, due - meeting.games) for meeting, due in self.meetings.items())

    def stages(self) -> Iterator[Iterator[Fixture]]:
        if self.format == "swiss":
            yield from self._swiss()
        elif self.format == "knockout":
            yield from self._knockout()
        else:
            first, *others = self._seeded
            gauntlet = [(first, other) for other in others]
            pairs = gauntlet if self.format == "gauntlet" else all_pairs(self._seeded)
            yield self._stage(0, pairs, self._games)

    def _swiss(self) -> Iterator[Iterator[Fixture]]:
        # Empty draws hold the rounds' places, so that a latecomer does not change their number.
        self._draws.extend([] for _ in range(len(self._draws), self._rounds))
        points = dict.fromkeys(self._seeded, 0.0)
        extra_firsts: Counter[str] = Counter()
        for number in range(1, self._rounds + 1):
            pairs, free = self._kept(number, self._seeded)
            free.sort(key=lambda entrant: -points[entrant])
            byes = self._take_swiss_bye(number, free) if len(free) % 2 else []
            met = {frozenset(meeting.entrants) for meeting in self.meetings}
            drawn_later = {frozenset(pair) for draw in self._draws[number:] for pair in draw}
            for high, low in swiss_pairs(free, met | drawn_later):
                # Between equals, the higher and the lower take turns from round to round.
                seats = (high, low) if number % 2 else (low, high)
                first, second = sorted(seats, key=lambda entrant: extra_firsts[entrant])
                pairs.append((first, second))
            extra_firsts.update(first for first, _ in pairs)
            extra_firsts.subtract(second for _, second in pairs)
            self._record_draw(number, pairs, byes)
            self._meetings_to_come = (self._rounds - number) * (len(self._seeded) // 2)
            yield self._stage(number, pairs, self._games)
            for entrant in byes:
                points[entrant] += self.bye_points
            for pair in pairs:
                for entrant in pair:
                    points[entrant] += self._scoreboard.meeting(number, pair).points(entrant)

    def _take_swiss_bye(self, number: int, ranked: list[str]) -> list[str]:
        """Remove whoever had the round's bye before, or else the lowest with the fewest byes."""
        earlier = self._earlier_draw(number)
        odd_one = min(reversed(ranked), key=lambda one: ([one] not in earlier, self.byes[one]))
        ranked.remove(odd_one)
        # A latecomer gets no points for a round that it missed.
        is_late = bool(earlier) and not any(odd_one in pair for pair in earlier)
        return [] if is_late else [odd_one]

    def _earlier_draw(self, number: int) -> Draw:
        return self._draws[number - 1] if number <= len(self._draws) else []

    def _knockout(self) -> Iterator[Iterator[Fixture]]:
        left = list(self._seeded)
        for number in count(1):
            pairs, free = self._kept(number, left)
            if earlier := self._earlier_draw(number):
                pairs += fold([entrant for entrant in free if [entrant] not in earlier])
            else:
                pairs = knockout_pairs(left)
            paired = {entrant for pair in pairs for entrant in pair}
            byes = [entrant for entrant in left if entrant not in paired]
            self._record_draw(number, pairs, byes)
            # Later byes come only of late entries and withdrawals, and earn nothing.
            self.rounds_won.update(byes if number == 1 else [])
            self._meetings_to_come = len(left) - 1 - len(pairs)
            yield self._stage(number, pairs, self._games)
            for games in range(self._games, self._games + 2 * PLAYOFF_PAIRS, 2):
                level = [pair for pair in pairs if self._goes_past(number, pair, games)]
                yield self._stage(number, level, games + 2)
            for pair in pairs:
                better, worse = sorted(pair, key=self._seeded.index)
                winner = better if self._lead(number, (better, worse)) >= 0 else worse
                self.rounds_won[winner] = number
                # It takes the higher of the two places, so that the bracket stays as drawn.
                high, low = sorted(map(left.index, pair))
                left[high] = winner
                del left[low]
            if len(left) == 1:
                return

    def _goes_past(self, number: int, pair: Pair, games: int) -> bool:
        """Whether it is level after `games`, or an earlier run began the playoff after them."""
        has_begun = self._scoreboard.meeting(number, pair).games > games * self._events
        return has_begun or self._lead(number, pair) == 0

    def _lead(self, number: int, pair: Pair) -> float:
        meeting = self._scoreboard.meeting(number, pair)
        return meeting.points(pair[0]) - meeting.points(pair[1])

    def _kept(self, number: int, entrants: Sequence[str]) -> tuple[list[Pair], list[str]]:
        """The pairs drawn in an earlier run that can still meet, and the entrants in none."""
        earlier = self._earlier_draw(number)
        pairs = [(pair[0], pair[1]) for pair in earlier if len(set(pair) & set(entrants)) == 2]
        paired = {entrant for pair in pairs for entrant in pair}
        return pairs, [entrant for entrant in entrants if entrant not in paired]

    def _record_draw(self, number: int, pairs: list[Pair], byes: list[str]) -> None:
        self.byes.update(byes)
        self._draws[number - 1 : number] = [[*map(list, pairs), *([bye] for bye in byes)]]
        self._save_draws()

    def _stage(self, number: int, pairs: list[Pair], games: int) -> Iterator[Fixture]:
        for pair in pairs:
            self.meetings[self._scoreboard.meeting(number, pair)] = games * self._events
        return self._fixtures(number, pairs, games)

    def _fixtures(self, number: int, pairs: list[Pair], games: int) -> Iterator[Fixture]:
        for opening in range((games + 1) // 2):
            is_single = 2 * opening + 1 == games
            for event, leg, pair in product(range(self._events), range(2 - is_single), pairs):
                meeting = self._scoreboard.meeting(number, pair)
                legs = [Fixture(number, event, opening, seats) for seats in (pair, pair[::-1])]
                if not any(map(meeting.has, legs if is_single else [legs[leg]])):
                    yield legs[leg]
