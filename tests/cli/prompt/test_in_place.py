"""The prompt on a pipe: commands in place, old short forms, choices, and other fights."""

import pytest

from sandlog.cli.prompt.parsing import parse_line
from sandlog.cli.prompt.subcommands import arguments_in
from sandlog.commands.assist.preview import clock_advance_for
from sandlog.commands.assist.shorthand import expanded
from sandlog.commands.notation.lexer import Token, text_of, tokens
from sandlog.events.errors import InputError
from support import play
from support.inside import Inside
from support.openings import CHASE, CHASE_IN_BATTLE, DUEL, GATE, GATE_IN_COMBAT, PIT

COMMON = "fight join roll choose pick set note unseal undo redo switch end expect reject"
COMMON += " state log why odds help quit exit "
RELEASED_VERBS = {
    PIT: "equip attack dodge shoot cast move flee stand draw intend next add-special wound-row "
    "scar",
    DUEL: "skill equip initiative attack block try recover shake pass extend give move lift next",
    GATE: "terrain initiative attack outflank hide evade run search recover counter next",
    CHASE: "equip learn range battle close withdraw reposition intercept attack aim guard act move "
    "next",
}


@pytest.fixture
def sandlog(tmp_path):
    command = Inside(tmp_path)
    command.script(PIT)
    return command


def lines(sandlog):
    return [entry["line"] for entry in sandlog.json("log")]


@pytest.mark.parametrize("script", RELEASED_VERBS, ids=lambda script: script.split()[1])
def test_every_prefix_that_meant_one_verb_still_does(script):
    engine, verbs = play(script).engine, (COMMON + RELEASED_VERBS[script]).split()
    for verb in verbs:
        for prefix in (verb[:length] for length in range(1, len(verb) + 1)):
            if sum(each.startswith(prefix) for each in verbs) == 1:
                assert parse_line(engine, f"{prefix} x y").verb == verb


@pytest.mark.parametrize(
    ("script", "typed", "line"),
    [
        (PIT, "n", "next"),
        (PIT, "n mo", "next movement"),
        (PIT, 'n "Hm" se', 'note "Hm" sealed'),
        (f"{PIT}attack Admago Wildman roll=12", "n", "choose Admago none"),
        (PIT, "m a t=5", "move Admago to=5"),
        (PIT, "m a t=w", "move Admago to=Wildman"),
        (PIT, "m a tow=w b=5", "move Admago toward=Wildman by=5"),
        (PIT, "hea a 2", "heal Admago 2"),
        (PIT, "th a d20 14", "throw Admago d20 roll=14"),
        (PIT, "se a max-=1 shield-=1 att += 2", "set Admago max-hp-=1 shield-=1 attack+=2"),
        (PIT, "at a w (4, 5)", "attack Admago Wildman roll=(4,5)"),
        (f"{PIT}attack Admago Wildman", "snake eyes", "roll Admago 1,1"),
        (f"{PIT}attack Admago Wildman", "a boxcars", "roll Admago boxcars"),
        (CHASE, "b [7, 0, 1, 3]", "roll Bo [7,0,1,3]"),
    ],
)
def test_short_forms(script, typed, line):
    engine = play(script).engine
    meant = parse_line(engine, typed)
    assert text_of(expanded(engine, [Token(meant.verb), *meant.words])) == line


def test_zero_on_a_pool_of_one_die_is_not_guessed():
    engine = play('fight "T" rules=acme dice=table\njoin Ana side=a wits=1\nbattle').engine
    with pytest.raises(InputError, match="a ten or no successes"):
        parse_line(engine, "0")


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("#12 at D'Arc Bo --keep", ["12", "at", "D'Arc", "Bo", "--keep"]),
        ("5 'join A name=\"B c\"'", ["5", 'join A name="B c"']),
        ("5 join A name=“B c”", ["5", "join", "A", "name=B c"]),
        (r"-o C:\fights\a.md", ["-o", r"C:\fights\a.md"]),
        ("#3 #9", ["3", "9"]),
        ("5 attack Ila Eel #2", ["5", "attack", "Ila", "Eel", "#2"]),
    ],
)
def test_a_command_is_split_as_a_referee_means_it(text, arguments):
    assert arguments_in(text) == arguments


def test_commands_work_in_place_on_the_prompts_own_fight(sandlog):
    sandlog("new", "Other", "--rules", "acme")
    typed = "at a w 9\nam #6 at a w 10\nkeep\nbranches\naudit\nsandlog report -o a.md\nlog --all\nn"
    done = sandlog.run("play", "--fight", "1", "--strict", stdin=typed)
    assert (done.returncode, "from elsewhere" in done.stdout) == (0, False), done.stderr
    for words in ("type: keep", "now the live line", "○ #6", "Audit of Pit", "#9   next"):
        assert words in done.stdout
    assert "10+2=12" in (sandlog.folder / "a.md").read_text()


def test_a_failing_command_leaves_the_prompt_open(sandlog):
    done = sandlog.run("play", "--keep-going", stdin="amend\nreport --fromat x\nkeep\nserve\nn\n")
    assert done.stderr.count("Error: line ") == 4 and lines(sandlog)[-1] == "next"


def test_use_and_run_move_the_prompt(sandlog):
    (sandlog.folder / "duel.fight").write_text(DUEL)
    sandlog("play", "--strict", stdin="run duel.fight\npass l\nuse 1\nn\n")
    assert lines(sandlog)[-1] == "next"
    assert sandlog.json("log", "--fight", "2")[-1]["line"] == "pass Laran"


@pytest.mark.parametrize(("line", "status"), [("at a a", 1), ("wat", 2), ("expect ended=yes", 1)])
def test_strict_stops_at_the_first_error_with_its_status(sandlog, line, status):
    assert "line 2: " in sandlog.fails(status, "play", "--strict", stdin=f"n\n{line}\nn\n")
    assert lines(sandlog).count("next") == 1


def test_a_pipe_is_never_asked(sandlog):
    sandlog("play", "--keep-going", stdin="move a to=5\nn\nend\n")
    assert lines(sandlog)[-2:] == ["next", "end"]


@pytest.mark.parametrize(
    ("line", "stored"),
    [
        ("fight Two rules=acme", 'fight "Two" rules=acme dice=table'),
        ("fight Two", 'fight "Two" rules=dying-sun dice=table'),
        ("fight Two dice=engine", 'fight "Two" rules=dying-sun'),
        ("fight Two rules=acme seed=x", 'fight "Two" rules=acme seed="x"'),
        ("fi Two k=party re", 'fight "Two" rules=dying-sun dice=table after="1" keep=party rested'),
    ],
)
def test_a_fight_line_goes_on_as_the_table_has_been_playing(sandlog, line, stored):
    sandlog("do", "hurt Admago 1")
    sandlog("play", "--strict", stdin=line)
    assert lines(sandlog) == [stored]


def test_a_choice_says_what_each_option_would_do_now(sandlog):
    printed = sandlog("play", stdin='at a w 12\nnote "Hm"\nhurt w 30\nhurt w 2\n')
    first, second, third = printed.split("If Admago chooses now:")[1:]
    assert "knock-down    8 damage, leaving Wildman on 32; prone." in first
    assert "extra-damage  12 damage, which kills Wildman." in second
    assert "display or none: 8 damage, which kills Wildman." in third


def test_a_choice_shows_no_die_that_is_still_to_come(sandlog):
    sandlog.script(GATE_IN_COMBAT.replace("dice=table", "dice=engine").split("roll ")[0])
    sandlog("do", 'set Mira band=foes ruling="To be sure"')
    printed = sandlog("play", stdin='outflank m s 4 ruling="Any band"').split("chooses now:")[1]
    assert "pay      Sentry pays, so Mira fails." in printed and "roll" not in printed


@pytest.mark.parametrize(
    ("script", "line", "steps", "when"),
    [
        (PIT, "move Admago to=5", ["next movement"], "Round 1, Movement"),
        (PIT, "cast Admago Wildman", ["next sorcery"], "Round 1, Sorcery"),
        (f"{PIT}next", "attack Admago Wildman", None, None),
        (PIT, "shoot Admago Wildman", None, None),
        (f"{GATE}initiative\nroll Mira 8\nroll Oren 1", "evade Oren", ["next"] * 2, "Round 1, "),
        (f"{GATE_IN_COMBAT}next", "evade Oren", None, None),
        (f"{CHASE_IN_BATTLE}close Ana Bo\nguard Bo", "guard Ana", None, None),
    ],
)
def test_the_way_to_a_later_part_of_the_round(script, line, steps, when):
    engine = play(script).engine
    way = clock_advance_for(engine, engine.read(tokens(line)))
    assert (way and list(map(engine.grammar.line, way.commands))) == steps
    assert not way or way.when.startswith(when)


@pytest.mark.parametrize(("who", "typed"), [("Demon", "demo"), ("Runa", "run"), ("Newt", "new")])
def test_the_start_of_a_name_is_no_command_while_its_bearer_owes_a_roll(who, typed):
    table = play(f"{PIT}join {who} side=party hp=5")
    assert parse_line(table.engine, f"{typed} 5") == (typed, "5")
    table.do(f"attack {who} Wildman")
    assert text_of(parse_line(table.engine, f"{typed} 5").words) == f"{who} 5"
    assert parse_line(table.engine, f"sandlog {typed} 5") == (typed, "5")


def test_dice_alone_correct_the_roll_on_an_old_line(sandlog):
    typed = "at a w mod=1 3 4\nn\nam 7 2 2\nam 6 (2, 3)\nkeep\n"
    done = sandlog.run("play", "--keep-going", stdin=typed)
    assert "#7 has no roll= to correct: next" in done.stderr
    assert "attack Admago Wildman mod=+1 roll=2,3" in lines(sandlog)
