"""What the top of a page says, "I'm done", and a seat of several."""

import pytest
from playwright.sync_api import expect

MELEE = """
fight F rules=dying-sun dice=table
join Ana,Bo side=party hp=9 at=0
join Orc side=foes npc hp=30 at=5
"""
TWO_ACTIONS = """
fight F rules=virtual-illusions dice=table
house actions=2
join Ana,Bo side=party dodge=3
join Orc side=foes dodge=3
initiative Ana,Orc,Bo
"""
SKY = "awareness=3 intellect=2 agility=2 guard=4"


def live_lines(server):
    return [each["line"] for each in server.referee.scene()["log"] if each["live"]]


def test_one_who_is_held_in_a_melee_is_not_told_to_tap_a_foe(serve, phone):
    server = serve(f"{MELEE}attack Ana Orc roll=4\nnext movement")
    assert server.referee.scene()["turn"]["due"] == ["Bo", "Orc"]
    ana = phone(server["Ana"])
    expect(ana("#turn h2")).to_have_text("Waiting for Bo and Orc")
    expect(ana("#turn .told p")).to_contain_text("Ana is engaged with Orc")


def test_one_who_is_held_but_has_a_weapon_to_draw_is_told_just_that(serve, phone):
    script = f"{MELEE}equip Ana axe size=small stowed\nattack Ana Orc roll=4\nnext movement"
    expect(phone(serve(script)["Ana"])("#turn .told")).to_have_text("Your turnYou may draw.")


@pytest.mark.parametrize(
    ("script", "headline", "detail"),
    [
        (f"{MELEE}attack Orc Ana", "You may attack or dodge", "Waiting for Orc."),
        (
            f"fight F rules=sky-and-sea\njoin Ana side=a hero {SKY}\n"
            f"join Orc side=b life=3 span=1 {SKY}\nterrain 0 cover",
            "You may act now",
            "Hide, run, flee, search or recover.",
        ),
        (
            f"fight F rules=sky-and-sea dice=table\njoin Ana side=a hero {SKY}\n"
            f"join Orc side=b life=3 {SKY}\ninitiative\nroll Ana 1\nattack Orc Ana roll=1",
            "You may counter",
            "Or say that you are done.",
        ),
        (
            "fight F rules=acme dice=table\njoin Ana side=a\njoin Orc side=b\nbattle\n"
            "roll Ana successes=0\nroll Orc successes=2\nclose Orc Ana",
            "You may intercept",
            "Waiting for the referee.",
        ),
    ],
    ids=["dodge", "hide", "counter", "intercept"],
)
def test_a_player_is_told_what_they_may_do_out_of_turn(serve, phone, script, headline, detail):
    ana = phone(serve(script)["Ana"])
    expect(ana("#turn h2")).to_have_text(headline)
    expect(ana("#turn .told p")).to_have_text(detail)


def test_a_move_out_of_a_melee_says_that_it_is_a_full_retreat(serve, phone):
    server = serve(f"{MELEE}attack Orc Ana roll=4\nnext movement")
    ana, bo = phone(server["Ana"]), phone(server["Bo"])
    caution = "This is a Full Retreat: Orc may take a parting shot."
    for screen, cautions in ((ana, [caution]), (bo, [])):
        reach = screen(".reach").first.bounding_box()
        screen.page.touchscreen.tap(reach["x"] + 20, reach["y"] + reach["height"] / 2)
        expect(screen(".aim .primary")).to_contain_text("Move 3")
        expect(screen(".caution")).to_have_text(cautions)
    ana.tap("Cancel", "Flee")
    expect(ana(".caution")).to_have_text([caution])


def test_other_games_say_what_an_action_gives_up(serve, sandlog):
    blocking = "fight F rules=virtual-illusions dice=table\njoin Ana side=a dodge=1\n"
    blocking += "join Orc side=b dodge=1\nblock Ana door roll=6,1\nnext"
    server = serve(blocking)
    assert server["Ana"].ok("moves/Ana")["cautions"]["attack"] == (
        "Spending an action ends Ana's block of “door”."
    )
    closing = "fight G rules=acme dice=table\njoin Bo side=a\njoin Orc side=b\nbattle\n"
    closing += "roll Bo successes=0\nroll Orc successes=2\nclose Orc Bo"
    sandlog.script(closing)
    assert server.referee.ok("moves/Bo?at=2")["cautions"] == {
        "intercept": "It is not Bo's tick, so this puts off the next action by 3 ticks."
    }


def test_an_aimer_may_let_a_tick_go_by_and_is_warned_only_of_the_intercept(serve, phone):
    server = serve(
        "fight F rules=acme dice=table\njoin Ana side=a\njoin Orc side=b\n"
        "equip Ana bow ability=archery\nbattle\nroll Ana successes=0\nroll Orc successes=0\n"
        "close Orc Ana\naim Ana Orc\nnext"
    )
    ana = phone(server["Ana"])
    expect(ana("#turn h2")).to_have_text("You may act now")
    ana.token("Orc")
    expect(ana.button("Intercept Orc")).to_contain_text("puts off the next action")
    expect(ana(".caution")).to_have_count(1)
    ana.tap("Cancel", "I'm done")
    expect(ana.button("Not done")).to_be_visible()
    assert live_lines(server)[-1] == "next"


def test_a_hider_is_told_what_ends_the_hiding(serve):
    server = serve(
        f"fight F rules=sky-and-sea dice=table\njoin Ana side=a hero {SKY}\n"
        f"join Orc side=b life=3 {SKY}\nterrain 0 cover\nhide Ana roll=6"
    )
    cautions = server["Ana"].ok("moves/Ana")["cautions"]
    assert cautions["search"] == "This ends Ana's hiding."
    assert cautions["outflank"].startswith("It costs 1 Awareness")
    assert [*server.referee.ok("moves/Orc")["cautions"]] == ["outflank"]


def test_a_whole_move_toward_a_foe_is_offered_only_if_it_is_that_far(serve):
    server = serve(f"{MELEE}join Near side=foes hp=1 at=20\njoin Far side=foes hp=1 at=90")
    server.referee.do("next movement")
    targets = server["Ana"].ok("moves/Ana")["targets"]
    assert [targets[who]["gestures"][-2]["label"] for who in ("Near", "Far")] == [
        "Move up to Near",
        "Move 40 feet toward Far",
    ]
    assert len(targets["Near"]["gestures"]) == 2


def test_being_done_passes_every_action_and_not_done_takes_them_back(serve, phone, sandlog):
    server = serve(TWO_ACTIONS)
    ana = phone(server["Ana"])
    expect(ana.button("I'm done")).to_contain_text("Pass ×2")
    ana.tap("I'm done")
    expect(ana("#turn h2")).to_have_text("Waiting for Orc")
    assert live_lines(server)[-2:] == ["pass Ana"] * 2
    ana.tap("Not done")
    expect(ana("#turn h2")).to_have_text("Your turn")
    assert "pass Ana" not in live_lines(server)
    assert sandlog.json("audit")["verdict"] == "sound"

    ana.tap("I'm done")
    expect(ana.button("Not done")).to_be_visible()
    server.referee.do("pass Orc")
    expect(ana.button("Not done")).to_have_count(0)
    assert server["Ana"].send("api/done", {"done": False}).status == 409
    assert live_lines(server)[-3:] == ["pass Ana", "pass Ana", "pass Orc"]


def test_not_done_takes_back_nothing_but_ones_own_pass(serve):
    server = serve(TWO_ACTIONS)
    server["Ana"].do("move Ana to=roof new")
    server["Ana"].ok("done", {})
    server["Ana"].ok("done", {"done": False})
    server["Ana"].do("pass Ana")
    server["Ana"].ok("done", {"done": False})
    server["Bo"].ok("done", {})
    server["Bo"].ok("done", {"done": False})
    assert live_lines(server)[-2:] == ["move Ana to=roof new", "pass Ana"]


def test_a_seat_of_two_follows_the_turn_after_cancel(serve, phone):
    server = serve(TWO_ACTIONS, "--seat", "Kim=Ana,Bo")
    kim = phone(server["Kim"])
    kim.token("Orc")
    kim.tap("Cancel")
    for who in ("Ana", "Ana", "Orc", "Orc"):
        server.referee.do(f"pass {who}")
    expect(kim("#turn h2")).to_have_text("Your turn: Bo")
    kim.token("Orc")
    expect(kim(".aim h2")).to_have_text("Bo → Orc")
    kim.tap("Cancel")
    kim.touch(kim.button("Ana", kim("#actions")))
    expect(kim("#turn .told p")).to_have_text("Choose Bo under the field.")
    kim.touch(kim.button("Bo", kim("#actions")))
    kim.is_idle()
    kim.tap("I'm done", "Not done")
    expect(kim("#turn h2")).to_have_text("Your turn: Bo")


def test_a_seat_of_five_fits_a_phone(serve, phone):
    names = "Aban-Dar,Admago-the-Bold,Dea-laidir,Keendo,Lady-Teldra"
    server = serve(f"{MELEE}join {names} side=party hp=5 at=0", "--seat", f"Kim={names}")
    kim = phone(server["Kim"])
    kim.is_idle()
    for screen in (kim, phone(server["Ana"])):
        assert screen("#when").evaluate("(when) => when.scrollWidth <= when.clientWidth")
        expect(screen("#when")).to_be_in_viewport(ratio=0.99)
    for control in kim("#actions button, #turn button").all():
        box = control.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 390
        assert box["height"] < 50
