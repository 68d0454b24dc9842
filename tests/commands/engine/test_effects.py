"""Effects, named modifiers and counters, in every game."""

from fractions import Fraction

import pytest

from sandlog.commands.analysis.explain import explain
from sandlog.commands.analysis.odds import odds
from sandlog.commands.analysis.simulation.simulator import Simulator
from sandlog.commands.audit.audit import audit
from sandlog.commands.transfer.exporting import export_script
from support import play, proves
from support.amending import amend
from support.effects import ILLUSIONS, SEA, SUN, TICKS, card, every_game


def chance_to_hit(table, line="attack Ila Orm"):
    results = odds(table.engine, line).results
    return sum((results.get(each, 0) for each in ("hit", "critical", "automatic-hit")), Fraction())


@every_game
def test_an_effect_a_named_modifier_and_a_plain_one_give_the_same_odds(opening):
    table = play(f"{opening}define keen attack=+1")
    plain = chance_to_hit(table, "attack Ila Orm mod=+1")
    assert plain > chance_to_hit(table) > chance_to_hit(table, "attack Ila Orm defense=cover:+1")
    assert chance_to_hit(table, "attack Ila Orm mod=high:+3,wet:-2") == plain
    assert chance_to_hit(table, "attack Ila Orm mod=keen") == plain
    assert chance_to_hit(table.play("effect Ila keen")) == plain
    assert (
        chance_to_hit(table.play("lift Ila keen\neffect Ila hate attack=+1 against=foes")) == plain
    )
    assert chance_to_hit(table.play("effect Ila hate attack=+1 against=party")) < plain


@every_game
def test_damage_is_added_and_never_goes_below_nothing(opening):
    def mean(table):
        return sum(n * p for n, p in odds(table.engine, "attack Ila Orm").damage.items())

    table = play(opening)
    usual = mean(table)
    assert mean(table.play("effect Ila might damage=+2")) > usual
    damage = odds(table.play("effect Ila might damage=-99").engine, "attack Ila Orm").damage
    assert min(damage) == 0 and mean(table) <= usual


@every_game
@proves("effect", "cost")
def test_bars_and_costs_refuse_and_only_a_bar_yields_to_a_ruling(opening):
    play(f"""{opening}
        track Ila motes=3/5
        reject core.cost attack Ila Orm cost=motes:4 ruling="Please"
        reject core.cost attack Ila Orm cost=mana:1
        reject core.cost spend Ila motes 4
        effect Ila held bars=attack
        reject core.effect attack Ila Orm
        attack Ila Orm cost=MOTES:2 ruling="A lucky slip"
        gain Ila motes 9
        expect Ila.counters.motes=5
    """)


def test_the_same_name_replaces_itself_others_add_up_and_a_definition_changes_only_later_uses():
    play(f"""{SUN}
        define bless attack=+1 lasts=3
        effect Ila bless
        effect Ila BLESS attack=+2
        effect Ila rage attack=+3
        define bless attack=+9
        attack Ila Orm roll=4
        expect last.total=9 Ila.effects=bless,rage
    """)


def test_uses_count_actions_however_many_rolls_they_take_and_only_the_bearers():
    play(f"""{TICKS}
        effect Ila,Orm fury attack=+2 damage=+3 uses=1
        attack Ila Orm
        expect Ila.asked=8d10
        roll Ila successes=4
        expect Ila.asked=5d10 Ila.effects=fury
        roll Ila successes=0
        expect Ila.effects=none Orm.effects=fury
    """)
    play(f"""{SUN}
        effect Ila lucky critical=natural-10 weapon-attacks=2 uses=1
        attack Ila Orm mod=+1 roll=10
        choose Ila none
        expect last.result=critical Ila.effects=none
    """)


def test_personal_settings_hold_for_the_bearer_alone_and_the_newest_wins():
    table = play(f"""{SUN}
        equip Orm claws size=small
        effect Orm many-armed weapon-attacks=3
        attack Ila Orm roll=3
        reject acted attack Ila Orm
        attack Orm Ila roll=3
        attack Orm Ila roll=3
        effect Orm keen critical=natural-4
        effect Orm dull critical=natural-11
        attack Orm Ila roll=11 label=third
        choose Orm none
        reject acted attack Orm Ila
        effect Ila frail dead-at=0
        hurt Ila 30
        expect Ila.status=dead house.dead-at=none
    """)
    rules = {rule.id: rule.text for rule in explain(table.engine, "third").rules}
    assert "11" in rules["dying-sun.critical"]
    play(f"{SEA}effect Ila haste actions=2\nevade Ila\nevade Ila\nreject one-action evade Ila")
    play(
        f"""{ILLUSIONS}
        effect Ila haste actions=2
        pass Ila
        pass Orm
        pass Ila
        reject one-action pass Orm
    """
    )


def test_each_games_own_numbers():
    play(f"""{SUN}
        effect Ila slow move=-30
        effect Orm brave morale=+4
        morale Orm roll=7
        expect Orm.conditions=none
        next movement
        reject too-far move Ila to=-11
        move Ila to=-10
    """)
    play(f"""{TICKS}
        expect Orm.dv=2
        effect Orm quick dexterity=+2 stamina=+2 soak=+1
        expect Orm.dv=3
        effect Ila strong strength=+4 martial-arts=+1
        attack Ila Orm
        expect Ila.asked=7d10
        roll Ila successes=5
        expect last.margin=2 Ila.asked=3d10
    """)
    play(
        f"""{SEA}
        effect Ila deft maneuver=+2
        outflank Ila Orm mod=mud:-1 roll=4
        expect last.maneuver=success
    """
    )
    play(
        f"""{ILLUSIONS}
        effect Ila cloak stealth=+2
        try Ila sneak skill=stealth difficulty=5 roll=3,3
        expect last.total=5
    """
    )


def test_a_weapons_effects_count_only_in_its_attacks_and_its_namesake_is_used_in_turn():
    table = play(f"""{SUN}
        define silver
        define keen attack=+2
        effect Orm werewolf defense=-3 against=silver
        equip Ila dagger size=small grants=keen,silver
        attack Ila Orm with=dagger roll=5
        expect last.total=5
        attack Ila Orm with=dagger roll=5
        expect last.total=10
    """)
    assert "a dagger (small) and a second dagger (small)" in table.report()


def test_harm_comes_at_the_bearers_tick_and_in_each_round_that_it_holds():
    play(f"""{TICKS}
        effect Ila burning hurt=1 lasts=4
        guard Ila
        next
        expect clock.tick=1 Ila.wounds=0
        guard Orm
        next
        expect clock.tick=3 Ila.wounds=1
    """)
    table = play(f"""{SUN}
        hurt Orm 5
        effect Orm troll heal=2 lasts=always
        effect Ila poison hurt=1d4 lasts=1
        effect Ila acid hurt=1d6 uses=1
        next round
        roll Ila 3
        roll Ila 6
        expect Ila.hp=11 Orm.hp=27 Ila.effects=poison
        hurt Orm 40
        next round
        expect Ila.effects=none Orm.status=dead waiting=none
    """)
    assert "by the poison" in table.narration() and "troll" not in table.report(who="Ila")


def test_nobody_waits_for_someone_who_can_do_nothing():
    play(f"{TICKS}effect Ila,Orm frozen bars=all lasts=2\nnext\nguard Orm\nnext\nattack Ila Orm")
    play(f"{ILLUSIONS}initiative Orm,Ila\neffect Orm surprised bars=all lasts=0\nattack Ila Orm")
    play(f"""{SUN}
        attack Orm Ila roll=3
        effect Orm held bars=attack
        next movement
        flee Ila
        expect Ila.status=fled
    """)


def test_an_added_maneuver_is_an_effect_and_a_condition_that_end_together():
    play(f"""{SUN}
        add-special sand "blinded" attack=-2 lasts=0
        add-special mark "A mark"
        set Orm conditions=mark ruling="Chalk"
        attack Ila Orm roll=12
        choose Ila sand
        expect Orm.conditions=mark,sand Orm.effects=mark,sand
        next round
        lift Orm mark
        expect Orm.conditions=none Orm.effects=none
    """)


def test_what_goes_along_to_a_copy_and_a_later_fight():
    first = play(f"""{SUN}
        define poison hurt=1
        define unused attack=+1
        equip Ila dart size=tiny inflicts=poison cost=darts
        effect Ila tough defense=+1 lasts=always
        effect Ila cover defense=+2
        track Ila darts=3 motes=4/9
        spend Ila darts
        join Twin like=Ila
        expect Twin.effects=tough Twin.counters.darts=3
    """)
    for rest, motes in (("", 4), ("rested", 9)):
        later = play(
            f"""fight "U" rules=dying-sun after=1 keep=Ila {rest}
            expect Ila.effects=tough Ila.counters.darts=2 Ila.counters.motes={motes}
            effect Ila unused""",
            first.as_other,
        )
        assert card(later, "Ila")["effect-terms"]["unused"] == "attack +1"
    other = play(
        """fight "V" rules=dying-sun dice=table
        join Ann,Bo like=Ila from=1
        attack Ann Bo with=dart roll=12
        choose Ann none
        expect Bo.effects=tough,poison Ann.counters.darts=2
        reject core.unknown-name attack Bo Ann inflicts=unused
        house from=1
        attack Bo Ann inflicts=unused""",
        first.as_other,
    )
    assert audit(other.engine).differences == []


def test_an_amended_effect_changes_what_follows():
    table = play(
        f"{SUN}effect Ila bless attack=+1 label=b\nattack Ila Orm roll=9\nexpect Orm.hp=30"
    )
    amend(table.engine, "b", "effect Ila bless attack=+3")
    assert card(table, "Orm")["hp"] == 28 and audit(table.engine).verdict == "sound"


@every_game
def test_tactics_play_on_under_any_bar(opening):
    verbs = play(opening).engine.game.barrable_verbs
    for bars in ("all", "attack", ",".join(verbs[1:])):
        script, _ = Simulator(play(f"{opening}effect Orm held bars={bars}").engine).script(1)
        assert "\nattack Ila Orm" in script or bars == ",".join(verbs[1:])
        assert bars not in ("all", "attack") or "\nattack Orm" not in script


def test_an_archer_with_no_arrows_left_closes_in():
    table = play(f"""{SUN.replace("at=5", "at=90")}
        track Ila arrows=1
        equip Ila bow size=large missile cost=arrows:1
        effect Orm rooted bars=all defense=-6
    """)
    script, _ = Simulator(table.engine).script(1)
    assert script.count("\nshoot Ila") == 1 and "Won by party" in script


def test_lifting_a_block_is_a_decree_though_lifting_an_effect_is_not():
    table = play(f"{ILLUSIONS}block Ila door total=9\neffect Ila cover")
    assert Simulator(table.engine, variants=["lift Ila door"]).script(1)
    table.do("lift Ila cover")
    table.do('lift Ila door ruling="Moot"')
    assert [each.reason for each in audit(table.engine).adjustments] == ["Moot"]


def test_a_defined_effect_counts_once_however_it_comes():
    play(f"""{SUN}
        define rage attack=+2
        effect Ila rage
        equip Ila axe size=small grants=rage
        attack Ila Orm with=axe mod=rage roll=4
        expect last.total=6
    """)


@pytest.mark.parametrize("harm", ["3\nnext", "1d4\nnext\nroll Ila 3"])
def test_healing_follows_the_harm_of_the_same_round(harm):
    play(f"{ILLUSIONS}effect Ila regen heal=5\neffect Ila poison hurt={harm}\nexpect Ila.damage=0")


def test_lifting_an_effect_drops_the_roll_for_its_harm():
    table = play(f"{ILLUSIONS}effect Ila venom hurt=1d4\nnext\nlift Ila venom")
    assert table.state()["waiting"] == [] and card(table, "Ila")["damage"] == 0


def test_a_bar_holds_for_what_amounts_to_the_same():
    play(f"{SUN}effect Ila held bars=move\nreject core.effect attack Ila Orm charge")
    play("""
        fight "T" rules=sky-and-sea dice=table
        terrain 0 cover
        join Ila side=party hero awareness=4 intellect=2 agility=2 guard=4 span=0
        join Orm side=foes awareness=4 intellect=2 agility=1 guard=4 span=0
        effect Orm held bars=attack
        effect Ila glowing bars=hide
        initiative target=1
        roll Ila 6
        reject core.effect run Ila to=0 hide
        attack Ila Orm roll=1
        expect Orm.may-counter=none
        reject core.effect counter Orm
    """)


def test_a_script_can_be_made_of_a_later_fight_whose_effect_names_a_skill():
    first = play(f"{ILLUSIONS}define adept stealth=+2\neffect Ila adept lasts=always")
    later = play('fight "U" rules=virtual-illusions after=1 keep=Ila', first.as_other)
    play(f"{export_script(later.engine, False)}\nexpect Ila.effects=adept")
