"""The `house` line, through one game."""

from itertools import permutations

import pytest

from sandlog import CheckFailed, InputError, Logbook, Refusal
from sandlog.commands.analysis.explain import explain
from sandlog.commands.assist.completion import suggestions
from sandlog.commands.audit.audit import audit
from sandlog.events import jsonl
from support import first_demo_log, play, proves
from support.amending import amend
from support.duels import DUEL
from support.forgery import entries_of, event_in, rehashed

APART = """
fight "Apart" rules=dying-sun dice=table
join Ana side=left hp=20 at=0
join Bo side=right hp=20 at=50
"""


def error_of(table, line):
    entries = len(table.engine.links)
    with pytest.raises(InputError) as caught:
        table.do(line)
    assert len(table.engine.links) == entries
    return f"{caught.value.message} {caught.value.hint}"


def test_it_holds_from_its_entry_on_and_is_undone_like_any_other():
    play(f"""{DUEL}
        attack Bo Ana roll=11
        expect Ana.hp=19 house.to-hit=11
        HOUSE To_Hit = 12
        attack Ana Bo roll=11
        expect Ana.hp=19 Bo.hp=20 house.to-hit=12
        undo 2
        expect house.to-hit=11
        redo
        expect house.to-hit=12
    """)


def test_amending_it_plays_the_rest_under_the_new_value():
    table = play(f"{DUEL}house to-hit=12 label=ours\nattack Ana Bo roll=11")
    changes = amend(table.engine, "ours", "house to-hit=10").differences
    assert {("Bo.hp", 20, 16), ("house.to-hit", 12, 10)} <= {
        (each.path, each.before, each.after) for each in changes
    }


def test_it_waits_for_an_answer_even_where_the_game_lets_other_lines_through():
    table = play(f"{DUEL}attack Ana Bo\nattack Bo Ana")
    assert table.refusal('house to-hit=9 ruling="Now"').rules == ["core.waiting"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("house", "rules dying-sun` lists the settings"),
        ("house tohit=12", "Did you mean to-hit=N?"),
        ("house move=30", "Did you mean default-move=N?"),
        ("house luck=3", "[critical="),
        ("house engagement=loose", "hold, parting-shot or none"),
        ("house to-hit=12 to-hit=13", "given twice"),
        ("house off=damage", "can be switched off are phase,"),
        ("house off=waiting", "core.waiting cannot be switched off"),
        ("house off=raech", "Did you mean reach?"),
        ("house off=reach on=reach", "both off and on"),
        ("house preset=published", "The choices are edition-1"),
    ],
)
def test_a_faulty_line_says_what_is_allowed(line, said):
    assert said in error_of(play(DUEL), line)


def test_a_rule_that_is_off_refuses_nothing_and_why_says_so():
    table = play(f"{APART}reject reach attack Ana Bo\nhouse off=dying-sun.Reach")
    assert "Bo" in [each.text for each in suggestions(table.engine, "attack Ana ")]
    table.play("""
        expect house.off=reach
        attack Ana Bo roll=5
        house on=reach
        expect house.off=none
        reject reach attack Bo Ana
    """)
    why = explain(table.engine, "5")
    (cause,) = why.steps[0].reasons[0].causes
    assert (cause.rule, cause.entries) == ("dying-sun.reach", (4,))
    page = audit(table.engine)
    assert (page.rulings, page.differences, [each.seq for each in page.house]) == ([], [], [4, 6])


def test_a_rule_that_is_off_leaves_the_others_and_is_not_counted_as_waived():
    table = play(f"{APART}house off=reach\nattack Ana Bo roll=5")
    assert table.refusal("attack Ana Bo").rules == ["dying-sun.acted"]
    table.do('attack Ana Bo roll=5 ruling="Haste"')
    assert table.events("ruled")[0]["waived"] == ("dying-sun.acted",)


def test_a_refusal_and_why_quote_the_rule_as_it_was_in_force():
    table = play(f"{APART}house reach=7 to-hit=8")
    assert "reaches 7 feet" in table.refusal("attack Ana Bo").message
    table.play("attack Ana Bo roll=7 ruling=Near\nhouse to-hit=14")
    why = explain(table.engine, "5")
    rule = next(each for each in why.rules if each.id == "dying-sun.to-hit")
    assert (rule.standing, rule.entries) == ("house", (4,)) and "8 or more" in rule.text
    assert 4 in [source.seq for source in why.sources]
    changes = explain(table.engine, "house.to-hit").steps
    assert [(step.seq, step.after) for step in changes] == [(1, 11), (4, 8), (6, 14)]


def test_a_preset_gives_way_to_the_keys_on_its_line():
    table = play("fight Book rules=acme\nhouse aim=whole preset=published")
    table.play("expect house.aim=whole house.latecomer=rolled")


@proves("conflict")
def test_settings_that_conflict_are_refused_whichever_came_first():
    for first, second in permutations(["fumble=8", "automatic-hit=8"]):
        table = play(f"{DUEL}house {first}")
        assert table.refusal(f'house {second} ruling="Ours"').rules == ["core.conflict"]
        assert table.state()["head"] == 6


def test_the_write_up_lists_them_apart_from_the_rulings_and_players_see_them():
    table = play(f"{DUEL}house to-hit=9 off=reach\nnext round\nhouse to-hit=13")
    report = table.report()
    assert (
        "House rules: to-hit=9 and the rule reach switched off (#6); "
        "from Round 2, Melee, to-hit=13 (#8)."
    ) in report
    assert "rulings\n" in report and report.count("to-hit=9") == 1 and "\nNone.\n" in report
    assert table.log("Bo")[-1]["line"] == "house to-hit=13"
    assert table.state("Bo")["house"] == table.state()["house"]


def test_a_combatant_called_house_keeps_its_paths():
    table = play(f"{DUEL}join house side=left hp=3\nhouse to-hit=9")
    table.play("expect house.hp=3 house.to-hit=9")
    assert [step.seq for step in explain(table.engine, "house.hp").steps] == [6]
    with pytest.raises(CheckFailed, match=r"house\.to-hit is 9, not 11"):
        table.play("expect house.to-hit=11")


@pytest.fixture
def book(tmp_path):
    book = Logbook(tmp_path / "log.db")
    book.run(f"{DUEL}house to-hit=9 bleed=1 off=reach,acted\nwound-row 1,1 toe dex=-2")
    book.run("fight Next rules=dying-sun dice=table\nwound-row 2,2 nose cha=-1 label=own")
    return book


def test_from_takes_everything_and_then_needs_the_other_fight_no_more(book, tmp_path):
    book.do("house throw=9 off=prone")
    book.do("house from=Duel bleed=2 on=acted")
    wanted = Logbook(tmp_path / "log.db", 1).state()["house"]
    wanted |= {"bleed": 2, "off": ["dying-sun.reach"]}
    for format_ in ("jsonl", "fight"):
        alone = Logbook(tmp_path / f"{format_}.db")
        alone.run(book.export(format_))
        assert alone.state()["house"] == wanted
        assert alone.audit()["differences"] == []
        assert "wound-row 1,1 toe dex=-2" in alone.export("fight")


def test_an_amendment_before_from_is_not_undone_by_it(book):
    book.do("house from=1")
    book.amend("own", "wound-row 3,3 ear wis=-1", keep=True)
    script = book.export("fight")
    assert "3,3 ear" in script and "1,1 toe" in script and "nose" not in script


def test_from_takes_only_a_fight_of_the_same_game(book):
    book.do("fight Other rules=acme")
    with pytest.raises(InputError, match="a fight of dying-sun, not of acme"):
        book.do("house from=1")


@pytest.mark.parametrize("values", [{"ladder": []}, {"to-hit": "x"}, {"luck": 1}, {"set-in": {}}])
def test_an_export_with_a_value_that_no_line_could_set_is_refused(values, tmp_path):
    export = b"".join(jsonl.write(play(f"{DUEL}house to-hit=9").engine.links)).decode()
    entries = entries_of(export)
    event_in(entries, "core.house-ruled")[0]["values"] = values
    with pytest.raises((CheckFailed, InputError), match="#6"):
        Logbook(tmp_path / "log.db").run(rehashed(entries))


def test_a_format_1_fight_is_played_on_amended_and_extended_with_its_bytes_as_they_were(tmp_path):
    old = first_demo_log()
    book, copy = Logbook(tmp_path / "log.db"), Logbook(tmp_path / "copy.db")
    book.run(old), copy.run(old)
    book.amend("keendo-stabbed", "attack WM3 Keendo charge mod=-1", keep=True)
    book.do("undo")
    book.do("house to-hit=12")
    new = book.export()
    formats = [entry["format"] for entry in entries_of(new)]
    assert new.startswith(old) and set(formats[:54]) == {1} and set(formats[54:]) == {3}
    assert copy.run(new) == 1 and copy.export() == new
    assert copy.verify()["ok"] and copy.audit()["differences"] == []
    with pytest.raises(Refusal):
        copy.do("redo")
