"""Playing by post: a player's own commitment, the phrase that opens it, and salt."""

import hashlib

import pytest

from sandlog import InputError
from sandlog.commands.audit.audit import audit
from sandlog.commands.engine.sources import salt_in
from sandlog.commands.transfer.exporting import export_script
from support import play
from support.amending import amend
from support.cheating import kinds
from support.duels import ENGINE_DUEL, SEEDED_DUEL
from support.forgery import entries_of, event_in, rehashed
from support.openings import DUEL

PHRASE, OTHER = "smash by the old mill at dusk", "probe under the second bridge"
ATTACK = DUEL.replace("dice=table", "dice=engine") + "attack Laran Teldra label=x\n"


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def posted(who="Laran", phrase=PHRASE):
    return f"pick {who} sha256={sha256(phrase)}\n"


WAITING = f"{ATTACK}pick Teldra probe\n{posted()}"
OPENED = f'{WAITING}open Laran "{PHRASE}"\n'


def test_an_attack_takes_only_pasted_text_and_stays_sound_in_any_file(sandlog):
    sealed = sandlog.json("seal", "feint")
    assert sealed["phrase"].startswith("feint ") and sha256(sealed["phrase"]) == sealed["sha256"]
    assert sealed != sandlog.json("seal", "feint")
    sandlog.script(f"{ATTACK}pick Laran sha256={sealed['sha256'].upper()}")
    copy = sandlog.elsewhere()
    copy("import", "-", stdin=sandlog("export"))
    assert [owed["who"] for owed in copy.json("state")["waiting"]] == ["Teldra"]
    assert "Waiting for Laran to open the pick" in sandlog("do", "pick Teldra probe")
    assert sealed["phrase"].encode() not in sandlog.db.read_bytes()
    sandlog("do", "open", "Laran", sealed["phrase"])
    assert sandlog.json("state")["last"]["winner"] == "Teldra"
    assert copy.json("audit", "-", stdin=sandlog("export"))["verdict"] == "sound"
    assert "not in this copy" not in sandlog("report")


@pytest.mark.parametrize(
    ("hashed", "typed"),
    [
        (f"{PHRASE}\n", PHRASE),
        (f"{PHRASE}\r\n", PHRASE),
        (PHRASE, f" {PHRASE} "),
        ('Smash, café’s "door"', 'Smash, café’s \\"door\\"'),
        ("smash cafe\u0301", "smash café"),
    ],
)
def test_a_phrase_as_tools_really_hash_it(hashed, typed):
    table = play(f'{ATTACK}pick Teldra probe\n{posted(phrase=hashed)}open Laran "{typed}"')
    assert table.state()["last"]["winner"] == "Laran" and audit(table.engine).verdict == "sound"


@pytest.mark.parametrize("typed", ["feint by the old mill at dusk", "smash", PHRASE.title()])
def test_a_phrase_that_does_not_fit_is_refused(typed):
    refusal = play(WAITING).refusal(f'open Laran "{typed}"')
    assert "not the phrase behind Laran's hash" in refusal.message and "ruling=" in refusal.hint


def test_a_phrase_must_begin_with_an_option_as_a_whole_word():
    table = play(f"{ATTACK}pick Teldra probe\n{posted(phrase='smashing time')}")
    assert (
        "first word is not probe, feint or smash"
        in table.refusal('open Laran "smashing time"').message
    )


def test_a_phrase_that_never_comes_is_settled_by_a_ruling():
    table = play(WAITING)
    assert "taken to be feint" in table.do('open Laran feint ruling="No post for a week"')
    result = audit(table.engine)
    assert (result.verdict, [each.reason for each in result.rulings]) == (
        "sound",
        ["No post for a week"],
    )


def test_no_pick_is_revealed_until_both_phrases_are_in():
    table = play(f'{ATTACK}{posted()}{posted("Teldra", OTHER)}open Teldra "{OTHER}"')
    assert not table.events("pick-revealed") and table.state()["waiting"][0]["asked"] == "open"
    assert table.play(f'open Laran "{PHRASE}"').state()["last"]["winner"] == "Laran"


def test_the_referee_cannot_pick_again_once_the_phrase_is_asked_for():
    table = play(f'{WAITING}undo 2\npick Teldra feint\n{posted()}open Laran "{PHRASE}"')
    assert kinds(table) == {"made-again"}


def test_a_hash_cannot_be_copied_from_another_secret():
    table = play(f"{ATTACK}{posted()}")
    seed = table.events("seed-committed")[0]["commitment"]
    for commitment in (sha256(PHRASE), seed):
        assert "seals another secret" in table.refusal(f"pick Teldra sha256={commitment}").message
    with pytest.raises(InputError, match="not a SHA-256"):
        table.do("pick Teldra sha256=abc")
    assert "Anyone could guess" in table.refusal(posted("Teldra", "feint").strip()).message


def test_a_posted_pick_survives_undo_amend_a_script_and_a_simulation(sandlog):
    table = play(
        f"{OPENED}undo 4\nattack Laran Teldra mod=1 label=x\npick Teldra probe\n{posted()}"
    )
    assert amend(table.engine, "11", posted().strip()).stopped is None
    amend(table.play(f'open Laran "{PHRASE}"').engine, "x", "attack Laran Teldra mod=2")
    assert audit(table.engine).verdict == "sound"
    assert play(export_script(table.engine, False)).state()["last"] == table.state()["last"]
    sandlog.script(WAITING.replace("dodge=", "health=9 dodge="))
    assert "ok" in sandlog("check", "-", stdin=sandlog("simulate", "--show", "1"))


@pytest.mark.parametrize(
    ("tag", "forged"),
    [
        ("core.phrase-given", {"option": "feint"}),
        ("core.phrase-given", {"phrase": "smash it"}),
        ("core.phrase-given", {"phrase": ""}),
        ("core.picked", {"posted": True}),
    ],
)
def test_a_forged_phrase_fails_verify(sandlog, tag, forged):
    sandlog.script(OPENED)
    entries = entries_of(sandlog("export"))
    event_in(entries, tag)[0].update(forged)
    assert sandlog.run("audit", "-", stdin=rehashed(entries)).returncode == 1


def rolled(script):
    return [(roll["faces"], roll.get("salt")) for roll in play(script).events("rolled")]


def test_salt_changes_the_roll_of_its_line_or_its_action():
    at_the_table = SEEDED_DUEL.replace("dice=engine", "dice=table")
    plain, salted = (rolled(f"{SEEDED_DUEL}throw Ana 9d20{salt}") for salt in ("", ' salt="a b"'))
    assert plain[0][0] != salted[0][0] and salted[0][1] == "a b"
    assert rolled(f'{at_the_table}throw Ana 9d20\nroll Ana salt="a b"') == salted
    assert rolled(f'{at_the_table}throw Ana 9d20 salt="a b"\nroll Ana') == salted


@pytest.mark.parametrize("forgery", ["event", "line", "both"])
def test_verify_checks_the_salt_and_the_mechanics_show_it(sandlog, forgery):
    sandlog.script(f'{ENGINE_DUEL}throw Ana 9d20 salt="for the mill"')
    assert "salted with “for the mill”" in " ".join(
        sandlog("report", "--only", "mechanics").split()
    )
    entries = entries_of(sandlog("export"))
    assert sandlog.json("verify", "-", stdin=rehashed(entries))["ok"]
    if forgery != "line":
        event_in(entries, "core.rolled")[0]["salt"] = "for the inn"
    if forgery != "event":
        entries[-1]["line"] = entries[-1]["line"].replace("mill", "inn")
    assert sandlog.run("verify", "-", stdin=rehashed(entries)).returncode == 1


def test_salt_is_still_a_name_for_a_counter():
    assert play(f"{ENGINE_DUEL}track Ana salt=3").state()["combatants"]["Ana"]["counters"] == {
        "salt": 3
    }


def test_the_salt_of_a_pick_counts_whichever_pick_is_entered_first():
    table = play(f"{ATTACK}{posted().strip()} salt=magpies\npick Teldra probe salt=crows")
    amend(table.play(f'open Laran "{PHRASE}"').engine, "x", "attack Laran Teldra", ruling="Luck")
    rolls = [e for line in table.log(everything=True) for e in line["events"] if "faces" in e]
    assert [(each["number"], each["salt"]) for each in rolls] == [
        (n, "magpies; crows") for n in (1, 2)
    ]
    assert audit(table.engine).verdict == "sound"


def test_a_correction_while_a_phrase_is_awaited_keeps_the_picks():
    table = play(WAITING)
    assert "left out" in export_script(table.engine, with_secrets=False)
    amend(table.engine, "x", "attack Laran Teldra mod=2")
    assert table.play(f'open Laran "{PHRASE}"').state()["last"]["winner"] == "Laran"
    assert audit(table.engine).verdict == "sound"


def test_a_ruling_in_place_of_a_phrase_that_was_given_is_a_second_chance():
    (reroll,) = audit(play(f'{OPENED}undo\nopen Laran feint ruling="Late"').engine).rerolls
    assert (reroll.undone.shows, reroll.again.shows, reroll.ruling) == ("smash", "feint", "Late")


def test_a_hash_that_was_opened_is_not_taken_again_and_a_tidied_phrase_is_named():
    assert (
        f'open Laran "{PHRASE}"'
        in play(WAITING).refusal(f'open Laran "{PHRASE.capitalize()}"').hint
    )
    table = play(f"{OPENED}next\nattack Laran Teldra")
    assert "opened before" in table.refusal(posted().strip()).message


def test_odds_names_what_is_really_owed_while_a_phrase_is_awaited(sandlog):
    sandlog.script(WAITING)
    assert "waits for Laran to open the pick" in sandlog.fails(1, "odds", "attack Teldra Laran")


def test_a_number_that_is_called_salt_salts_nothing():
    assert (salt_in("track Ana salt=3"), salt_in('roll Ana salt="3"')) == (None, "3")
