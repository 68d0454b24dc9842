"""Adding combatants by form, with their gear, their place and their rolled health."""

import pytest
from playwright.sync_api import expect

from support.evening import CASTS

COUNTING = """
window.taps = 0;
addEventListener("pointerdown", () => (window.taps += 1), true);
"""


def cards(server):
    return server.referee.scene()["state"]["combatants"]


def lines(server):
    return [each["line"] for each in server.referee.scene()["log"][1:]]


def type_in(screen, blanks):
    """Tap each blank before filling it in, as a finger must."""
    for label, value in blanks.items():
        if label == "Size":
            screen.fill({label: value})
            continue
        control = screen.dialog.get_by_label(label, exact=True).first
        screen.touch(control)
        if value is not True:
            control.fill(str(value))


def test_ten_armed_combatants_take_at_most_45_taps_on_a_phone(serve, phone):
    server = serve('fight "Road" rules=dying-sun dice=table')
    referee = phone(server.referee)
    referee.page.evaluate(COUNTING)
    referee.tap("Add combatant")
    type_in(referee, {"Side": "party", "Place, in feet": 0})
    weapons = {"Ana": "sword", "Bo": "axe", "Cy": "club", "Dr. Voss": "cane"}
    for name, weapon in weapons.items():
        sheet = {"Name": name, "Hit points": 12, "Attack bonus": 2, "Defense": 1}
        type_in(referee, sheet | {"Weapon": weapon, "Size": "medium"})
        referee.tap("Add, and another")
        expect(referee.dialog.get_by_role("status")).to_contain_text(name)
    foes = {"Name": "Wild Man", "How many": 6, "Side": "foes", "Hit points": "1d6+2"}
    type_in(referee, foes)
    expect(referee.dialog.get_by_label("Place, in feet")).to_have_value("")
    type_in(referee, {"Is an NPC": True, "Place, in feet": 40, "Weapon": "spear", "Size": "large"})
    referee.submit("Add")
    referee.tap("Roll all 6 for me")
    expect(referee(".owed")).to_have_count(0)

    assert referee.page.evaluate("window.taps") == 41
    everyone = list(cards(server).values())
    assert [card["name"] for card in everyone] == [*weapons, *(f"Wild Man {n}" for n in "123456")]
    assert [[*card["weapons"]] for card in everyone] == [
        [each] for each in (*weapons.values(), *["spear"] * 6)
    ]
    assert [card["at"] for card in everyone] == [[0, 0]] * 4 + [[40, 0]] * 6
    assert all(3 <= card["hp"] <= 8 for card in everyone[4:])


@pytest.mark.parametrize(
    ("game", "more", "blanks", "following"),
    [
        (
            "virtual-illusions",
            "+ Skill",
            {"Tool": "long bow", "Its value": 7},
            ["skill Orc1..2 archery=7", "equip Orc1..2 long-bow skill=archery"],
        ),
        (
            "acme",
            "+ Range",
            {"Weapon": "axe", "Ability": "melee", "Other": "Ana", "Band": "distant"},
            ["equip Orc1..2 axe ability=melee", "range Orc1..2 Ana distant"],
        ),
    ],
)
def test_each_games_own_set_up_goes_in_the_form(serve, laptop, game, more, blanks, following):
    server = serve(f"fight F rules={game}\njoin Ana side=party dodge=3")
    referee = laptop(server.referee)
    referee.tap("Add combatant", more)
    referee.fill({"Name": "Orc", "How many": 2, "Side": "foes"} | CASTS[game].foe | blanks)
    for skill in referee.dialog.get_by_role("combobox", name="Skill", exact=True).all()[:1]:
        skill.fill("archery")
        referee.dialog.get_by_role("textbox", name="Skill", exact=True).first.fill("archery")
    referee.submit("Add")
    assert lines(server)[2:] == following


def test_a_refused_weapon_leaves_nobody_half_added(serve, laptop):
    server = serve("fight F rules=dying-sun")
    referee = laptop(server.referee)
    referee.tap("Add combatant")
    referee.fill({"Name": "Orc", "Side": "foes", "Hit points": 5, "Weapon": "none", "Size": "tiny"})
    referee.tap("Add")
    expect(referee.dialog.get_by_role("alert")).to_contain_text("none cannot be a weapon")
    assert cards(server) == {}
    referee.fill({"Weapon": "knife"})
    referee.submit("Add")
    assert lines(server) == ["join Orc side=foes hp=5", "equip Orc knife size=tiny"]


def test_names_are_taken_as_people_write_them(serve, laptop):
    server = serve("fight F rules=dying-sun\njoin Orc1..2 side=foes hp=3")
    referee = laptop(server.referee)
    referee.tap("Add combatant")
    for name, count in (
        ('Dr. Voss, Bob "the Knife", St.John', ""),
        ("O'Brien", ""),
        ("Grum, the Bold", ""),
        ("orc", 2),
        ("R2", 2),
        ("Rat 4..5", ""),
    ):
        referee.fill({"Name": name, "How many": count, "Side": "Dr. Voss's men", "Hit points": 5})
        referee.tap("Add, and another")
        expect(referee.dialog.get_by_label("Name", exact=True)).to_have_value("")
    assert {who: card["name"] for who, card in list(cards(server).items())[2:]} == {
        "Dr-Voss": "Dr. Voss",
        "Bob-the-Knife": 'Bob "the Knife"',
        "St-John": "St.John",
        "O'Brien": "O'Brien",
        "Grum-the-Bold": "Grum, the Bold",
        **{name: name for name in ("orc3", "orc4", "Rat4", "Rat5")},
        "R2-1": "R2-1",
        "R2-2": "R2-2",
    }
    referee.fill({"Name": "Imp 1..3", "How many": 2, "Hit points": 5})
    referee.tap("Add")
    expect(referee.dialog.get_by_role("alert")).to_contain_text("Imp 1..3 is several already.")
    referee.fill({"Name": "Imp 1-3", "How many": ""})
    referee.tap("Add")
    expect(referee.dialog.get_by_role("alert")).to_contain_text("under “How many”")


def test_the_next_of_a_side_is_a_hero_too_and_the_form_starts_at_its_top(serve, phone):
    server = serve("fight F rules=sky-and-sea")
    referee = phone(server.referee)
    referee.tap("Add combatant")
    stats = {"Awareness": 1, "Intellect": 1, "Agility": 1, "Guard": 1, "Life": "1d8 + 2"}
    referee.fill({"Name": "Kai", "Side": "party", "Is a hero": True, **stats})
    referee.dialog.get_by_text("More options").scroll_into_view_if_needed()
    referee.tap("Add, and another")
    expect(referee.dialog.get_by_role("status")).to_be_in_viewport()
    expect(referee.dialog.get_by_label("Is a hero")).to_be_checked()
    referee.fill({"Side": "foes"})
    expect(referee.dialog.get_by_label("Is a hero")).not_to_be_checked()


def test_a_corrected_name_is_the_one_that_is_shown(serve, laptop):
    server = serve('fight F rules=acme\njoin Jose-N1..2 side=a name="Jose N"')
    referee = laptop(server.referee)
    referee.tap("Why #2?", "Correct")
    expect(referee.dialog.get_by_label("Name", exact=True)).to_have_value("Jose N 1..2")
    referee.fill({"Name": "José Núñez 1..2"})
    referee.tap("Preview")
    referee.submit("Keep this")
    assert [card["name"] for card in cards(server).values()] == ["José Núñez 1", "José Núñez 2"]


def test_a_second_group_joins_while_the_firsts_health_is_owed(serve, laptop):
    server = serve("fight F rules=virtual-illusions dice=table")
    referee = laptop(server.referee)
    referee.tap("Add combatant")
    for name in ("Orc", "Rat"):
        sheet = {"Name": name, "How many": 2, "Side": "foes", "Dodge": 1, "Health": "2d6"}
        referee.fill(sheet | {"Tool": "teeth"})
        referee.tap("Add, and another")
        expect(referee.dialog.get_by_role("status")).to_contain_text(name)
    assert len(server.referee.scene()["owed"]) == 4


def test_it_says_that_those_from_another_fight_come_rested(serve, laptop, sandlog):
    sandlog.script("fight Old rules=dying-sun\njoin Ana side=party hp=9\nhurt Ana 4")
    referee = laptop(serve("fight New rules=dying-sun").referee)
    referee.tap("Add combatant")
    expect(referee.dialog).not_to_contain_text("rested")
    referee.fill({"Name": "Ana", "From the fight": "1"})
    expect(referee.dialog).to_contain_text("They come rested")
