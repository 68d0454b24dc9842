"""A referee and two players who know no notation. They type only names and numbers, into forms."""

import re
from typing import NamedTuple

from playwright.sync_api import expect

from support.relay import Relay
from support.screens import HANDSET, LAPTOP, Screen

HEROES = ("Ana", "Bo")


class Cast(NamedTuple):
    """What goes in a game's forms. `gear` is by the button on a hero's sheet."""

    title: str
    hero: dict
    foe: dict
    gear: dict
    roll: int


CASTS = {
    "dying-sun": Cast(
        "Under the Dying Sun",
        {"Hit points": 30, "Place, in feet": 0, "Attack bonus": 2},
        {"Hit points": 9, "Is an NPC": True, "Place, in feet": 45},
        {"Equip": {"Weapon": "sword", "Size": "medium"}},
        9,
    ),
    "virtual-illusions": Cast(
        "Virtual Illusions",
        {"Dodge": 12, "Health": 40},
        {"Dodge": 1, "Health": 11, "Area": "roof"},
        {"Equip": {"Tool": "axe", "Skill": "melee"}, "Skill": {"Skill": "melee", "Its value": 6}},
        8,
    ),
    "sky-and-sea": Cast(
        "When Sky and Sea Were Not Named",
        {"Awareness": 3, "Intellect": 2, "Agility": 2, "Guard": 9, "Is a hero": True, "Damage": 2},
        {"Awareness": 2, "Intellect": 1, "Agility": 1, "Guard": 2, "Life": 5, "Span": 2},
        {},
        5,
    ),
    "acme": Cast(
        "ACME",
        {"Strength": 4, "Dexterity": 4, "Wits": 4, "Melee": 4, "Athletics": 4, "Dodge": 5},
        {"Wits": 1, "Dexterity": 1},
        {"Equip": {"Weapon": "sword", "Ability": "melee", "Damage": 3}},
        0,
    ),
}


class Evening:
    def __init__(self, browser, server, game, script=None, **options):
        self.cast, self._server, self.relay = CASTS[game], server, Relay(server.port)
        self._open = lambda link, device, script=None: Screen(
            browser, link, device, script, **options
        )
        self._script = script
        self.referee, self.phones = self._open(server.referee.link, LAPTOP), {}

    @property
    def screens(self):
        return [self.referee, *self.phones.values()]

    def close(self):
        for screen in self.screens:
            screen.close()
        self.relay.close()

    def scene(self):
        return self._server.referee.scene()

    def settle(self):
        scene = self.scene()
        for screen in self.screens:
            screen.shows(scene)
        return scene

    def storing(self, screen, control, route=r"api/(do|answer)$"):
        with screen.page.expect_response(re.compile(route)) as reply:
            screen.touch(control)
        assert reply.value.ok, reply.value.text()
        return self.settle()

    def add(self, who, side, blanks):
        self.referee.tap("Add combatant")
        self.referee.fill({"Name": who, "Side": side, **blanks})
        self.referee.submit("Add")

    def set_up(self, foe):
        referee = self.referee
        referee.touch(referee.page.get_by_role("button", name=self.cast.title))
        referee.fill({"Title": "At the well"})
        referee.tap("Open the fight")
        for who in HEROES:
            self.add(who, "party", self.cast.hero)
            referee.tap(who, "Sheet and gear")
            for verb, blanks in self.cast.gear.items():
                referee.tap(verb)
                referee.fill(blanks)
                referee.submit(verb)
            referee.tap("Close", who)
        self.add(foe, "foes", self.cast.foe)

    def seat_players(self):
        """Ana is on the weak Wi-Fi, and Bo has the old phone."""
        self.referee.tap("Players")
        ana, bo = (self.referee(f".seat[data-seat={who}] code").text_content() for who in HEROES)
        self.referee.tap("Close")
        self.phones["Ana"] = self._open(self.relay.link_for(ana), HANDSET)
        self.phones["Bo"] = self._open(bo, HANDSET, self._script)
        self.settle()

    def step(self, foe):
        """Whoever is called on by their page does the obvious thing."""
        for screen in (*self.phones.values(), self.referee):
            if screen(".owed").count():
                return self.answer(screen)
        for phone in self.phones.values():
            if phone("#turn h2").inner_text() == "Your turn":
                return self.take_turn(phone, foe)
        if foe in self.scene()["turn"]["due"] and self.act_for(foe, HEROES[0]):
            return self.settle()
        return self.storing(self.referee, self.referee("#turn .row button").first)

    def answer(self, screen):
        card = screen(".owed").first
        if card.locator(".options").count():
            return self.storing(screen, card.locator(".options button").first)
        if (number := screen.button(str(self.cast.roll), card)).count():
            return self.storing(screen, number)
        # A pool: half of the dice are successes. Any other roll is left to the engine.
        pool = re.search(r"(\d+)d10", card.locator("h2").inner_text())
        if not pool:
            return self.storing(screen, screen.button("Roll for me", card))
        card.locator("input").fill(str(int(pool[1]) // 2))
        return self.storing(screen, screen.button("Enter", card))

    def take_turn(self, phone, foe):
        phone.token(foe)
        expect(phone(".aim")).to_be_visible()
        if phone(".aim .primary.big").count():
            return self.storing(phone, phone(".aim .primary.big"))
        phone.tap("Cancel")
        scene = self.storing(phone, phone.button("I'm done"), "api/done$")
        expect(phone("#turn h2")).not_to_have_text("Your turn")
        return scene

    def act_for(self, who, target):
        referee = self.referee
        referee.token(who)
        referee.is_idle()
        referee.token(target)
        expect(referee(".aim")).to_be_visible()
        if referee(".aim .primary.big").count():
            return self.storing(referee, referee(".aim .primary.big"))
        referee.tap("Cancel")
        referee.token(who)
        return None

    def play_until(self, foe, is_time):
        scene = self.settle()
        for _ in range(120):
            if is_time(scene):
                return scene
            scene = self.step(foe)
        raise AssertionError([line["line"] for line in scene["log"]])

    def play_out(self, foe, *, open_log=False):
        def is_won(scene):
            is_out = scene["state"]["combatants"][foe]["status"] != "active"
            return is_out and not scene["owed"]

        self.play_until(foe, is_won)
        self.referee.tap("End")
        self.referee.page.get_by_label("Open the whole log").set_checked(open_log)
        self.referee.submit("End the fight")
        return self.settle()
