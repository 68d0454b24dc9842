"""`Logbook` gives what the command line gives."""

import json
import sqlite3
from contextlib import closing

import pytest

from sandlog import CheckFailed, InputError, Logbook, Refusal, SandlogWarning
from support import FIXTURES
from support.duels import DUEL, ENGINE_DUEL

MISS = "attack WM3 Keendo charge mod=-1"


@pytest.fixture
def book(sandlog):
    sandlog("import", FIXTURES / "blood-on-the-sand.jsonl")
    return Logbook(sandlog.db)


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (lambda book: book.why("finisher"), ["why", "finisher"]),
        (lambda book: book.why(33, "Keendo"), ["why", "33", "--as", "Keendo"]),
        (lambda book: book.why("Keendo.hp"), ["why", "Keendo.hp"]),
        (lambda book: book.audit(), ["audit"]),
        (lambda book: book.verify(), ["verify"]),
        (lambda book: book.verify("40ff2727"), ["verify", "--fingerprint", "40ff2727"]),
        (lambda book: book.amend(33, MISS), ["amend", "33", MISS]),
        (lambda book: book.log(), ["log"]),
        (lambda book: book.log("WM3", all=True), ["log", "--as", "WM3", "--all"]),
        (
            lambda book: book.log(who="keendo", round=1, kind="damaged"),
            ["log", "--who", "keendo", "--round", "1", "--kind", "damaged"],
        ),
        (lambda book: book.state("WM3"), ["state", "--as", "WM3"]),
    ],
    ids=range(11),
)
def test_a_call_gives_the_data_of_json(sandlog, book, call, arguments):
    assert call(book) == sandlog.json(*arguments) != []


def test_odds_are_the_data_of_json(sandlog):
    sandlog.script(DUEL)
    odds = Logbook(sandlog.db).odds("attack Ana Bo")
    assert odds == sandlog.json("odds", "attack Ana Bo")
    assert odds["results"]["fumble"] == "1/36"


def test_an_amendment_is_stored_only_when_it_is_kept(book):
    with book:
        assert not book.amend("keendo-stabbed", MISS)["kept"]
        assert book.state()["combatants"]["Keendo"]["hp"] == 1
        assert book.amend("keendo-stabbed", MISS, keep=True)["kept"]
    assert book.state()["combatants"]["Keendo"]["hp"] == 4


def test_an_amendment_that_stops_is_kept_only_in_part_and_on_request(sandlog):
    sandlog.script(DUEL + "attack Ana Bo roll=5\nattack Bo Ana roll=5")
    book, before = Logbook(sandlog.db), sandlog("export")
    with book:
        with pytest.raises(CheckFailed, match="stops at #7"):
            book.amend(6, "dodge Bo", keep=True)
        assert book.export() == before
        assert book.amend(6, "dodge Bo", keep=True, partial=True)["stopped"]["seq"] == 7
    assert book.state()["combatants"]["Bo"]["dodging"]


@pytest.mark.parametrize("format_", ["jsonl", "fight"])
@pytest.mark.parametrize("secrets", [False, True])
def test_an_export_is_the_commands_and_can_be_run(sandlog, tmp_path, format_, secrets):
    sandlog.script(DUEL + 'note "Zoë did it" sealed')
    text = Logbook(sandlog.db).export(format_, secrets=secrets)
    assert text == sandlog("export", "--format", format_, *(["--secrets"] if secrets else []))
    assert ("Zoë did it" in text) == secrets
    other = Logbook(tmp_path / "other.db")
    other.run(text)
    assert other.state() == sandlog.json("state")


def test_a_log_that_was_changed_does_not_verify(sandlog, book):
    with closing(sqlite3.connect(sandlog.db)) as connection, connection:
        connection.execute("DROP TRIGGER entries_no_update")
        connection.execute("UPDATE entries SET body = body || ' ' WHERE seq = 9")
    verdict = book.verify()
    assert verdict == json.loads(sandlog.run("verify", "--json").stdout)
    assert not verdict["ok"] and verdict["problems"][0]["seq"] == 9


def test_it_follows_the_current_fight_after_verifying_and_exporting(book):
    book.verify(), book.export()
    book.run(DUEL)
    assert book.state()["title"] == "Duel"


def test_bad_input_raises_the_packages_own_errors(book):
    with pytest.raises(Refusal, match="no label"):
        book.why("nothing")
    with pytest.raises(InputError, match="not one of jsonl, fight"):
        book.export("csv")
    with pytest.raises(InputError, match="not one of text, markdown, bbcode, discord, html"):
        book.report("pdf")
    with pytest.raises(InputError, match="takes no `round`"):
        book.report("html", round=1)


@pytest.mark.parametrize("format_", ["text", "Markdown", "bbcode", "html"])
def test_a_report_is_the_commands(sandlog, book, format_):
    assert book.report(format_) == sandlog("report", "--format", format_)
    assert book.report(format_, viewer="Deal") == sandlog(
        "report", "--format", format_, "--as=Deal"
    )


def test_warnings_reach_the_caller(sandlog):
    book = Logbook(sandlog.db)
    with pytest.warns(SandlogWarning, match="<text>:9: Undoing #6 takes back engine roll 1"):
        book.run(f"{ENGINE_DUEL}\nattack Ana Bo mod=-20\nundo")
    book.do("attack Ana Bo mod=-20")
    with pytest.warns(SandlogWarning, match="engine roll 1") as said:
        book.do("undo")
    assert said[0].filename == __file__
    with pytest.warns(SandlogWarning, match="came out the same"):
        book.simulate(fights=5, variants=["house to-hit=11"])


def test_a_path_may_begin_with_a_tilde(sandlog, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    Logbook("~/home.db").run(DUEL)
    assert (tmp_path / "home.db").exists()
    assert "Duel" in sandlog("fights", env={"HOME": str(tmp_path), "SANDLOG_DB": "~/home.db"})
