from itertools import cycle

from games.virtual_illusions.arena import YARD, attack

from support import play, proves, varies


@proves("one-action")
def test_one_action_an_exchange_and_next_may_cut_it_short():
    play(f"""{YARD}
        expect clock.exchange=1
        pass Ana
        reject one-action attack Ana Cur
        reject one-action block Ana door
        reject one-action try Ana door
        reject one-action pass Ana
        move Ana to=roof
        next
        expect clock.exchange=2
        pass Ana
    """)


@proves("turn-order")
def test_initiative_binds_the_listed_and_holds_until_replaced():
    play(f"""{YARD}
        initiative Ana,Cur,Bo
        reject core.duplicate-name initiative Ana,ana
        reject turn-order pass Cur
        pass Dog
        pass Ana
        reject turn-order pass Bo
        set Cur status=out ruling="Faints"
        pass Bo
        next
        reject turn-order pass Bo
        initiative Bo,Ana
        pass Bo
    """)


@proves("unable", "no-target")
def test_damage_that_reaches_health_puts_a_combatant_out():
    play(f"""{YARD}
        block Cur door total=5
        extend Cur 3
        {attack("Ana Cur", 21)}
        expect Cur.damage=11 Cur.status=active
        {attack("Bo Cur", 11)}
        expect Cur.damage=12 Cur.status=out Cur.blocks.door=none
        next
        reject unable pass Cur
        reject unable block Cur door
        reject no-target attack Ana Cur ruling="Kick"
        reject no-target attack Ana Ana ruling="Slip"
        reject no-target try Ana wall against=Cur
        reject no-target try Ana wall against=Ana
    """)


@varies("out-moves")
def test_the_out_keep_aspects_tags_and_advantage_and_move_or_give_only_by_a_house_rule():
    play(f"""{YARD}
        {attack("Cur Ana aspect=dazed skill=rods", 9, "feint smash")}
        set Cur damage=12 ruling="A fall"
        expect Cur.status=out Cur.tags=dazed Cur.advantage.hit=1
        set Ana status=out ruling="Faints"
        expect Ana.aspects=dazed
        reject unable move Cur to=gutter
        reject unable give Cur dazed on=Ana to=Dog
        house out-moves=allowed
        move Cur to=gutter
        give Cur dazed on=Ana to=Dog
        expect Dog.tags=dazed Cur.area=gutter
    """)


def test_without_health_damage_only_adds_up_and_an_ally_may_be_attacked():
    play(f"""{YARD}
        {attack("Ana Bo", 105)}
        {attack("Cur Bo", 6)}
        expect Bo.damage=101 Bo.status=active
    """)


def test_a_feeble_tool_never_heals():
    play(f"""{YARD}
        equip Ana feather damage=-5
        {attack("Bo Cur", 13)}
        {attack("Ana Cur with=feather", 12)}
        expect last.result=hit last.outcome=2 last.damage=0 Cur.damage=3
    """)


@proves("out-of-range")
def test_close_combat_needs_one_area():
    play(f"""{YARD}
        move Ana to=roof
        reject out-of-range attack Ana Cur
        reject out-of-range block Ana knives guard=Bo
        block Ana knives guard=Bo skill=rods total=5
        next
        {attack("Ana Cur skill=rods", 11)}
        expect Cur.damage=1
    """)


def test_nothing_but_answers_and_decrees_goes_on_while_an_attack_waits():
    play(f"""{YARD}
        attack Ana Cur
        reject core.waiting next
        reject core.waiting pass Bo
        reject core.waiting move Cur to=roof
        set Cur dodge=3 ruling="Slips"
        pick Ana probe
        pick Cur probe
        roll Ana total=3
        expect last.result=hit
    """)


def test_a_refusal_names_every_rule_and_a_ruling_waives_them_all():
    table = play(f"""{YARD}
        initiative Bo,Ana
        equip Ana net denies=wings
        equip Cur knife
        pass Ana ruling="Early"
        set Ana denied=net status=out area=roof ruling="A bad day"
    """)
    line = "attack Ana Cur with=net deny=knife"
    broken = ["unable", "one-action", "turn-order", "tool-denied", "out-of-range", "wrong-tool"]
    assert table.refusal(line).rules == [f"virtual-illusions.{rule}" for rule in broken]
    table.play(f"""{attack(f'{line.removeprefix("attack ")} ruling="Heroics"', 10)}
        expect Cur.denied=knife
    """)


def test_the_hints_are_lines_that_work():
    table = play(f"""{YARD}
        equip Ana net skill=rods denies=wings
        equip Cur wings
        equip Cur knife
        {attack("Bo Cur aspect=grabbed", 10)}
        next
        move Dog to=roof
        block Bo door total=4
    """)
    for line in [
        "attack Ana Ana",
        "attack Ana Dog",
        "attack Ana Cur with=net deny=knife",
        "attack Ana Cur tag=grabbed",
        "give Bo grabbed on=Cur to=Dog",
        "block Ana all",
        "extend Bo 9",
        "shake Cur grabed",
        "recover Cur knife",
        "pass Bo",
        'lift Bo dor ruling="Moot"',
    ]:
        hint = table.refusal(line).hint.splitlines()[0]
        assert table.do(hint.rpartition(": ")[2]), hint
        table.do("undo")


def test_a_fight_runs_to_its_end_on_engine_dice():
    table = play("""
        fight "Duel" rules=virtual-illusions seed=duel
        join Ana side=a dodge=8 health=10
        skill Ana close-combat=9
        join Bo like=Ana side=b
    """)
    picks = cycle(["probe", "smash", "feint", "feint", "smash"])
    for who, target in [("Ana", "Bo"), ("Bo", "Ana")] * 50:
        table.play(f"attack {who} {target}\npick {who} {next(picks)}\npick {target} {next(picks)}")
        if table.state()["combatants"][target]["status"] == "out":
            break
        table.do("next")
    table.do("end")
    assert "the field is left to" in table.report()
    assert {roll["source"] for roll in table.events("rolled")} == {"engine"}
