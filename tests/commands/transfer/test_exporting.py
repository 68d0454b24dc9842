"""Whatever is accepted can be written out as a script, and run again."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandlog import CheckFailed, InputError, Logbook
from sandlog.commands.transfer.exporting import export_script
from sandlog.events import limits
from support import play
from support.duels import DUEL
from support.inside import Inside

MOST = limits.LINE.most
# Each has one place for a filling, and is lengthened on its way into a script.
SCRIPTS = {
    "sealed": DUEL + 'note "{}" sealed',
    "curly": DUEL + "note “{}” sealed",
    "tight": DUEL + 'note"{}"sealed',
    "title": 'fight "{}" rules=dying-sun',
    "roller": "fight F rules=acme\njoin A{} side=a wits=90\nbattle",
}


def run_again(table):
    return play(export_script(table.engine, with_secrets=True))


def texts(table):
    return [secret.value for secret in table.engine.secrets.values() if len(secret.value) != 64]


def test_a_sealed_note_of_backslashes_runs_again(tmp_path):
    sandlog, text = Inside(tmp_path), "\\x" * 4_900
    sandlog.script(f'{DUEL}note "{text}" sealed\nunseal 6')
    other = sandlog.elsewhere()
    other.script(sandlog("export", "--format", "fight"))
    assert other.json("log")[-1]["events"][0]["value"] == text


@pytest.mark.parametrize("kind", SCRIPTS)
@settings(max_examples=30)
@given(
    unit=st.sampled_from(["x", "\\x", "\\\\", '\\"', '"', "“x”", "\\“", "\u0958"]),
    spare=st.integers(0, 40) | st.integers(0, MOST // 2),
)
def test_a_line_near_the_limit_is_refused_or_runs_again(kind, unit, spare):
    line = next(each for each in SCRIPTS[kind].splitlines() if "{}" in each)
    filling = unit * ((MOST - spare - len(line) + 2) // len(unit))
    try:
        table = play(SCRIPTS[kind].format(filling))
    except InputError:
        assert unit != "x" or spare < 250
        return
    again = run_again(table)
    assert texts(again) == texts(table)
    assert again.state()["combatants"] == table.state()["combatants"]


def test_a_label_that_a_redo_made_double_is_written_once():
    table = play(f'{DUEL}next label=twice\nundo\nnote "So" label=twice\nredo')
    assert [line["label"] for line in run_again(table).log()[-2:]] == ["twice", None]


def test_a_script_of_too_many_lines_is_refused(sandlog, tmp_path, monkeypatch):
    sandlog.script("fight F rules=acme\njoin A,B,C side=a\nbattle")
    assert sandlog.run("export", "--format", "fight").stderr == ""
    monkeypatch.setattr(limits, "ENTRIES", limits.ENTRIES._replace(most=5))
    assert "past the limit" in sandlog.fails(1, "export", "-o", "long.fight")
    assert not (tmp_path / "long.fight").exists()


def test_a_copy_of_someone_whose_carried_bow_is_broken_plays_alike_or_is_refused(tmp_path):
    book = Logbook(tmp_path / "log.db")
    book.run(f'{DUEL}set Ana weapons.axe=broken ruling="It snaps"')
    book.do("fight Next after=1 keep=Ana")
    book.do("join Cy like=Ana")
    try:
        script = book.export("fight")
    except CheckFailed as refusal:
        assert "Cy.weapons.axe" in refusal.message
    else:
        assert play(script).state()["combatants"] == book.state()["combatants"]
