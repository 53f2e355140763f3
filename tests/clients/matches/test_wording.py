from harary_clients.matches.wording import printable


def test_text_cannot_drive_the_terminal_or_turn_a_line_around():
    assert printable("a\x1b[2J\r\u202eb\udcff") == "a?[2J??b?".replace("?", "\ufffd")


def test_any_script_is_left_as_it_is():
    text = "山田\u3000花子\n\u0645\u06cc\u200c\u062e 👩\u200d🔬"
    assert printable(text) == text
