"""Effects, named modifiers and counters, in every game."""

from fractions import Fraction

import pytest

from sandlog import InputError, Refusal
from sandlog.commands.analysis.explain import explain
from sandlog.commands.analysis.odds import odds
from sandlog.commands.analysis.simulation.simulator import Simulator
from sandlog.commands.assist.completion import suggestions
from sandlog.commands.assist.gestures import moves_of
from sandlog.commands.assist.shorthand import expanded, verbs_for
from sandlog.commands.audit.audit import audit
from sandlog.commands.notation.lexer import text_of, tokens
from sandlog.commands.transfer.exporting import export_script
from sandlog.projections.state.fight import REFEREE
from support import play, proves
from support.amending import amend

SUN = """
fight "T" rules=dying-sun dice=table
join Ila side=party hp=20 at=0
join Orm side=foes npc hp=30 at=5
equip Ila dagger size=small
"""
TICKS = """
fight "T" rules=acme dice=table
join Ila side=party dexterity=4 martial-arts=2 strength=2
join Orm side=foes dexterity=2 dodge=2 stamina=2
range Ila Orm melee
battle
roll Ila successes=2
roll Orm successes=1
"""
SEA = """
fight "T" rules=sky-and-sea dice=table
join Ila side=party hero awareness=4 intellect=2 agility=2 guard=4 life=6
join Orm side=foes awareness=4 intellect=2 agility=1 guard=4 life=6
initiative
roll Ila 6
"""
ILLUSIONS = """
fight "T" rules=virtual-illusions dice=table
join Ila side=party dodge=5 health=20
join Orm side=foes dodge=5 health=20
skill Ila close-combat=5 stealth=3
"""
OPENINGS = {"dying-sun": SUN, "acme": TICKS, "sky-and-sea": SEA, "virtual-illusions": ILLUSIONS}
every_game = pytest.mark.parametrize("opening", OPENINGS.values(), ids=OPENINGS)


def card(table, who, viewer=None):
    return table.state(viewer)["combatants"][who]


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


def test_why_names_each_term_and_cites_its_entry_and_a_foe_sees_only_names():
    table = play(f"""{SUN}
        effect Orm scales defense=+3 lasts=always
        effect Orm cover defense=+2 lasts=1
        effect Ila bless attack=+1
        attack Ila Orm roll=7
    """)

    def effect_terms(who):
        sums = (
            it for reason in explain(table.engine, "8", who).steps[0].reasons for it in reason.sums
        )
        return [
            (t.amount, t.what, t.entries)
            for it in sums
            for t in it.terms
            if t.rule == "core.effect"
        ]

    assert effect_terms(None) == [(1, "bless", (7,)), (-3, "scales", (5,)), (-2, "cover", (6,))]
    assert effect_terms("Ila") == [(1, "bless", (7,))]
    assert card(table, "Orm")["effect-terms"]["cover"] == "defense +2, for this round and 1 more"
    seen = card(table, "Orm", "Ila")
    assert (seen["effects"], seen["effect-terms"]) == (["cover"], {})
    assert "scales" not in str(table.log("Ila")) + table.report(who="Ila")


def test_uses_count_actions_however_many_rolls_they_take_and_only_the_bearers():
    play(f"""{TICKS}
        effect Ila,Orm fury attack=+2 damage=+3 uses=1
        attack Ila Orm
        expect Ila.asked=8d10
        roll Ila successes=4
        expect Ila.asked=6d10 Ila.effects=fury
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
        expect last.margin=2 Ila.asked=5d10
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


def test_a_fall_to_poison_is_not_told_as_bleeding():
    table = play(f"{SUN}effect Orm poison hurt=30\nnext round")
    assert "by the poison and" in table.narration() and "blood" not in table.narration()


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


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('add-special sand-in-the-eyes "Grit, thrown"', "suffers from the sand in the eyes"),
        ('add-special sand "Blinded by sand." attack=-2', "is blinded by sand"),
        ('add-special sand "−2 to hit for two rounds"', "suffers from the sand"),
        ('add-special on-fire "Poisoned blade"', "is on fire"),
        ('add-special off-balance "A shove"', "is off balance"),
        ('add-special speed "A drug"', "suffers from the speed"),
    ],
)
def test_the_story_fits_an_effects_name_or_text_into_its_sentence(line, told):
    table = play(f"{SUN}{line}\nattack Ila Orm roll=12\nchoose Ila {line.split()[1]}")
    assert told in table.narration()
    assert "is sand" not in table.report()


@pytest.mark.parametrize("name", ["held", "bound", "frozen", "shaken", "raging", "blind"])
def test_a_participle_is_told_as_a_state(name):
    assert (
        f"Ila is {name}."
        in play(f"{SUN}effect Ila {name} attack=-1\nattack Orm Ila roll=3").narration()
    )


@pytest.mark.parametrize("name", ["blessing", "lightning", "cut", "cold", "ground", "sting"])
def test_a_noun_is_not_told_as_a_state(name):
    story = play(f"{SUN}effect Ila {name} attack=-1\nattack Orm Ila roll=3").narration()
    assert f"Ila suffers from the {name}." in story


def test_the_story_keeps_an_effects_start_and_end_in_order_among_blows_that_land_at_once():
    table = play(f"{SUN}define held attack=-1\nattack Ila Orm inflicts=held roll=11\nlift Orm held")
    story = table.narration()
    assert story.index("is held") < story.index("is no longer held")


def test_an_effect_that_ends_for_several_is_one_sentence():
    table = play(f"{SUN}effect Ila,Orm dazzled attack=-1 lasts=0\nnext round")
    assert "Each of Ila and Orm loses the effect “dazzled”." in table.report()


def test_someone_who_comes_unseen_is_said_to_be_so_and_enters_the_story_when_revealed():
    table = play(f"{SUN}attack Ila Orm roll=3\njoin Lurker side=foes npc hp=9 unseen")
    assert "Lurker is unseen." in table.report()
    assert "Lurker" not in table.narration()
    assert "Unseen at the start." in play(f"{SUN}join Lurker side=foes hp=9 unseen").report()


def test_badges_say_what_is_left_and_put_what_lasts_always_last():
    table = play(f"""{SUN}
        effect Ila tough defense=+1 lasts=always
        effect Ila cover defense=+2 lasts=2
        effect Ila luck attack=+1 uses=1 lasts=0
        track Ila arrows=3
    """)
    texts = [each.text for each in table.engine.view().picture().tokens[0].badges]
    assert texts == ["cover (2 more rounds)", "luck (1 use, this round)", "arrows 3", "tough"]


def test_taps_offer_the_namesake_that_would_strike_and_spending_last():
    table = play(f"{SUN}equip Ila dagger size=small\ntrack Ila luck=1\nattack Ila Orm roll=3")
    moves = moves_of(table.engine, "Ila", REFEREE)
    assert [each.line for each in moves.targets["Orm"].gestures] == [
        "attack Ila Orm with=second-dagger"
    ]
    assert moves.offers[-1].verb == "spend"


def test_counters_are_in_the_summary_and_not_in_the_story_or_a_foes_view():
    table = play(f"{SUN}track Ila motes=7/9\nattack Ila Orm cost=motes:2 roll=3\nnext round")
    assert "Counters of Ila: motes 5/9." in table.report()
    assert "motes" not in table.narration() + table.report(who="Orm") + str(table.log("Orm"))
    assert card(table, "Ila", "Orm")["counters"] == {}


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


@pytest.mark.parametrize(
    ("opening", "line", "message", "hint"),
    [
        (SUN, "define x atack=1", "takes no atack=", "The terms are attack, defense, damage"),
        (SUN, "define x engagement=none", "of the whole table", "weapon-attacks"),
        (SUN, "define x bars=fly", "not one of all, attack", ""),
        (SUN, "define x lasts=ever", "not a number", "always"),
        (SUN, "define x stand-cost=9", "Nobody could pay", "Lower it"),
        (SUN, "define prone attack=-1", "a condition already", "another name"),
        (SUN, "effect Ila foes", "a side already", "another name"),
        (SUN, "equip Ila sting size=tiny inflicts=venom", "not defined", "define venom"),
        (SUN, "attack Ila Orm mod=rage", "not defined", "define rage"),
        (SUN, "attack Ila Orm mod=a:1,A:2", "given twice", "name of its own"),
        (
            f"{SUN}define wall defense=+2\n",
            "attack Ila Orm mod=wall",
            "only to defense",
            "defense=wall",
        ),
        (SUN, "lift Ila cover", "has no effect cover", "no effects"),
        (SUN, "track Ila motes=5/3", "more than the maximum", "5/5"),
        (TICKS, "define x bars=guard", "not one of all", ""),
        (SEA, "effect Ila restrained", "a condition already", "another name"),
        (ILLUSIONS, "define x stelth=+1", "no term", "stealth"),
        (ILLUSIONS, "lift Ila door", "needs a reason", "ruling="),
    ],
)
def test_bad_input_is_refused_with_what_is_allowed(opening, line, message, hint):
    table = play(opening)
    before = table.engine.fingerprint
    with pytest.raises((InputError, Refusal)) as caught:
        table.do(line)
    assert message in caught.value.message and hint in caught.value.hint
    assert table.engine.fingerprint == before


@pytest.mark.parametrize(
    ("opening", "short", "whole"),
    [
        (SUN, "t Ila 1d6", "throw Ila 1d6"),
        (SUN, "de Ila s=x", "describe Ila short=x"),
        (SUN, "ef Ila x att=1", "effect Ila x attack=1"),
        (SUN, 'add-special x "y" l=z', 'add-special x "y" label=z'),
        (TICKS, "at Ila Orm c=x", "attack Ila Orm charm=x"),
        (ILLUSIONS, "at Ila Orm d=x", "attack Ila Orm deny=x"),
        (ILLUSIONS, "at Ila Orm def=1", "attack Ila Orm defense=1"),
        (f"{SUN}join Foesby side=x hp=1\n", "hurt foes 1", "hurt Foesby 1"),
        (f"{SUN}join Rat1..2 side=rat hp=1\n", "hurt rat 1", "hurt rat 1"),
    ],
)
def test_short_forms_keep_their_meaning(opening, short, whole):
    assert text_of(expanded(play(opening).engine, tokens(short))) == whole


def test_the_new_verbs_yield_a_prefix_to_the_prompts_own_commands():
    grammar = play(SUN).engine.grammar
    assert verbs_for(tokens("l"), grammar, last=["log"]) == ["log"]
    assert verbs_for(tokens("lift"), grammar, last=["lifted"]) == ["lift"]


def test_completion_offers_effects_counters_and_sides():
    engine = play(f"{SUN}define poison\neffect Orm cover\ntrack Ila arrows=2").engine

    def offered(typed):
        return [each.text for each in suggestions(engine, typed)]

    assert offered("lift Orm ") == ["cover"] and offered("spend Ila ") == ["arrows"]
    assert offered("attack Ila Orm inflicts=") == ["poison"]
    assert offered("effect ") == ["Ila", "Orm", "party", "foes"]
    assert {"lasts=", "weapon-attacks="} <= {*offered("effect Ila poison ")}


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


def test_simulate_refuses_a_maneuver_with_no_terms():
    table = play(f'{SUN}add-special sand "Grit"')
    for options in ({"always": ["party=sand"]}, {"variants": ['add-special mud "Mud"']}):
        with pytest.raises(InputError, match="has no terms") as caught:
            Simulator(table.engine, **options)
        assert "define" in caught.value.hint
    assert Simulator(table.engine).script(1)
    assert Simulator(
        table.engine, always=["party=sand"], variants=["define sand attack=-2"]
    ).script(1)


def test_a_new_threshold_warns_of_nobody_whose_effect_sets_their_own():
    hurt = f"{SUN}effect Ila tough down-at=0\nhurt Ila 20\nroll Ila 1,1\nroll Ila 3\n"
    assert play(f"{hurt}house down-at=-2").warnings == []
    assert "is still down" in play(f"{hurt}lift Ila tough\nhouse down-at=-2").warnings[-1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("effect Ila cover +2", "stands where the effect's text belongs"),
        ("define hex attack-2", "stands where the effect's text belongs"),
        ("add-special mud 1d4", "stands where the effect's text belongs"),
        ("define haste weapon-attacks=+1", "does not add to it"),
        ("track Ila luck=+1", "does not add to it"),
        ("effect Ila charmed bars=attack against=Orm", "limits only an effect's numbers"),
        ("equip Ila dart size=tiny grants=poison", "no number or setting"),
        ("attack Ila Orm mod=poison", "no number or setting"),
        ("equip Ila buckler size=tiny grants=parrying", "adds only to defense"),
    ],
)
def test_a_slip_that_would_do_nothing_or_the_opposite_is_refused(line, message):
    with pytest.raises((InputError, Refusal), match=message):
        play(f"{SUN}define poison hurt=1\ndefine parrying defense=+2\n{line}")


def test_a_misspelt_name_and_a_number_of_nothing_are_warned_of():
    assert (
        "Did you mean poison?" in play(f"{SUN}define poison hurt=1\neffect Orm posion").warnings[0]
    )
    assert "move=0 adds nothing" in play(f"{SUN}effect Orm rooted move=0").warnings[0]
    assert play(f"{SUN}define slow move=-5\neffect Orm slow move=0").warnings == []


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


def test_house_from_says_which_definitions_it_brings():
    first = play(f"{SUN}define poison hurt=1d4")
    later = play(f"{SUN}define poison hurt=9\nhouse from=1", first.as_other)
    assert "is defined: hurts 1d4" in " ".join(later.log()[-1]["text"])
