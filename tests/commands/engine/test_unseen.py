"""Unseen foes: other sides know nothing of them until they are revealed, or act against someone."""

import pytest

from sandlog import Logbook, Refusal, SandlogError
from sandlog.cli.web.page import replay_page
from sandlog.commands.audit.audit import audit
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.seats import permission
from sandlog.commands.transfer.exporting import export_script
from sandlog.events.storage.seats import Seat
from sandlog.projections.state.fight import Viewer
from support import play

# The sheets of two, the lurker's own, the lines that start play, and its first blow.
GAMES = {
    "dying-sun": ("hp=9 at=0", "hp=7 at={n}", "next round", "attack {x} Ila mod=+9 roll=3"),
    "acme": (
        "dexterity=2",
        "wits={n}",
        "battle\nroll Ila successes=1\nroll Orm successes=1",
        'attack {x} Ila ruling="Leaps"',
    ),
    "sky-and-sea": (
        "awareness=2 intellect=1 agility=1 guard=3",
        "awareness=1 intellect=1 agility=1 guard={n} span={n}",
        "initiative target=1",
        "attack {x} Ila ranged",
    ),
    "virtual-illusions": ("dodge=3", "dodge={n} area=loft", "next", "attack {x} Ila ruling=x"),
}
every_game = pytest.mark.parametrize("game", GAMES)


def ambush(game, x=None, n=4):
    sheet, own, start, _ = GAMES[game]
    table = play(f'fight "T" rules={game} dice=table\njoin Ila side=party {sheet}')
    table.play(f"join Orm side=foes {sheet}\n{start}")
    if x:
        table.play(f"join {x} side=shadows {own.format(n=n)} unseen")
        table.play(f"roll {x} successes=1" if game == "acme" else "")
        table.play(f'effect {x} cloak\nnote "It hungers"\ndescribe {x} pronouns=it\nhurt {x} 1')
    return table


@every_game
@pytest.mark.parametrize("viewer", [Viewer(("Ila",)), Viewer(())], ids=["player", "spectator"])
def test_a_fight_with_someone_unseen_looks_like_one_without(game, viewer):
    def shown(table):
        view = table.engine.view(viewer)
        page = replay_page(table.engine, viewer=viewer, lasting=False)
        return view.state(), list(view.log(True)), view.picture(), view.last, page

    assert shown(ambush(game, "Wyrm")) == shown(ambush(game))


@every_game
def test_its_own_side_and_the_referee_see_it_and_a_reveal_or_its_first_blow_shows_it(game):
    table = ambush(game, "Wyrm")
    assert table.state()["combatants"]["Wyrm"]["unseen"] and "Wyrm" in table.report(who="Wyrm")
    for line in ("reveal shadows", GAMES[game][3].format(x="Wyrm")):
        assert "Wyrm is revealed." in table.do(line)
        assert table.state("Ila")["combatants"]["Wyrm"]["effects"] == ["cloak"]
        assert "Wyrm" in table.narration("Ila") and "It hungers" not in table.report(who="Ila")
        table.do("undo")
        assert "Wyrm" not in str(table.log("Ila", everything=True))


@every_game
def test_a_seat_cannot_tell_its_name_from_nobodys(game):
    def refusal(table):
        engine, seat = table.engine, Seat.new("player", "Ila", ["Ila"])
        errors = []
        for line in ("attack Ila Wyrm", "attack Wyrm Ila", "attack Ila Wyrn"):
            with pytest.raises(SandlogError) as caught:
                permission.declare(engine, seat, engine.read(tokens(line)))
            errors.append((type(caught.value), caught.value.message, caught.value.hint))
        return errors

    assert refusal(ambush(game, "Wyrm")) == refusal(ambush(game))


def test_the_unseen_hold_up_no_turn_and_resist_no_move():
    table = ambush("virtual-illusions", "Wyrm").play("initiative Wyrm,Ila\npass Ila")
    assert table.state("Ila")["combatants"]["Ila"]["initiative"] == 1
    table = ambush("acme", "Wyrm").play("close Ila Orm\nguard Orm\nguard Wyrm\nnext")
    assert [owed["who"] for owed in table.state()["waiting"]] == ["Ila", "Orm"]
    with pytest.raises(Refusal, match="Orm is not unseen"):
        table.do("reveal Orm")


def test_a_script_keeps_a_copy_from_another_fight_unseen_and_its_health_rolled():
    bestiary = play('fight "B" rules=dying-sun\njoin Rat side=foes npc hp=3')
    lines = 'fight "T" rules=dying-sun dice=table\njoin Lurker like=Rat from=1 hp=1d6 unseen'
    script = export_script(play(f"{lines}\nroll Lurker 5", bestiary.as_other).engine, False)
    assert "hp=1d6" in script
    play(f"{script}\nexpect Lurker.unseen=yes Lurker.hp=5")


@pytest.mark.parametrize(
    "line",
    [
        'effect Orm ward "warded by Lurker" defense=+1',
        "effect Ila bane attack=+2 against=Lurker",
        "effect Ila bane attack=+2 against=shadows",
        "define bane attack=+2 against=Lurker\neffect Ila bane",
        'note "Zed waits behind the pillar"',
        "join Lurker2 like=Lurker",
    ],
)
def test_no_effect_note_or_copy_gives_it_away(line):
    table = ambush("dying-sun")
    table.play(f'join Lurker name="Zed the Silent" side=shadows hp=5 unseen\n{line}')
    table.play("attack Ila Orm roll=3")
    seen = f"{table.state('Ila')} {table.log('Ila')} {table.report(who='Ila')}"
    assert [word for word in ("Lurker", "Zed", "shadows") if word in seen] == []


def test_it_stays_unseen_in_a_later_fight_and_a_copy_can_be_told_otherwise():
    first = ambush("dying-sun", "Lurker")
    lines = """fight "U" rules=dying-sun after=1 keep=Ila,Lurker
        join Twin like=Lurker unseen=no
        join Far like=Lurker from=1
        expect Lurker.unseen=yes Twin.unseen=no Far.unseen=yes"""
    later = play(lines, first.as_other)
    assert audit(later.engine).verdict == "sound"
    play(f"{export_script(later.engine, False)}\n{lines.splitlines()[-1]}")


def test_a_line_for_its_side_reads_as_if_it_were_not_there():
    plain, hidden = ambush("dying-sun"), ambush("dying-sun")
    hidden.play("join Lurker side=foes hp=5 unseen")
    for table in (plain, hidden):
        table.play("equip foes knife size=small")
    assert len({(t.log("Ila")[-1]["line"], t.log("Ila")[-1]["by"]) for t in (plain, hidden)}) == 1


def test_a_players_log_cannot_be_searched_for_it(sandlog):
    sandlog.script(
        'fight "T" rules=dying-sun\njoin Ila side=a hp=5\njoin Lurker side=b hp=5 unseen'
    )
    with Logbook(sandlog.db) as book:
        for name in ("Lurker", "Nobody"):
            with pytest.raises(Refusal) as caught:
                book.log("Ila", who=name)
            assert "Lurker" not in caught.value.hint
