"""Games drawn from the whole grammar, out to its limits, and positions from play in them.

Everything follows from the `random.Random` that is passed in. `game.name` and `game.definition`
load the same game again, and `position.moves` reach the same position.
"""

from itertools import combinations, product
from random import Random

from harary_engine import GameError, load_game
from harary_engine.games.board import limits as board_limits
from harary_engine.games.board.grids import GRIDS
from harary_engine.games.board.shapes import ANIMALS, format_shape
from harary_engine.games.hanoi.pegs import GRAPH_RULES, LEAST_PEGS, MAX_DISKS, MAX_PEGS, PEG_NAMES
from harary_engine.games.river import limits as river_limits
from harary_engine.games.river.naming import CLASSICS

PLAYABLE = ("board", "hanoi", "river")
FAMILIES = (*PLAYABLE, "plane")


def draw_game(chance, families=PLAYABLE):
    """A game that loads."""
    family = chance.choice(families)
    while True:
        try:
            return load_game(*draw_request(chance, family))
        except GameError:
            continue


def draw_request(chance, family):
    """The arguments of `load_game`. Each option is in range, but together they may be refused."""
    if family == "river" and chance.random() < 0.5:
        return "river", _definition(chance)
    draw = {"board": _board, "plane": _plane, "hanoi": _hanoi, "river": _classic}[family]
    name, options = draw(chance)
    listed = ",".join(f"{key}={value}" for key, value in options.items())
    return f"{name}:{listed}" if listed else name, None


def draw_position(chance, game, most_moves=60):
    """After some random moves. It is unfinished, unless the game is over at its start."""
    position = game.start()
    for _ in range(_number(chance, 0, most_moves)):
        moves = position.legal_moves
        if not moves or (after := position.play(chance.choice(moves))).outcome:
            break
        position = after
    return position


def _number(chance, least, most):
    """Often one of the limits, and otherwise as likely to have any number of digits."""
    roll = chance.random()
    if roll < 0.35:
        return least if roll < 0.15 else most
    return min(least - 1 + int((most - least + 2) ** chance.random()), most)


def _some(chance, **options):
    return {key: value for key, value in options.items() if chance.random() < 0.5}


def _shape(chance):
    size = _number(chance, 1, board_limits.MAX_SET_SIZE)
    width = _number(chance, 1, board_limits.MAX_SIDE)
    height = _number(chance, -(-size // width), board_limits.MAX_SIDE)
    return format_shape(chance.sample(list(product(range(width), range(height))), size))


def _plane(chance):
    options = _some(
        chance,
        grid=chance.choice(list(GRIDS)),
        handicap=_number(chance, 0, board_limits.MAX_HANDICAP),
        p=_number(chance, 1, board_limits.MAX_STONES_A_TURN),
        q=_number(chance, 1, board_limits.MAX_STONES_A_TURN),
    )
    name = chance.choice(("mnk", "gomoku", "tictactoe", "animal", "animal", "named", "named"))
    if name == "animal":
        count = _number(chance, 1, board_limits.MAX_SHAPES)
        options["shape"] = "+".join(_shape(chance) for _ in range(count))
    elif name == "named":
        name = "+".join(chance.sample(list(ANIMALS), _number(chance, 1, len(ANIMALS))))
    else:
        options |= _some(chance, k=_number(chance, 1, board_limits.MAX_SET_SIZE))
    return name, options | {"board": "plane"}


def _board(chance):
    name, options = _plane(chance)
    width, height = (board_limits.MAX_SIDE + 1 - _number(chance, 1, 26) for _ in range(2))
    options["board"] = f"{width}x{chance.choice((width, height))}"
    if chance.random() < 0.2:
        del options["board"]
    return name, options | _some(chance, rules="weak", wrap="torus")


def _hanoi(chance):
    pegs, disks = _number(chance, LEAST_PEGS, MAX_PEGS), _number(chance, 1, MAX_DISKS)
    ends = {
        end: "".join(chance.choices(PEG_NAMES[:pegs], k=chance.choice((1, disks))))
        for end in ("from", "to")
    }
    options = _some(chance, graph=chance.choice(list(GRAPH_RULES)))
    return "hanoi", {"pegs": pegs, "disks": disks, **ends, **options}


def _classic(chance):
    name = chance.choice(list(CLASSICS))
    walkers = _number(chance, 1, river_limits.MAX_KINDS)
    options = {
        "n": _number(chance, 1, CLASSICS[name].largest_n),
        "boat": _number(chance, 1, chance.choice((4, 400, river_limits.MAX_NUMBER))),
        "island": chance.choice(("none", "optional", "required")),
        "times": "+".join(str(_amount(chance)) for _ in range(walkers)),
    }
    options = {key: options[key] for key in CLASSICS[name].defaults}
    if chance.random() < 0.2:
        options["from"] = "boat@far"
    return name, options


def _amount(chance):
    return _number(chance, 1, chance.choice((5, river_limits.MAX_NUMBER)))


def _definition(chance):
    kinds = [f"p{number}" for number in range(_number(chance, 1, river_limits.MAX_KINDS))]
    islands = [f"isle{number}" for number in range(_number(chance, 0, river_limits.MAX_ISLANDS))]
    places = ["near", *islands, "far"]
    groups = {
        f"g{number}": chance.sample(kinds, _number(chance, 1, len(kinds)))
        for number in range(_number(chance, 0, river_limits.MAX_GROUPS))
    }
    boat = {"seats": _number(chance, 1, chance.choice((2, 200)))} | _some(
        chance, rowers=chance.sample(kinds, _number(chance, 1, len(kinds))), goal="far"
    )
    pieces = {
        kind: {"weight": _amount(chance)}
        | _some(
            chance,
            count=_amount(chance),
            time=_amount(chance),
            start=chance.choice(places),
            goal=chance.choice([*places, "anywhere"]),
        )
        for kind in kinds
    }
    if chance.random() < 0.3:
        boat["weight"] = _amount(chance)
    routes = [list(pair) for pair in combinations(places, 2)]
    definition = {"islands": islands, "boat": boat, "pieces": pieces, "groups": groups}
    definition |= _some(
        chance,
        routes=chance.sample(routes, _number(chance, 1, len(routes))),
        minimize=chance.choice(("crossings", "time")),
    )
    return definition | {"forbid": _rules(chance, pieces, groups, places)}


def _rules(chance, pieces, groups, places):
    """Each forbids something only where two pieces meet, so that the start is seldom unsafe."""
    rules, names = [], [*pieces, *chance.sample(list(groups), min(len(groups), 3))]
    for _ in range(_number(chance, 0, river_limits.MAX_RULES)):
        one, other = chance.choices(list(pieces), k=2)
        is_apart = pieces[one].get("start", "near") != pieces[other].get("start", "near")
        meeting = f"{one} {'and' if is_apart else 'without'} {other}"
        condition = _condition(chance, names, places, _number(chance, 0, 2))
        where = _some(chance, where=[chance.choice(["land", *places])])
        rules.append({"when": f"{meeting} and ({condition})", **where})
        if sum(len(rule["when"]) for rule in rules) > river_limits.MAX_CONDITION_TEXT:
            return rules[:-1]
    return rules


def _condition(chance, names, places, depth):
    if depth:
        left, right = (_condition(chance, names, places, depth - 1) for _ in range(2))
        return f"({left}) {chance.choice(('and', 'or', 'without', 'or not'))} ({right})"
    one, other = chance.choices(names, k=2)
    place = chance.choice(("", "", f" at {chance.choice(places)}"))
    factor = _number(chance, 1, river_limits.MAX_FACTOR)
    relation = chance.choice(("<", "<=", "=", "!=", ">=", ">"))
    return f"{factor}*{one}{chance.choice('+-')}{other}{place}{relation}{_number(chance, 0, 9)}"


def extreme_requests():
    """By a short name, the arguments of `load_game` for the costliest games that are known."""
    chance = Random(0)

    def shapes(count, size, side):
        cells = list(product(range(side), repeat=2))
        return "+".join(format_shape(chance.sample(cells, size)) for _ in range(count))

    def scattered(pegs, graph):
        start, goal = ("".join(chance.choices(PEG_NAMES[:pegs], k=MAX_DISKS)) for _ in range(2))
        return f"hanoi:pegs={pegs},graph={graph},from={start},to={goal}"

    names = {
        "long turns": "gomoku:k=9,p=8",
        "torus, long turns": "mnk:board=26x26,k=16,p=15,q=15,wrap=torus",
        "torus, full": f"animal:shape={shapes(1, 16, 7)},board=26x26,wrap=torus",
        "torus, hexagons": f"animal:shape={shapes(1, 12, 5)},board=26x26,wrap=torus,grid=hex",
        "torus, easy": "el+tic:board=26x26,wrap=torus",
        "small and dense": f"animal:shape={shapes(23, 8, 4)},board=8x8,wrap=torus",
        "small, dense, long turns": f"animal:shape={shapes(23, 8, 4)},board=8x8,wrap=torus,p=5",
        "plane, wide": f"animal:shape={shapes(4, 16, 24)},board=plane,grid=hex",
        "plane, many": f"animal:shape={shapes(40, 16, 5)},board=plane,grid=hex",
        "plane, cards": f"animal:shape={shapes(6, 16, 5)},board=plane,handicap=16",
        "plane, boards": f"animal:shape={shapes(3, 7, 4)},board=plane,p=2",
        "snaky": "snaky:board=plane",
        "tall tower": f"hanoi:pegs={MAX_PEGS},disks={MAX_DISKS}",
        "long listing": "hanoi:disks=16",
        "twenty disks": "hanoi:pegs=4,from=ABCDDCBAACBDDBCAABDC,to=DCABBADCCDABABCDDCBA",
        **{
            f"scattered, {pegs} {graph} pegs": scattered(pegs, graph)
            for pegs in (3, 4, MAX_PEGS)
            for graph in GRAPH_RULES
        },
        "many moves": "missionaries:n=1000,boat=198",
        "many couples": "jealous-husbands:n=50,boat=2,island=optional",
        "long crossing": f"soldiers:n={river_limits.MAX_NUMBER}",
    }
    return {label: (name, None) for label, name in names.items()} | {
        "river at its limits": ("river", _largest_definition(chance))
    }


def _largest_definition(chance):
    """Every limit is nearly reached, and no rule ever applies, so that all the moves are legal."""
    kinds = [f"p{number}" for number in range(river_limits.MAX_KINDS - 2)]
    groups = {letter: chance.sample(kinds, 2) for letter in "abcdefghij"}
    rules = [
        " or ".join(
            f"{chance.choice(list(groups))}+{chance.randrange(2, 9)}*{chance.choice(kinds)}<0"
            for _ in range(4)
        )
        for _ in range(river_limits.MAX_RULES)
    ]
    return {
        "islands": ["x", "y", "z"],
        "boat": {"seats": 2},
        "pieces": dict.fromkeys(kinds, river_limits.MAX_NUMBER),
        "groups": groups,
        "forbid": [{"when": rule} for rule in rules],
    }
