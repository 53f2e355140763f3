import pytest

from harary_protocol.errors import ProtocolError
from harary_protocol.server.roster import RosterTable


def read_roster(text):
    return [student.name for student in RosterTable(text).read()]


@pytest.mark.parametrize(
    "text",
    [
        "Ada L\n山田\n",
        "\ufeffName\r\nAda L\r\n\r\n山田",
        "Ada L,,\r山田,,\r,,\r",
        'id,"Full name",mail\n1," Ada  L ",a@b\n2,山田,\n',
        "Nr;NAME\n1;Ada L\n2;山田\n;\n",
        "学籍番号\t氏名\n1\tAda\u00a0L\n2\t山田\n",
        "Class 3B,\n,\nid,name\n1,Ada L\n2,山田\n",
        "Student,Name\n1,Ada L\n2,山田\n",
        "Surname,First name\nL,Ada\n山田,\n",
        "Students\nAda L\n山田\n",
        "Ada L\r\r\n山田\r\r\n",
        "sep=,\nAda L\n山田\n",
        "sep=;\nid;name\n1;Ada L\n2;山田\n",
    ],
)
def test_a_roster_is_read_as_spreadsheets_save_it(text):
    assert read_roster(text) == ["Ada L", "山田"]


def test_names_that_all_have_numbers_need_no_heading():
    assert read_roster("s01\ns02\n") == ["s01", "s02"]


def test_a_quoted_comma_is_part_of_a_name():
    assert read_roster('"Lovelace, Ada"\nBob\n') == ["Lovelace, Ada", "Bob"]


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("1,Ada\n2,Bob\n", "line 1 .* heading name"),
        ("1;Ada\n2;Bob\n", "line 1 .* heading name"),
        ("Puzzle club\n\nAda\nBob\n", "line 1 .* 'Puzzle club' a title"),
        ("2年3組\n山田\n佐藤\n", "line 1 .* a title"),
        ("# Exported\n# by me\nAda\nBob\n", "line 1 .* a title"),
        ("name\nAda\n---\n", "line 3 .* no letter"),
        ("name\nLovelace, Ada\n", "line 2 .* more cells"),
        ("name\nAda\nBob\nADA\n", "line 4 .* line 2"),
        ("id,name\n1,Ada\n2,\n", "line 3 .* 1 to 40"),
        ('name\n"Ada\nBob\n', "quotation mark"),
        ("name\nEngine\n", "belongs to the engine"),
        ("name\n", "no names"),
        ("山田".encode("shift_jis").decode(errors="replace"), "CSV UTF-8"),
    ],
)
def test_a_doubtful_roster_is_refused_with_its_line(text, phrase):
    with pytest.raises(ProtocolError, match=phrase):
        read_roster(text)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Student,ID,Quiz\n    Points Possible,,10\nKim,1,9\n", "line 2 .*'Points Possible'"),
        ("Name;Vorname\nKoch;Anna\nBerg;Jonas\n", "'Name' and 'Vorname' .* --name-column"),
        ("id\n2024001\n2024002\n", "'id' a title"),
        ("Nom;Prénom\nRoy;Léa\n", "'Nom' and 'Prénom'"),
        ("Name,First name\nKoch,Anna\n", "part of the name"),
        ("id,name\n1,Ada\n,Ada\n", "line 3 .* give each a number"),
    ],
)
def test_a_table_whose_meaning_is_not_plain_is_refused(text, phrase):
    with pytest.raises(ProtocolError, match=phrase):
        read_roster(text)


def students(text, names=(), number=None):
    return [(s.name, s.number) for s in RosterTable(text).read_columns(names, number)]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("name,username,Class name\nAda,Ada1,Blue\nBob,Bob2,Red\n", [None, None]),
        ("ID,Name\n007,Ada\n,Bob\n", ["007", None]),
        ("ID,Name\n17.0,Ada\n,Bob\n", ["17", None]),
        ("name,Preferred name,School name\nAda,Addy,Eton\nBob,Bobby,Eton\n", [None, None]),
        ("Number,Name\n1,Ada\n1,Bob\n", [None, None]),
        ("id,name\n2.02E+11,Ada\n2.03E+11,Bob\n", [None, None]),
    ],
)
def test_other_columns_do_not_keep_a_plain_roster_from_loading(text, numbers):
    assert students(text) == list(zip(["Ada", "Bob"], numbers, strict=True))


def test_columns_are_chosen_by_their_headings():
    text = "Klasse 3b\nMatrikel;Name;Vorname\n17;Koch;Anna\n17;Berg;Jonas\n"
    assert students(text, ["vorname", "Name"]) == [("Anna Koch", None), ("Jonas Berg", None)]
    assert students("Elev\tKod\nOla, Ek\t5\n", ["Elev"], "Kod") == [("Ola, Ek", "5")]
    for names, number, phrase in (
        (["Vornmae"], None, "no column is headed 'Vornmae'; did you mean Vorname"),
        (["Vorname"], "Matrikel", "line 4 .* number '17' is on line 3"),
    ):
        with pytest.raises(ProtocolError, match=phrase):
            students(text, names, number)
