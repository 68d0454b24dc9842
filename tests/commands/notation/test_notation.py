import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandlog import CheckFailed, InputError, SandlogError
from sandlog.commands.engine.script import run_script
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.notation.source import decoded
from sandlog.commands.rules.value_types import quoted
from support import Table, play
from support.duels import DUEL

CLEAN = """fight "Café “Noir” #1" rules=dying-sun dice=table
join Zoë side=left hp=9 at=-1,2 name="Zoë \\"Z\\" \\\\ Brave"
join N'kala,Ωμέγα side=right hp=9
equip Zoë épée size=medium material=iron
attack Zoë N'kala with=épée mod=-1 roll=6,5  # a comment
attack Ωμέγα Zoë mod=+2 roll=9
"""


def lines_of(data):
    return [entry["line"] for entry in Table(run_script(decoded("file", data)).engine).log()]


def on_attacks(change):
    return "\n".join(change(x) if x.startswith("attack") else x for x in CLEAN.split("\n")).encode()


@pytest.mark.parametrize(
    "data",
    [
        on_attacks(str.upper),
        on_attacks(str.lower),
        on_attacks(lambda line: line.replace("'", "’")),
        unicodedata.normalize("NFD", CLEAN).encode(),
        CLEAN.replace("=-1", "=−1").replace("+2", "2").encode(),
        CLEAN.replace("=-1", "=–1").encode(),
        CLEAN.replace("=", " = ").replace(",", ", ").encode(),
        CLEAN.replace(' "Café', " “Café").replace('#1"', "#1”").encode(),
        CLEAN.replace(" ", "\t").encode(),
        CLEAN.replace(" ", "\u00a0").encode(),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.rstrip().encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    ],
    ids=range(16),
)
def test_typed_as_people_type_means_the_same(data):
    assert lines_of(data) == lines_of(CLEAN.encode())


def test_windows_1252_is_read_with_a_warning():
    text = CLEAN.replace("Ωμέγα", "Omega")
    assert lines_of(text.encode("cp1252")) == lines_of(text.encode())
    assert "Windows-1252" in decoded("file", text.encode("cp1252")).warning


def test_quotes_keep_their_text():
    state = play(CLEAN).state()
    assert state["title"] == "Café “Noir” #1"
    assert state["combatants"]["Zoë"]["name"] == 'Zoë "Z" \\ Brave'


@pytest.mark.parametrize(
    ("line", "message", "hint"),
    [
        ("atack Ana Bo", "not a verb", "attack"),
        ("attack Ana", "needs its TARGET", "attack WHO TARGET"),
        ("attack Ana Bo wiht=axe", "takes no wiht=", "with="),
        ("attack Ana Bo total=9", "takes no total=", "attack WHO"),
        ("attack Ana Bo mod=1 MOD=2", "given twice", "Keep"),
        ("attack Ana Bo charge charge", "given twice", "Keep"),
        ("attack Ana Bo chrage", "left over", "charge"),
        ("attack Ana Bo mod=high:two", "not a number", "digits"),
        ("attack Ana Bo mod=1.5", "not a whole number", "2"),
        ("attack Ana Bo mod=100001", "100,000", "limit"),
        ("attack Ana Bo mod=", "has no value", "mod=VALUE"),
        ("attack Ana Bo roll=4,", "ends with a comma", "comma"),
        ("attack Ana Bo label=12", "digits", "n12"),
        ("equip Ana pike size=larg", "not one of", "large"),
        ("equip Ana pike", "needs size=", "size=tiny"),
        ("join Clock side=a hp=1", "cannot be", "name="),
        ("join A.B side=a hp=1", "no space, dot", "A-B"),
        ('join "A B" side=a hp=1', "no space, dot", "A-B"),
        ("join Cy side=a", "needs hp=", "hp=N"),
        ("join Cy side=a hp=1 at=1,2,3", "too many", "X,Y"),
        ("wound-row 7,1 toe", "no row", "3,5"),
        ('set Ana ruling="Why"', "nothing to change", "FIELD=VALUE"),
        ('note "open', "never closed", "Close it"),
        ('note "a\x1b[2Jb"', "U+001B", "Remove"),
        ('note "a\ud800"', "surrogate", "Remove"),
        (f'note "{"x" * 10_000}"', "10,000 characters", "limit"),
        ("undo 0", "too small", "1 or more"),
        ('fight "Again" rules=dying-sun', "open already", "first"),
        ("expect Ana.hpp=1", "no Ana.hpp", "hp"),
        ("expect Nobody.hp=none", "no Nobody.hp", ""),
        ("expect last.bogus=none", "no last.bogus", ""),
        ("expect Ana.hp.more=none", "no Ana.hp.more", "ends"),
        ("expect Ana=none", "not one value", "Ana."),
        ("expect", "only PATH=VALUE", "expect"),
        ("reject rech attack Ana Ana", "no rule rech", "reach"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_anything_else_is_refused_with_its_place_and_a_hint(line, message, hint):
    with pytest.raises(InputError) as caught:
        play(DUEL + line)
    assert str(caught.value).startswith("script:7: ")
    assert message in caught.value.message and hint in caught.value.hint


@pytest.mark.parametrize(
    "line",
    [
        "expect Ana.hp=19",
        "expect Ana.hp=none",
        "expect Ana.at=2,1",
        "expect Ana.at=1",
        "expect Ana.conditions=prone",
        "expect Ana.conditions=prone,prone,bleeding",
        "expect Ana.weapons.pike=ready",
        "expect Ana.weapons.axe=none",
        "expect ended=yes",
        "expect waiting=Ana",
        "reject acted dodge Ana",
        "reject acted attack Ana Ana",
    ],
)
def test_an_assertion_can_fail(line):
    with pytest.raises(CheckFailed):
        play(f'{DUEL}set Ana at=1,2 conditions=prone,bleeding ruling="Test"\n{line}')


def test_assertions_are_lenient_in_spelling_and_store_nothing():
    table = play(f"{DUEL}next movement")
    fingerprint = table.engine.fingerprint
    table.play("EXPECT ana.HALF_MOVES=+2 Ana.weapons.pike=none Ended=No\nreject PHASE dodge Ana")
    assert table.engine.fingerprint == fingerprint


def test_the_limit_on_combatants():
    table = play(f"{DUEL}join {','.join(f'c{n}' for n in range(498))} like=Bo")
    with pytest.raises(InputError, match="500 combatants"):
        table.do("join More like=Bo")


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Zs"])))
def test_any_text_survives_quoting(text):
    text = unicodedata.normalize("NFC", f"x{text}")
    assert [token.value for token in tokens(f"note {quoted(text)}")] == ["note", text]


WORDS = 'attack join set roll note expect reject Ana Bo hp= at= like= roll= "x" “ " \\ , = # . - 7'


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=8),
    st.sampled_from([" ", ""]),
)
def test_any_line_is_played_or_refused_with_a_hint(words, gap):
    try:
        play(DUEL + " ".join(words[:3]) + " " + gap.join(words[3:]))
    except SandlogError as error:
        assert error.hint and error.place
