"""An undo keeps the dice, a second chance needs a reason, and every engine roll is counted."""

import pytest

from sandlog import InputError
from sandlog.commands.audit.audit import audit
from sandlog.commands.verify.verify import verify
from sandlog.projections.views.doubt_words import reasons_owed
from support import play
from support.amending import amend
from support.cheating import kinds
from support.duels import DUEL, ENGINE_DUEL
from support.forgery import entries_of, rehashed

CALM = ENGINE_DUEL.replace("dice=engine", "seed=calm")
"""No roll of this seed is a fumble or a critical."""
MISS = "attack Ana Bo mod=-20"
POOLS = """
fight "Pools" rules=acme seed=pools
join Ana side=a dexterity=4 melee=2 wits=5 awareness=5
join Bo side=b health=0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0
range Ana Bo melee
battle
"""
TYPED_POOLS = (
    POOLS.replace("seed=pools", "dice=table") + "roll Ana successes=4\nroll Bo successes=0\n"
)
WRESTLERS = 'fight "Mat" rules=virtual-illusions seed=mat\njoin Ana,Bo,Cy side=a dodge=1\n'


def lines(text):
    return text.replace("; ", "\n")


def faces(table, purpose="attack"):
    return [
        list(e.get("faces", ())) for e in table.events("rolled") if e["slot"]["purpose"] == purpose
    ]


def due(table, since=0):
    return [each.seq for each in reasons_owed(table.engine.replay, since)]


@pytest.mark.parametrize(
    "again",
    [
        "undo; attack Ana Bo mod=-19",
        "undo; attack Ana Bo with=knife mod=-20",
        "undo; join Cy like=Bo; attack Ana Cy mod=-20",
        f"undo; attack Bo Ana mod=-20; {MISS}",
        f'undo; {MISS} salt="for luck"',
        f"switch 3; {MISS}",
        f"undo; {MISS}; undo; redo; undo; {MISS}",
    ],
)
def test_the_next_roll_for_that_purpose_takes_the_undone_faces(again):
    table = play(CALM + MISS)
    (first,) = faces(table)
    assert faces(table.play(lines(again)))[-1] == first
    assert (kinds(table), audit(table.engine).rerolls, due(table)) == (set(), [], [])


def test_undone_rolls_come_back_in_their_order():
    table = play(lines(f"{CALM}{MISS}; {MISS}"))
    both = faces(table)
    assert both[0] != both[1] and faces(table.play(lines(f"undo; undo; {MISS}; {MISS}"))) == both


def test_copying_out_an_undone_engine_roll_keeps_it_and_its_proof():
    table = play(CALM + MISS)
    (first,) = faces(table)
    table.play(f"undo\n{MISS} roll={sum(first)}")
    assert [(e["source"], e["number"]) for e in table.events("rolled")] == [("engine", 1)]
    assert kinds(table) == set()


def test_a_pool_keeps_its_first_faces_however_it_grows_and_shrinks():
    table, seen = play(f"{POOLS}attack Ana Bo"), []
    for mod in (2, -2, 3, 0):
        seen += faces(table)
        table.play(f"undo\nattack Ana Bo mod={mod}")
    assert [len(each) for each in seen] == [4, 6, 2, 7]
    assert all(each == seen[-1][: len(each)] for each in seen) and kinds(table) == set()


def test_damage_that_a_corrected_attack_does_without_is_no_concern_and_is_kept():
    table = play(f"{POOLS}attack Ana Bo bonus=5")
    damage = faces(table, "damage")
    table.play("undo\nattack Ana Bo mod=-3")
    assert damage and (faces(table, "damage"), kinds(table)) == ([], set())
    assert faces(table.play("undo\nattack Ana Bo bonus=5"), "damage") == damage


@pytest.mark.parametrize(
    "cheat",
    [
        "undo",
        f"undo; next round; {MISS}",
        "undo; end",
        "switch 5; dodge Ana",
        "undo to=1; join Anna side=left hp=20; join Bo side=right hp=20; attack Anna Bo mod=-20",
        f'undo ruling="Luck"; {MISS}; switch 6',
    ],
)
def test_a_roll_that_is_thrown_away_is_a_concern_whatever_follows(cheat):
    assert kinds(play(lines(f"{CALM}{MISS}; {cheat}"))) == {"thrown-away"}


def test_an_inserted_attack_cannot_push_a_roll_off_the_line():
    table = play(f"{CALM}{MISS}\n")
    amend(table.engine, "6", MISS, insert=True, answers=["roll"])
    assert kinds(table) == set()
    assert kinds(table.play("undo")) == {"thrown-away"}


def test_a_roll_that_an_amendment_leaves_out_counts_only_beside_a_fresh_one():
    table = play(f"{CALM}{MISS} label=x")
    (first,) = faces(table)
    amend(table.engine, "x", "attack Bo Ana mod=-20", answers=["roll"])
    assert kinds(table) == set() and faces(table.play(MISS))[-1] == first

    table = play(f"{CALM}{MISS} with=axe label=x")
    amend(table.engine, "x", f"{MISS} with=axe", insert=True, skip=True, answers=["roll"])
    assert kinds(table) == {"made-again"}

    table = play(f"{CALM}{MISS} label=x")
    amend(table.engine, "x", "dodge Ana")
    assert kinds(table) == set() and kinds(table.play("throw Ana 2d6")) == {"made-again"}


def test_a_roll_cannot_be_moved_to_another_round_and_lost_there():
    table = play(f"{CALM}{MISS} label=x")
    amend(table.engine, "x", "next round label=turn", insert=True)
    amend(table.engine, "turn", MISS, insert=True, answers=["roll"])
    assert kinds(table) == set()
    amend(table.engine, "x", "dodge Ana")
    assert kinds(table) == {"made-again"}


def test_dropping_a_roll_needs_a_reason():
    for ruling, found in ((None, {"thrown-away"}), ("She never attacked", set())):
        table = play(f"{CALM}{MISS}\nnext round")
        amend(table.engine, "6", drop=True, ruling=ruling)
        assert kinds(table) == found


@pytest.mark.parametrize("opening", [CALM, DUEL])
def test_a_second_chance_with_a_reason_is_listed_and_told_and_is_no_concern(opening):
    rolls = ("", "") if opening == CALM else (" roll=1,3", " roll=4,5")
    table = play(opening + MISS + rolls[0])
    first = ", ".join(map(str, faces(table)[0]))
    told = table.play('undo ruling="The die was cocked"').do(MISS + rolls[1])
    again = ", ".join(map(str, faces(table)[0]))
    both = f"was {first} (#6), and is now {again} (#8), by a ruling: The die was cocked."
    assert first != again and both in told
    assert both in " ".join(table.report().split()) and both in " ".join(
        table.log("Ana")[-1]["text"]
    )
    foes = " ".join(table.log("Bo")[-1]["text"])
    assert "is made again by a ruling: The die was cocked. It had read: “Ana attacks" in foes
    result = audit(table.engine)
    assert kinds(table) == set() and "It holds 1 ruling." in result.text
    assert [(each.seq, each.reason) for each in result.rulings] == [(7, "The die was cocked")]
    assert [(each.undone.shows, each.again.shows) for each in result.rerolls] == [(first, again)]


def test_a_ruling_for_something_else_excuses_no_second_chance():
    blow = 'attack Ana Bo mod=-20 ruling="She is quick"'
    table = play(lines(f"{DUEL}dodge Ana; {blow} roll=3; undo; {blow} roll=11"))
    assert kinds(table) == {"made-again"}


def test_a_reason_falls_due_only_once_the_roll_cannot_be_used():
    table = play(lines(f"{CALM}{MISS}; undo; attack Bo Ana mod=-20; next"))
    assert due(table) == []
    assert (due(table.play("next round"), 9), due(table.play("next"), 10)) == ([7], [])
    told = table.do('justify 7 "It was Bo who attacked"')
    assert "is set aside by a ruling: It was Bo who attacked." in told
    assert (kinds(table), due(table), audit(table.engine).ruled) == (set(), [], 1)
    with pytest.raises(InputError, match="#7 needs no reason"):
        table.do('justify 7 "Again"')


@pytest.mark.parametrize(
    ("played", "found"),
    [
        ("attack Ana Bo roll=11", {"typed-roll"}),
        ('attack Ana Bo roll=11 ruling="Rolled in the open"', set()),
        ('attack Ana Bo roll=11; justify 6 "Rolled in the open"', set()),
        ("attack Ana Bo roll=11; undo", set()),
        (f'{MISS}; undo ruling="We use real dice for this"; attack Ana Bo roll=11', set()),
    ],
)
def test_a_typed_roll_in_a_fight_with_engine_dice(played, found):
    table = play(lines(CALM + played))
    assert kinds(table) == found
    amend(table.engine, "2", "join Ana side=left hp=21")
    assert kinds(table) == found
    assert ("Ana's dice were typed" in " ".join(table.report().split())) != played.endswith("undo")
    assert bool(audit(table.engine).ruled) == ('"' in played)


def test_the_kind_of_dice_cannot_be_switched_to_type_a_roll():
    def switch(dice):
        amend(table.engine, "1", f'fight "Duel" dice={dice}')

    table = play(f"{DUEL}attack Ana Bo roll=11")
    switch("engine")
    assert kinds(table) == set()
    switch("table")
    assert kinds(table.play("attack Bo Ana roll=11")) == set()
    switch("engine")
    assert kinds(table) == {"typed-roll"}


def test_an_amendment_keeps_an_engine_pool_and_shows_no_new_die_in_a_preview(sandlog):
    sandlog.script(f"{POOLS}attack Ana Bo label=x\nguard Bo ruling=Early")

    def rolled():
        events = (event for line in sandlog.json("log") for event in line["events"])
        return next(e["faces"] for e in events if "faces" in e and e["slot"]["purpose"] == "attack")

    first = rolled()
    assert "only with --keep" in sandlog("amend", "x", "attack Ana Bo mod=3")
    sandlog("amend", "x", "attack Ana Bo mod=3", "--keep")
    assert (rolled()[:4], len(rolled())) == (first, 7)
    sandlog("amend", "x", "attack Ana Bo mod=-2", "--keep")
    assert rolled() == first[:2]
    assert [each["kind"] for each in sandlog.json("audit")["concerns"]] == ["public-seed"]


@pytest.mark.parametrize("answer", ["7,8", "roll Ana 1,2,3,4,7,8", "roll"])
def test_an_amendment_keeps_typed_faces_and_asks_only_for_the_new_dice(answer):
    table = play(f"{TYPED_POOLS}attack Ana Bo roll=1,2,3,4 label=x")
    result = amend(table.engine, "x", "attack Ana Bo mod=2", answers=[answer])
    (grown,) = faces(table)
    assert (grown[:4], len(grown), result.dropped) == ([1, 2, 3, 4], 6, [])
    assert verify(table.engine.links).ok and audit(table.engine).verdict == "sound"
    amend(table.engine, "x", "attack Ana Bo mod=-1")
    assert faces(table) == [[1, 2, 3]] and audit(table.engine).verdict == "sound"


@pytest.mark.parametrize(
    ("first", "again", "found"),
    [
        ("roll=1,2,3,4", "mod=2 roll=1,1,2,3,4,5", set()),
        ("roll=1,2,3,4", "mod=-1 roll=1,2,3", set()),
        ("roll=1,2,3,4", "mod=-1 roll=2,3,4", {"made-again"}),
        ("roll=1,2,3,4", "mod=1 roll=1,2,3,9,9", {"made-again"}),
        ("successes=0", "mod=1 successes=2", set()),
        ("successes=0", "mod=1 successes=3", {"made-again"}),
    ],
)
def test_stunt_dice_that_are_awarded_after_a_typed_roll(first, again, found):
    table = play(f"{TYPED_POOLS}attack Ana Bo {first}\nundo\nattack Ana Bo {again}")
    assert kinds(table) == found


@pytest.mark.parametrize(
    ("played", "ref", "line"),
    [
        (CALM + MISS, "6", MISS),
        (f"{CALM.replace('seed=', 'dice=table seed=')}{MISS}\nroll Ana", "7", "roll Ana"),
        (f"{DUEL}{MISS} roll=3", "6", f"{MISS} roll=9"),
    ],
)
def test_an_amendment_with_a_ruling_gives_fresh_dice_to_its_own_line_only(played, ref, line):
    table = play(f'{played}\nattack Bo Ana mod=-20 roll=4,5 ruling="In the open"')
    amend(table.engine, ref, line, ruling="A point of luck")
    (reroll,) = audit(table.engine).rerolls
    assert (reroll.who, reroll.ruling, kinds(table)) == ("Ana", "A point of luck", set())
    assert reroll.undone.shows != reroll.again.shows and faces(table)[-1] == [4, 5]


def test_kept_dice_and_reasons_outlast_the_process_and_its_snapshots(sandlog):
    sandlog.script(CALM + "next\n" * 400 + MISS + "\nundo" + '\nnote "Later"' * 130)
    assert "Engine roll 1," in sandlog("do", MISS)
    assert "Engine roll 2," in sandlog("undo", "--ruling", "Luck") + sandlog("do", MISS)
    sandlog("undo")
    assert 'justify 541 "WHY"' in " ".join(sandlog.run("do", "next round").stderr.split())


def test_a_second_roll_cannot_take_the_place_of_a_first_that_is_amended_away():
    table = play(f"{CALM}{MISS} label=x\n{MISS}")
    amend(table.engine, "x", "track Ana n=1")
    assert kinds(table) == {"made-again"}


def test_typing_a_line_again_does_not_clear_its_doubt():
    table = play(f"{CALM}{MISS} label=x")
    amend(table.engine, "x", "next round")
    amend(table.play(MISS).engine, "x", drop=True)
    assert kinds(table) == kinds(table.play(f"undo\n{MISS}")) == {"made-again"}


@pytest.mark.parametrize(
    ("script", "line"),
    [
        (f"{CALM}effect Bo poison hurt=1d6 label=x\nnext round", "effect Bo venom hurt=1d6"),
        (f"{WRESTLERS}try Ana wrestle against=Bo label=x", "try Bo wrestle against=Ana"),
    ],
)
def test_a_new_name_for_the_same_roll_is_a_second_chance(script, line):
    table = play(script)
    amend(table.engine, "x", line, answers=["roll"])
    assert kinds(table) == {"made-again"}


def test_an_opposers_roll_cannot_be_shopped_for():
    table = play(lines(f"{WRESTLERS}try Ana sneak against=Bo; undo; try Ana sneak against=Cy"))
    assert kinds(table) == {"thrown-away"}


def test_damage_in_an_entry_of_its_own_is_not_thrown_away_by_a_correction():
    at_the_table = TYPED_POOLS + lines("attack Ana Bo bonus=5; roll Ana; roll Ana; undo 3\n")
    assert kinds(play(at_the_table + lines("attack Ana Bo defense=+30; roll Ana; end"))) == set()


def test_a_roll_that_is_amended_into_an_action_stays_with_its_own_question():
    table = play(f"{DUEL}attack Ana Bo\nroll Ana 7")
    amend(table.engine, "7", "attack Ana Bo mod=2")
    assert audit(table.engine).verdict == "sound"


@pytest.mark.parametrize(
    ("between", "fault"),
    [
        ("undo; next round", "The engine would roll 2d6 for Ana, and did not."),
        ("throw Bo 1d6", "keeps engine roll 1, which was not taken back"),
        ("undo; dodge Ana", "keeps engine roll 1 for another combatant or purpose"),
    ],
)
def test_a_roll_that_was_not_due_cannot_be_passed_off_as_kept(sandlog, between, fault):
    who = "Bo" if "dodge" in between else "Ana"
    sandlog.script(lines(f"{CALM}throw Ana 2d6; {between}; throw {who} 2d6"))
    entries = entries_of(sandlog("export"))
    first, *_, last = (e for entry in entries for e in entry["events"] if "faces" in e)
    last.update(first | {"slot": last["slot"], "kept": True})
    entries[-1]["events"][-1]["sum"] = first["sum"]
    done = sandlog.run("audit", "-", stdin=rehashed(entries))
    assert done.returncode == 1
    assert fault in " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize(
    ("then", "found"),
    [
        ("hurt Bo 1d2", set()),
        ("hurt Bo 1d2; hurt Bo 5d2", {"made-again"}),
        ("hurt Bo 3d2; undo; hurt Bo 1d2; hurt Bo 5d2", {"made-again"}),
        ('hurt Bo 1d2; undo ruling="Luck"; hurt Bo 2d2', set()),
        ("hurt Bo 1d2; next round; hurt Bo 2d2", set()),
        ("hurt Bo 1d2; undo; hurt Bo 6d2; hurt Bo 2d2", set()),
    ],
)
def test_a_roll_cannot_be_split_to_make_most_of_its_dice_again(then, found):
    assert kinds(play(lines(f"{CALM}hurt Bo 6d2; undo; {then}"))) == found
