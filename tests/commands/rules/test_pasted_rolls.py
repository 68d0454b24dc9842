"""Lines as dice bots write them."""

import pytest

from sandlog import InputError, SandlogError
from sandlog.cli.prompt.parsing import parse_line
from sandlog.commands.assist.shorthand import expanded
from sandlog.commands.audit.audit import audit
from sandlog.commands.notation.lexer import text_of, tokens
from sandlog.commands.seats.questions import answer_to
from support import play
from support.amending import amend
from support.openings import PIT

LINES = [
    "2d6 (4, 5) + 2 = 11",
    "9 ⟵ [4, 5] 2d6",
    "Roll: [4, 5] = 9",
    "2d6+2: [4, 5]+2 = 11",
    "2d6 {4 5} = 9",
    "(**4**, 5)",
    "`2d6 (4, 5) = 9`",
    "@Kit 🎲 **Result**: 2d6 (4, **5**) + 2 **Total**: 11",
    "@Kit, ` 11 ` ⟵ [4, 5] 2d6 + 2",
    "Kit Request: `[2d6 + 2]` Roll: `[4, 5]` Result: `11` Reason: spear",
    "Kit#4471: `2d6+2` = (4+5)+2 = 11",
    "2d6+2: 11 [2d6=4, 5]",
    "@Kit: `2d6+2` Attack = (4+5)+2 = 11",
    "Kit Request: [2d6] Roll: [4, 5] Result: 9 Reason: no charge",
    "Mo Request: [2d6] Roll: [4, 5] Result: 9",
    "2d6 = 4 5",
    "[10:42 PM] Thug 2 rolled 2d6+2 and got 4, 5 (total: 11)",
]
ATTACK = "attack Admago Wildman"
POOL = "[1, 4, 5, 5, 6, 6, 7, 10]"


def owing(dice):
    return play(f'fight "Pools" rules=acme dice=table\njoin Ila side=a\nthrow Ila {dice}')


@pytest.mark.parametrize("pasted", LINES)
@pytest.mark.parametrize("line", [f"{ATTACK}\nroll Admago ", f"{ATTACK} roll="])
def test_a_pasted_line_gives_the_entry_of_a_clean_one(line, pasted):
    table = play(PIT + line + pasted)
    assert table.log()[1:] == play(f"{PIT}{line}4,5").log()[1:]
    assert not table.warnings and audit(table.engine).verdict == "sound"


@pytest.mark.parametrize("pasted", LINES)
def test_it_is_read_at_the_prompt_on_a_page_and_in_an_amendment(pasted):
    for typed in (pasted, f"Admago {pasted}", f"ro adm {pasted}"):
        table = play(PIT + ATTACK)
        verb, words, _ = parse_line(table.engine, typed)
        table.engine.play(table.engine.read(expanded(table.engine, [*tokens(verb), *words])))
        assert table.log()[-1]["line"] == "roll Admago 4,5"
    table = play(PIT + ATTACK)
    played = table.engine.play(answer_to(table.engine.replay.fight.questions[0], pasted))
    assert played.entry.line.startswith("roll Admago 4,5 ")
    table = play(f"{PIT}{ATTACK} label=blow roll=1,2")
    assert "roll=4,5" in amend(table.engine, "blow", f"{ATTACK} roll={pasted}").line


def test_an_actions_line_keeps_its_flags_and_options_around_it():
    table = play(PIT)
    line = text_of(expanded(table.engine, tokens("at adm w charge 2d6 (4, 5) = 9")))
    assert line == f"{ATTACK} charge roll=2d6 (4,5)=9"
    table.do(f"{ATTACK} roll=2d6 (4, 5) = 9 charge mod=1")
    assert table.log()[-1]["line"] == f"{ATTACK} mod=+1 charge roll=4,5"


def test_a_shell_may_pass_it_on_several_lines(sandlog):
    sandlog.script(PIT + ATTACK)
    assert "roll Admago 4,5" in sandlog("do", "roll", "Admago", "Result: 2d6 (4, 5)\nTotal: 9")


@pytest.mark.parametrize(
    ("dice", "pasted", "stored"),
    [
        *(("8d10", f"{POOL} = {end}", "1,4,5,5,6,6,7,10") for end in ("3", "3 successes", "44")),
        *(("8d10", each, "successes=3") for each in ("3 successes", "= 3 successes")),
        ("3d10", "3d10>=7: [1, 7*, 10**] = 3", "1,7,10"),
        ("3d10", "Request: [3d10 t7] Roll: [1, 7, 10] Result: 3", "1,7,10"),
        ("3d6kh2", "3d6kh2 (~~2~~, **6**, 3) = `9`", "2,6,3"),
        ("3d6kh2", "3d6k2: [2d, 6, 3] = 9", "2,6,3"),
        ("1d6!", "1d6e6 (**6!**, 3) = 9", "6,3"),
        ("1d6-1d6", "2 ⟵ [4] 1d6 - [2] 1d6", "4,2"),
        ("1d6-1d6", "1d6 (1) - 1d6 (4) = -3", "1,4"),
        ("4dF", "4dF: [+, -, 0, +] = 1", "1,-1,0,1"),
        ("1d20+3", "1d20 (14) + 3 = 17", "14"),
        ("1d20+3", "1d20+3 = 17", "14"),
        ("2d6+3", "2d6+3 = 12", "12"),
        ("2d6+3", "14:32, Today: Ila rolled 9 using 2d6+3. Attack.", "9"),
        ("2d6", "2d6 = 7 2027-01-02 10:56:06", "7"),
        ("4dF", "4dF = 1, 0, -1, 1", "1,0,-1,1"),
        ("5d10", "5d10 Successes: 4", "successes=4"),
        ("1d100", "d% (00) = 100", "100"),
    ],
)
def test_other_dice(dice, pasted, stored):
    table = owing(dice).play(f"roll Ila {pasted}")
    assert (table.log()[-1]["line"], table.warnings) == (f"roll Ila {stored}", [])


@pytest.mark.parametrize(
    ("dice", "pasted", "named"),
    [
        ("2d6", "2d8 (4, 5) = 9", "2d6.*2d8"),
        ("2d6", "3d6 (1, 2, 3) = 6", "2d6.*3d6"),
        ("2d6", "2d6! (4, 5)", "2d6.*2d6!"),
        ("2d6", "2d6 (4, 5) = 9 2d6 (1, 2) = 3", r"2d6.*2d6\+2d6"),
        ("1d6-1d6", "2d6 (4, 2)", "1d6-1d6.*2d6"),
        ("3d6kh2", "3d6kl2 (1, 1, 1) = 2", "3d6kh2.*3d6kl2"),
        ("2d6", "Roll: [5, 4, 1] = 10", "2d6.*3 faces"),
        ("2d6", "2d6 [11]", "2d6.*1 face"),
        ("2d6", "2d6r1 = 9", "2d6.*2d6r1"),
        ("1d6!-1d6!", "1d6e5 - 1d6e5 = 3", "1d6!-1d6!.*e5"),
        ("1d6!-1d6!", "[3, 6] 1d6! - [2] 1d6!", "3 faces"),
        ("5d10", "5d10>=8 = 2 successes", "5d10.*5d10>=8"),
        ("2d6", "Ila rolled 9 using 2d6+2. Attack on orcs (1, 2).", "says 9.*come to 5"),
        ("2d6", "2d6 (4, 5) + 2 = 12", "says 12.*come to 11"),
        ("8d10", f"{POOL} = 2", "says 2.*come to 3 successes"),
        ("8d10", f"{POOL} = 44 successes", "says 44.*come to 3 successes"),
        ("8d10", "8d10 = 3", "8d10.*no faces"),
    ],
)
def test_what_does_not_fit_is_refused_with_both_named(dice, pasted, named):
    with pytest.raises(SandlogError, match=named):
        owing(dice).do(f"roll Ila {pasted}")


@pytest.mark.parametrize(
    ("dice", "pasted"),
    [
        *(("2d6", each) for each in ("2+2d6 = 9", "2d6/2 = 4", "(2d6+2)*2 = 10", "2d6+2 9")),
        *(("2d6", each) for each in ("2d6+2: 4 + 3 + 2 = 9", "2d6+2 = 7+2 = 9", "2d6 = 4 + 3 = 7")),
        ("2d6", "2d6+2 = 9 (+1 for flanking)"),
        ("1d8", "Initiative [2]: 1d8 7"),
        ("1d8", "(1d8+2)[7]"),
        ("4dF", "rolling 4dF (1-1+0-1) = -1"),
        ("5d10", "5d10 Difficulty: 2 Successes: 4"),
    ],
)
def test_a_number_with_no_plain_meaning_is_not_guessed_at(dice, pasted):
    with pytest.raises(InputError, match=f"Ila is rolling {dice}"):
        owing(dice).do(f"roll Ila {pasted}")


def test_an_option_without_its_sign_is_no_part_of_the_roll():
    with pytest.raises(InputError, match='left over: "mod"'):
        play(f"{PIT}{ATTACK} roll=[4,3] = 7 mod 1")


def test_a_ten_counts_once_in_damage():
    table = play("""fight "Pools" rules=acme dice=table
        join Ila side=a
        join Orm side=b dv=0 soak=2
        range Ila Orm melee
        set Ila,Orm next-tick=0 ruling="As posted"
        battle
        attack Ila Orm roll=[1, 10] = 2
    """)
    with pytest.raises(InputError, match=r"says 3.*come to 2 successes"):
        table.do("roll Ila [7, 10] = 3")
    table.play("roll Ila [7, 10] = 2\nexpect Orm.wounds=2")


def test_a_modifier_is_not_added_again_and_one_that_differs_is_told():
    table = play(f"{PIT}{ATTACK} roll=2d6 (1, 2) + 9 = 12\nexpect last.result=miss")
    assert table.warnings[0].endswith("The pasted +9 is left out: sandlog adds +2 to that roll.")


@pytest.mark.parametrize("pasted", [f"{POOL} = 3", "1,4,5,5,6,6,7,10"])
def test_a_pages_box_for_successes_takes_faces_too(pasted):
    engine = owing("8d10").engine
    played = engine.play(answer_to(engine.replay.fight.questions[0], f"successes={pasted}"))
    assert played.entry.answers[0].faces == (1, 4, 5, 5, 6, 6, 7, 10)
