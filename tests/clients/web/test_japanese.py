"""Whatever the page can show has its Japanese: a new English sentence without one fails here."""

import re

import pytest
import pytest_asyncio

from harary_clients.graph.formats import TEMPLATES, as_html
from harary_clients.graph.picture import COLOURS
from harary_clients.web.standalone import STATIC
from harary_engine import GameError, IllegalMoveError, load_game
from harary_engine.analysis.graph import state_graph
from harary_engine.games.catalog import example_games
from harary_engine.games.toml_text import parse_toml
from tests.support.browser import serving_the_page, visiting
from tests.support.sentences import server_sentences

pytestmark = pytest.mark.asyncio(loop_scope="module")

# A request with these is malformed, or is answered before the page shows anything.
CODES_NEVER_SHOWN = ("hello_first", "replaced", "cancelled")
BOAT = "[boat]\nseats = 2\n"
PIECES = "[pieces]\nfox = 1\ngoose = 1\nfarmer = 1\n"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def page(browser):
    async with (
        serving_the_page() as server,
        visiting(browser, server.page_url, route="icon.svg", locale="ja-JP") as visitor,
    ):
        yield visitor.page


async def translated(page, sentences, are_parts=False):
    script = """async ([sentences, areParts]) => {
        const { translate } = await import("/js/lang/translate.js");
        return sentences.map((sentence) => translate(sentence, areParts));
    }"""
    return await page.evaluate(script, [list(sentences), are_parts])


def english_words(text):
    return set(re.findall("[a-z]{2,}", re.sub(r"{\w+}", "", text)))


async def test_every_sentence_of_the_page_has_its_japanese(page):
    japanese = await page.evaluate("async () => (await import('/js/lang/ja.js')).JAPANESE")
    scripts = [*STATIC.rglob("*.js"), *TEMPLATES.glob("*.js")]
    source = "".join(script.read_text(encoding="utf-8") for script in scripts)
    markup = "".join(
        (TEMPLATES / name).read_text("utf-8") for name in ("explorer.html", "legend.svg")
    )
    used = {
        *re.findall(r'\bt\(\s*"([^"]+)"', source),
        *re.findall(r'(?:data-words>|aria-label="|y="15">)([^<"{]+)', markup),
        *(colours.meaning for kind, colours in COLOURS.items() if kind != "safe"),
    }
    assert used == set(japanese)
    for english, translation in japanese.items():
        assert set(re.findall(r"{(\w+)", english)) == set(re.findall(r"{(\w+)", translation))


async def test_every_sentence_in_the_servers_source_has_its_japanese(page):
    script = """async () => [
        Object.keys((await import("/js/wording.js")).plainProblems()),
        Object.values((await import("/js/lang/translate.js")).CATALOGUE).join(" "),
    ]"""
    worded_codes, japanese = await page.evaluate(script)
    keywords = english_words(japanese)
    sentences = sorted(set(server_sentences([*worded_codes, *CODES_NEVER_SHOWN])))
    assert len(sentences) > 200
    missing = [
        english
        for english, result in zip(sentences, await translated(page, sentences, True), strict=True)
        if result == english or english_words(result) - keywords
    ]
    assert not missing, "add these to js/lang/ja-errors.js or its like:\n" + "\n".join(missing)


def sentences_of_the_rules():
    variants = ["fatty+skinny:rules=weak,p=2", "hanoi:graph=star,to=ABC", "hanoi:graph=linear"]
    variants += ["bridge:times=1+2+9,boat=3", "missionaries:n=4", "soldiers:n=1", "hanoi:disks=1"]
    games = [*example_games(), *map(load_game, [*variants, "jealous-husbands:island=required"])]
    for game in games:
        yield game.summary
        if game.is_puzzle:
            yield game.title
        yield from (piece["name"] for piece in game.describe().get("pieces", []))
    for name, *moves in [
        ("elly", "a1", "a1"),
        ("hanoi", "AB", "AB"),
        ("hanoi:graph=cyclic", "AC"),
        ("fox-goose-beans", "fox"),
        ("fox-goose-beans", "farmer+fox"),
        ("missionaries", "3*cannibal"),
        ("missionaries", "missionary"),
        ("jealous-husbands", "husband1+wife2"),
        ("family", "father"),
        ("family", "officer"),
        ("soldiers", "soldier+boy"),
        ("soldiers", "2*boy", "soldier"),
    ]:
        with pytest.raises(IllegalMoveError) as refusal:
            load_game(name).position(moves[:-1]).play(moves[-1])
        yield str(refusal.value)


def sentences_of_a_bad_address():
    with pytest.raises(IllegalMoveError) as refusal:
        load_game("elly").position(["z9"])
    yield str(refusal.value)


def sentences_of_graphs():
    puzzles = ["fox-goose-beans", "bridge", "missionaries:n=4", "hanoi:disks=1"]
    for name in [*puzzles, "domino", "domino:board=2x1"]:
        graph = state_graph(load_game(name).start())
        yield from {graph.summary, *(node.note for node in graph.nodes)}


async def test_sentences_that_are_put_together_leave_no_english(page):
    sentences = [*sentences_of_the_rules(), *sentences_of_a_bad_address(), *sentences_of_graphs()]
    results = await translated(page, sentences)
    assert [result for result in results if english_words(result)] == []


def load_file(text):
    return load_game("river", parse_toml(text))


@pytest.mark.parametrize(
    ("text", "japanese"),
    [
        (
            "title = Only a; can row.",
            "1 行目の 'title = Only a; can row.' は TOML として正しくありません。"
            '値を読み取れません。文字列は key = "text" のように引用符で囲んでください。',
        ),
        (f'{BOAT}rowers = ["farmr"]\n{PIECES}', "'farmr' は使えません。farmer ではありませんか"),
        ("[boat]\nsaets = 2", "'saets' というキーはありません。seats ではありませんか"),
        (f'[boat]\nseats = "two"\n{PIECES}', "の整数が必要ですが、文字列 'two' になっています。"),
        (
            f'{BOAT}{PIECES}[[forbid]]\nwhen = "fox and"',
            "'and' のあとにはコマか数が必要ですが、式の終わり があります。",
        ),
        (
            f'{BOAT}{PIECES}[[forbid]]\nwhen = "fox and goose"',
            "ルールに反しています：「キツネ かつ ガチョウ」は禁止されています（手前の岸）",  # noqa: RUF001
        ),
    ],
)
async def test_a_mistake_in_a_puzzle_file(page, text, japanese):
    with pytest.raises(GameError) as refusal:
        load_file(text)
    assert japanese in (await translated(page, [str(refusal.value)]))[0]


async def test_the_whole_aim_of_a_puzzle_file(page):
    game = load_file(
        '[boat]\nweight = 3\nrowers = ["farmer", "fox"]\n'
        "[pieces]\nfarmer = {weight = 2, time = 3}\n"
        'fox = {weight = 1, goal = "near"}\ngoose = {weight = 1}\n'
        '[[forbid]]\nwhen = "fox and goose without farmer"\nwhere = ["far", "boat"]\n'
        '[[forbid]]\nwhen = "goose at far > 1"'
    )
    [aim] = await translated(page, [game.summary])
    assert "「キツネ かつ ガチョウ かつ 農夫がいない」" in aim
    assert not english_words(aim), aim


async def test_a_users_own_words_stay_as_they_are(page):
    own = ["Wolves on the river", "Cats: dogs, or mice. Go (fast)", "it's 'a' or \"b\"", "far away"]
    assert await translated(page, own) == own


async def test_the_graph_page_is_in_japanese(page):
    explorer = await page.context.new_page()
    await explorer.set_content(as_html(state_graph(load_game("fox-goose-beans").start())))
    await explorer.get_by_role("button", name="農夫 + ガチョウ").wait_for()
    shown = await explorer.locator("title, h1, h2, p, button, text").all_text_contents()
    assert [text for text in shown if english_words(text)] == []
