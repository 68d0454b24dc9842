"""A player's page, in Chromium, at the size of a phone."""

from math import dist

import pytest
from playwright.sync_api import expect

from support import play_fixture
from support.crowded_fields import CROWDS, NAMES
from support.screens import HANDSET, Screen

ARENA = """
fight "Arena" rules=dying-sun dice=table
join Ana,Bo side=party hp=9 at=0
equip Ana knife size=tiny
equip Ana axe size=large
join Orc side=foes npc hp=30 at=20
join Archer side=foes npc hp=4 at=90
"""


@pytest.fixture
def arena(serve):
    return serve(ARENA)


def last_line(server):
    return server.referee.scene()["log"][-1]["line"]


def test_the_duel_is_played_to_its_end(duel, phone, sandlog):
    referee = phone(duel.referee)
    phones = {who: phone(duel[who]) for who in ("Sashira", "Teldra")}

    def attack(attacker, total, **picks):
        phones[attacker].tap("Attack", f"{attacker}: attack")
        for who, pick in picks.items():
            phones[who].tap(pick.capitalize())
            expect(phones[who](".picked")).to_contain_text(f"has picked {pick}")
        phones[attacker].page.get_by_label("What the number is").select_option("total=")
        phones[attacker](".roll input").fill(str(total))
        phones[attacker].tap("Enter")
        expect(phones[attacker](".owed")).to_have_count(0)
        referee.shows(duel.referee.scene())

    attack("Sashira", 11, Teldra="smash", Sashira="probe")
    attack("Teldra", 9, Sashira="feint", Teldra="probe")
    referee.tap("Exchange 2")
    attack("Sashira", 10, Sashira="smash", Teldra="smash")
    attack("Teldra", 10, Teldra="feint", Sashira="feint")
    referee.tap("Menu", "End", "End the fight")

    for screen in (referee, *phones.values()):
        expect(screen("#turn h2")).to_have_text("The fight is over")
        expect(screen("#fingerprint")).to_have_text(sandlog.json("verify")["fingerprint"][:16])
    written = play_fixture("sashira-and-teldra")
    written.do("end")
    assert sandlog.json("state")["combatants"] == written.state()["combatants"]

    phones["Teldra"].tap("Why #8?")
    expect(phones["Teldra"].dialog).to_contain_text("Smash beats Sashira's Probe")


def test_the_top_says_whose_turn_it_is_and_the_referee_sees_who_is_done(arena, phone, laptop):
    ana, referee = phone(arena["Ana"]), laptop(arena.referee)
    expect(ana("#turn h2")).to_have_text("Your turn")
    ana.tap("I'm done")
    expect(ana("#turn h2")).to_have_text("Waiting for Bo, Orc and Archer")
    expect(referee("#people [data-who=Ana]")).to_contain_text("done")
    expect(referee("#turn")).to_contain_text("Done: Ana")
    referee.tap("On to Movement")
    expect(ana("#turn h2")).to_have_text("Your turn")


def test_being_done_passes_where_the_others_would_wait(duel, phone):
    sashira, teldra = phone(duel["Sashira"]), phone(duel["Teldra"])
    expect(teldra("#turn h2")).to_have_text("Waiting for Sashira")
    sashira.tap("I'm done")
    expect(teldra("#turn h2")).to_have_text("Your turn")
    assert last_line(duel) == "pass Sashira"


def test_one_who_must_act_is_told_so_and_is_not_done(serve, phone):
    server = serve(
        "fight F rules=acme dice=table\njoin Ana side=a\njoin Bo side=b\n"
        "battle\nroll Ana successes=2\nroll Bo successes=0"
    )
    ana = phone(server["Ana"])
    ana.tap("I'm done")
    expect(ana("#turn .notice")).to_contain_text("Nobody has closed yet.")
    assert server.referee.scene()["turn"] == {"due": ["Ana"], "done": []}
    ana.tap("Close on Bo")
    expect(ana("#turn h2")).to_have_text("Waiting for the referee")


def test_a_crowd_is_not_drawn_within_a_reach_that_it_is_out_of(serve, phone):
    server = serve(
        "fight F rules=dying-sun\njoin Zoe side=a hp=5 at=0,-5 move=20\n"
        "join Sara side=a hp=5 at=0,25\njoin Wild1..7 side=b hp=5 at=30,5\nnext movement"
    )
    zoe = phone(server["Zoe"])

    def centre(shape):
        box = shape.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    reach, foes = zoe(".reach"), zoe(".token[data-who^=Wild] .body")
    radius = reach.bounding_box()["width"] / 2
    assert [dist(centre(foe), centre(reach)) > radius for foe in foes.all()] == [True] * 7


def test_a_tap_charges_with_the_best_weapon_and_odds_are_shut_until_opened(arena, phone, laptop):
    ana, referee = phone(arena["Ana"]), laptop(arena.referee)
    ana.token("Orc")
    expect(ana(".aim .primary")).to_have_text("Charge Orc with the axe")
    expect(ana(".chances")).to_have_count(0)
    referee.tap("Players")
    referee.page.get_by_label("Show players their chances").check()
    expect(ana(".chances")).to_contain_text("6% hit")
    ana.tap("Charge Orc with the axe", "12")
    expect(ana.button("Knock down")).to_contain_text("Orc is prone, with no Defense")
    assert arena.referee.scene()["log"][-2]["line"] == "attack Ana Orc with=axe charge"


def test_tapping_the_field_moves_no_farther_than_is_allowed(arena, phone):
    arena.referee.do("next movement")
    ana = phone(arena["Ana"])
    expect(ana("#actions")).to_contain_text("up to 40 ft")
    ground, reach = ana(".plan").bounding_box(), ana(".reach").first.bounding_box()
    ana.page.touchscreen.tap(reach["x"] + reach["width"] + 25, ground["y"] + ground["height"] - 20)
    ana.tap("Move 40 ft")
    expect(ana(".reach")).to_have_count(0)
    assert last_line(arena) == "move Ana to=40"


def test_tapping_a_span_runs_there(serve, phone):
    server = serve(
        'fight "Gate" rules=sky-and-sea dice=table\nterrain 1 cover\n'
        "join Mira side=heroes hero awareness=4 intellect=2 agility=2 guard=4\n"
        "join Sentry side=foes awareness=3 intellect=1 agility=1 guard=4\n"
    )
    mira = phone(server["Mira"])
    expect(mira(".zone.open")).to_have_count(2)
    mira(".zone.open").filter(has_text="Span 1").tap()
    mira.tap("Run to span 1, and hide")
    expect(mira("#turn h2")).to_have_text("Your roll")
    assert last_line(server) == "run Mira to=1 hide"


def test_a_form_preselects_no_ally_and_keeps_no_old_modifier(arena, phone):
    arena.referee.do('set Orc at=0 ruling="Near"')
    arena.referee.do('set Archer at=0 ruling="Near"')
    ana = phone(arena["Ana"])
    ana.tap("Attack")
    expect(ana(".aim [type=radio]")).to_have_count(3)
    expect(ana(".aim [type=radio]:checked")).to_have_count(0)
    ana.fill({"Target": "Orc"})
    ana.modify("+2")
    ana.tap("Ana: attack", "3")
    expect(ana(".owed")).to_have_count(0)
    ana.tap("Attack")
    expect(ana.page.get_by_label("How much").first).to_have_value("")
    assert arena.referee.scene()["log"][-2]["line"] == "attack Ana Orc mod=+2"


def test_two_words_are_an_area_unless_they_are_somebody(duel, phone):
    sashira = phone(duel["Sashira"])
    for typed, area in (("back alley", "back-alley"), ("lady teldra", "here")):
        sashira.tap("Move")
        sashira.fill({"To area": typed})
        sashira.tap("Sashira: move")
        expect(sashira(".aim")).to_have_count(0)
        assert last_line(duel) == f"move Sashira to={area}"


def test_a_refusal_is_in_sight_with_its_remedy_and_goes_when_stale(arena, phone):
    ana = phone(arena["Ana"])
    ana.tap("Attack")
    ana.fill({"Target": "Orc"})
    ana.tap("Ana: attack")
    expect(ana(".aim .notice")).to_contain_text("Orc is 20 feet from Ana.")
    expect(ana.button("Charge Orc with the knife")).to_be_in_viewport()
    assert "attack Ana" not in ana(".aim .notice").inner_text()
    arena.referee.do('note "Meanwhile"')
    expect(ana(".aim .notice")).to_have_count(0)
    ana.tap("Ana: attack", "Charge Orc with the knife")
    expect(ana("#turn h2")).to_have_text("Your roll")
    expect(ana(".aim")).to_have_count(0)


def test_a_foe_out_of_reach_is_explained(arena, phone):
    ana = phone(arena["Ana"])
    ana.token("Archer")
    expect(ana(".aim .notice")).to_contain_text("Archer is 90 feet from Ana.")
    expect(ana(".aim .notice")).to_contain_text("Get nearer in Movement.")


def test_the_sheet_gives_a_figures_history_and_back_closes_each_dialog(arena, phone):
    arena.referee.do("hurt Ana 2")
    ana = phone(arena["Ana"])
    ana.tap("My sheet", "Hit points 7")
    expect(ana.dialog).to_contain_text("9 → 7")
    ana.page.go_back()
    expect(ana.dialog).to_have_accessible_name("Ana")
    ana.page.go_back()
    expect(ana.dialog).to_have_count(0)
    expect(ana("#turn")).to_be_visible()


def test_a_pick_that_an_undone_reveal_has_shown_can_be_made_again(duel, phone, sandlog):
    picks = "pick Teldra smash\npick Sashira probe"
    sandlog("run", "-", "--append", stdin=f"attack Sashira Teldra\n{picks}\nroll Sashira 4,2\nundo")
    teldra = phone(duel["Teldra"])
    expect(teldra(".dock")).to_contain_text("picked smash. Everyone has seen it")
    expect(teldra(".owed h2")).to_contain_text("Teldra may pick again")
    expect(teldra.button("Feint")).to_contain_text("Beats Smash")
    teldra.tap("Feint")
    expect(teldra(".dock")).to_contain_text("picked feint. Nobody else can see it")
    expect(teldra(".owed")).to_have_count(0)


def test_the_log_is_shut_until_it_is_opened_and_a_changed_one_is_noticed(arena, phone, sandlog):
    ana = phone(arena["Ana"])
    ana.tap("Menu", "Downloads")
    assert "Orc" in ana.download("Write-up").path().read_text()
    expect(ana.button("Log")).to_have_count(0)
    seen = ana.download("Replay").path().read_text()
    assert ("<title>Arena" in seen, "hp=30" in seen) == (True, False)
    arena.referee.ok("open", {"export": True})
    assert "hp=30" in ana.download("Whole replay").path().read_text()
    seen = ana("#fingerprint").text_content()
    arena.referee.do('note "Later"')
    ana.page.reload()

    forged = sandlog("export").replace(seen, "0" * len(seen))
    ana.page.route(
        "**/api/export*", lambda route: route.fulfill(response=route.fetch(), body=forged)
    )
    ana.tap("Menu", "Downloads")
    ana.download("Log")
    expect(ana.dialog.get_by_role("alert")).to_contain_text(f"lacks the fingerprint {seen}")


@pytest.mark.parametrize("crowd", ["two-ranks", "two-knots"])
def test_a_crowd_fits_a_phone(serve, phone, crowd):
    game, lines = CROWDS[crowd]
    server = serve("\n".join([f'fight "Crowd" rules={game} dice=table', *lines]))
    screen = phone(server["Ix"])
    assert len({mark.lower() for mark in screen("#people .mark").all_inner_texts()}) == len(NAMES)
    assert screen("#field .map").evaluate("map => map.scrollWidth <= map.clientWidth")
    assert screen("#people .who bdi").evaluate_all(
        "names => names.every(name => name.scrollWidth <= name.clientWidth)"
    )


def test_an_older_browser_is_told_so(duel, browser):
    old = Screen(browser, duel["Teldra"].link, HANDSET, "CSS.supports = () => false")
    expect(old("body")).to_contain_text("It needs Safari 15", use_inner_text=True)
    assert old("#app").inner_text() == ""
    old.close()
