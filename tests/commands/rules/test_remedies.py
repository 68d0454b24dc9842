"""A breach's remedies, as the terminal writes them and as a page offers them."""

import pytest

from sandlog import kit
from sandlog.commands.assist.gestures import moves_of
from sandlog.commands.assist.preview import try_out
from sandlog.commands.games.acme import attacks
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.seats import permission
from sandlog.commands.seats.remedies import advice_in, with_remedies
from sandlog.events.storage.seats import Seat
from sandlog.projections.state.fight import REFEREE
from support.table import play

THE_REFEREE, ADMAGO = Seat.new("referee", "referee"), Seat.new("player", "Admago", ["Admago"])
ARENA = """
fight "Arena" rules=dying-sun dice=table
join Admago side=party hp=9 at=0
join Orc side=foes npc hp=30 at=3
"""
ENGAGED = f"{ARENA}attack Admago Orc roll=4\nnext movement"
STANDOFF = """
fight "Standoff" rules=acme dice=table
join Admago side=party
join Orc side=foes
join Lurker side=foes unseen
range Admago Orc distant
range Admago Lurker close
battle
roll Admago successes=3
roll Orc successes=0
roll Lurker successes=0
"""
RULE = kit.Rule("outside.turn", "house", "Take turns.", True)


def offered(table, seat, line):
    """Give a page's advice, and its buttons by their labels."""
    command = table.engine.read(tokens(line))
    with pytest.raises(kit.Refusal) as caught, permission.redacting_refusals(table.engine, seat):
        try_out(table.engine, command)
    helped = with_remedies(table.engine, seat, caught.value, command)
    return helped.advice, {each.label: each for each in helped.remedies}


@pytest.mark.parametrize("seat", [THE_REFEREE, ADMAGO])
def test_to_get_out_next_round_is_a_whole_sentence(seat):
    table = play(ENGAGED)
    advice, buttons = offered(table, seat, "move Admago to=-10")
    assert advice == ["To get out next round, make no attack, or dodge."]
    assert not any(each.lines for each in buttons.values())
    assert table.refusal("move Admago to=-10").breaches[0].hint.endswith(": dodge Admago")


def test_has_a_place_already_is_followed_by_a_whole_sentence_or_a_button():
    table = play(ARENA)
    assert offered(table, THE_REFEREE, "place Admago at=-5")[0] == ["Go there in Movement."]
    hint = table.refusal("place Admago at=-5").hint
    assert hint.startswith("Go there in Movement: move Admago to=-5\n")
    advice, buttons = offered(table.play("next movement"), THE_REFEREE, "place Admago at=-5")
    assert advice == [] and [b.lines for b in buttons.values()] == [["move Admago to=-5"], []]


def test_only_the_keys_that_a_remedy_names_are_left_blank():
    table = play(f'{ARENA}equip Admago AXE size=small\nset Admago status=down ruling="Drunk"')
    _, buttons = offered(table, THE_REFEREE, "attack Admago Orc with=AXE")
    filled = {
        label: {blank.key: blank.value for blank in button.form.blanks if blank.value}
        for label, button in buttons.items()
    }
    assert filled == {
        "If that is wrong…": {"who": "Admago", "status": "active"},
        "Allow it by a ruling…": {"who": "Admago", "target": "Orc", "with": "AXE"},
    }
    assert offered(table, ADMAGO, "attack Admago Orc") == (["Ask the referee."], {})


@pytest.mark.parametrize(
    ("hint", "told"),
    [
        (kit.Remedy("Get nearer.", "close Admago Orc"), "Get nearer: close Admago Orc"),
        (kit.Remedy("Get nearer.", "close Admago Lurker"), "Ask the referee."),
        (["Lurker is near.", "Wait."], "Wait."),
        (kit.Remedy("Someone else must act.", "guard Orc"), "Someone else must act."),
        (kit.Remedy("To go on", "next"), "Ask the referee."),
    ],
)
def test_a_player_is_told_only_of_lines_that_are_theirs_and_of_nobody_unseen(hint, told):
    engine = play(STANDOFF).engine
    with pytest.raises(kit.Refusal) as caught, permission.redacting_refusals(engine, ADMAGO):
        raise RULE.refusal("Not yet.", hint)
    assert caught.value.hint == told


def test_a_hint_of_text_is_printed_whole_and_a_page_takes_only_its_plain_sentences():
    hint = "Wait for your turn.\nTo go on: next\nOr give mod=2."
    assert RULE.broken("Not yet.", hint).hint == RULE.refusal("Not yet.", lambda: hint).hint == hint
    assert advice_in(RULE.refusal("Not yet.", hint).parts) == ["Wait for your turn."]


def test_listing_the_legal_moves_builds_no_slow_remedy(monkeypatch):
    monkeypatch.setattr(attacks.Attack, "_reach_hint", lambda *_: pytest.fail("It was built."))
    assert moves_of(play(STANDOFF).engine, "Admago", REFEREE).targets["Orc"].instead


def test_a_player_is_told_of_undoing_rulings_and_house_rules_in_words():
    table = play(f"{ENGAGED}\nhouse to-hit=9 off=prone")
    table.play('move Admago to=-10 ruling="A gap"\nundo\nredo')
    house, ruled, undo, redo = (line["text"] for line in table.log("Admago", everything=True)[-4:])
    assert house == [
        "House rules from now on: “To hit” set to 9 and the rule “Prone” switched off."
    ]
    assert ruled[0] == "The referee rules, waiving the rule “Engaged”: A gap."
    assert undo[1] == f"Taken back: #7 {' '.join(ruled)}"
    assert redo[1] == f"Restored: #7 {' '.join(ruled)}"
    assert table.log(everything=True)[-1]["text"][1].startswith("Restored: #7 move Admago to=-10")


@pytest.mark.parametrize(
    ("lines", "label", "filled"),
    [
        ("morale Admago", "For a roll that changes nothing…", {"who": "Admago", "dice": "2d6"}),
        ("next missile\nshoot Admago Orc", "Give one first…", {"who": "Admago", "size": "small"}),
        ("attack Admago Orc mod=luck", "Add it…", {"name": "luck"}),
        ("define wall defense=2\nattack Admago Orc mod=wall", "Bear it…", {"name": "wall"}),
        ('note "Oops"\nretract 4\nretract 4', "Say it again…", {}),
    ],
)
def test_a_form_shows_no_placeholder(lines, label, filled):
    before, _, line = lines.rpartition("\n")
    form = offered(play(ARENA + before), THE_REFEREE, line)[1][label].form
    assert {b.key: b.value for b in form.blanks if b.value and b.kind != "flag"} == filled
