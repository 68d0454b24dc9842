"""Special Maneuvers. Each is one entry of `SPECIALS`, and the referee may add more in play."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Literal, NamedTuple, get_args

from msgspec.structs import replace

from sandlog import kit
from sandlog.events.games import dying_sun as e
from sandlog.projections.games.dying_sun.settings import HouseRules
from sandlog.projections.games.dying_sun.state import Fight, Fighter, State
from sandlog.projections.games.dying_sun.stats import feet
from .rules import ADDED_SPECIAL, RULES, spelled

OTHER_ANSWERS = ("drain", "strike", "pass")
"""The options of the game's other choices, whose names no Special Maneuver may take."""


class Hit(NamedTuple):
    """A critical hit, whose `cause` cites the Special Maneuver that was chosen."""

    action: int
    attacker: str
    target: Fighter
    cause: kit.Cause


class Special(NamedTuple):
    name: str
    """The option to choose, and the name of its rule."""
    meaning: Callable[[HouseRules, str], str]
    """What its button says, given the target's name."""
    standing: kit.Standing = "source"
    text: str | Callable[[HouseRules], str] = ""
    setting: str = ""
    """The key of a setting that takes it out of play when it is no or 0."""
    offered: Callable[[Fighter], object] = lambda _target: True
    steps_setting: str = ""
    """The key of the setting that says how many steps it takes the multiplier up."""
    events: Callable[[Hit], Iterable[kit.Event]] = lambda _hit: ()
    condition: str = ""
    """What it leaves the target. `set` takes it, and the story says "is left CONDITION"."""
    modifier: Callable[[HouseRules, kit.Number], kit.Number] | None = None
    """What the condition adds to Combat Rolls in later phases, given the target's Defense."""
    owner: Literal["actor", "target"] = "target"
    """Whether the modifier counts when the attacker or the target has the condition.

    Only that one's side sees the term.
    """
    rule: kit.Rule = ADDED_SPECIAL
    """`_declare` makes it from `name`, `standing`, `text` and `owner`."""

    def in_play(self, house: HouseRules) -> bool:
        return not self.setting or bool(house.cited(self.setting).amount)

    def effects(
        self, action: int, attacker: str, target: Fighter, entry: int
    ) -> Iterator[kit.Event]:
        cause = self.rule.cause(entry)
        yield from self.events(Hit(action, attacker, target, cause))
        if self.condition:
            yield e.ConditionGained(target.who, self.condition, cause)


def _declare(*specials: Special) -> dict[str, Special]:
    return {
        it.name: it._replace(rule=RULES.define(it.name, it.standing, it.text, owner=it.owner))
        for it in specials
    }


def _calls_for(throw: e.Throw) -> Callable[[Hit], list[kit.Event]]:
    return lambda hit: [e.ThrowCalled(hit.action, hit.target.who, throw, hit.cause)]


def _breakable(target: Fighter) -> Literal["shield", "armor"] | None:
    sheet = target.sheet
    if sheet.shield > 0 and sheet.shield_material in get_args(e.Natural):
        return "shield"
    return "armor" if sheet.armor > 0 and sheet.armor_material in get_args(e.Natural) else None


def _break(hit: Hit) -> Iterator[kit.Event]:
    """Another blow may have broken the gear since this was offered."""
    if gear := _breakable(hit.target):
        yield e.GearBroken(hit.target.who, gear, hit.cause)


def _disarm(hit: Hit) -> Iterator[kit.Event]:
    if ready := hit.target.ready():
        yield e.WeaponLost(hit.target.who, ready[0].name, "dropped", hit.cause)


def _stun_text(house: HouseRules) -> str:
    lost = "round" if house.stun_rounds == 1 else spelled(house.stun_rounds, "round")
    return f"This Special Maneuver costs the target the next {lost}, unless it passes an INT throw."


SPECIALS = _declare(
    Special(
        "extra-damage",
        text=lambda house: (
            "This Special Maneuver takes the multiplier "
            f"{spelled(house.extra_damage_steps, 'step')} up."
        ),
        meaning=lambda house, _: (
            f"The damage multiplier goes up {kit.counted(house.extra_damage_steps, 'step')}."
        ),
        steps_setting="extra-damage-steps",
    ),
    Special(
        "break",
        text="This Special Maneuver ruins the target's natural shield or, if there is none, "
        "natural armour.",
        meaning=lambda _, foe: (
            f"Ruins {foe}'s natural shield or, if there is none, natural armour."
        ),
        offered=_breakable,
        events=_break,
    ),
    Special(
        "wound",
        text="This Special Maneuver makes the target roll on the Wounds Table, "
        "for a wound that heals.",
        meaning=lambda _, foe: f"{foe} rolls on the Wounds Table, for a wound that heals.",
        events=_calls_for("special-wound"),
    ),
    Special(
        "knock-down",
        text="This Special Maneuver leaves the target prone, "
        "with no Defense from the next phase until it stands.",
        meaning=lambda _, foe: f"{foe} is prone, with no Defense until they stand.",
        condition="prone",
        modifier=lambda _, defense: defense,
    ),
    Special(
        "knock-back",
        standing="house",
        text=lambda house: (
            f"This Special Maneuver moves the target {feet(house.knock_back)} "
            "straight away from the attacker when the phase ends."
        ),
        meaning=lambda house, foe: f"{foe} is driven back {feet(house.knock_back)}.",
        events=lambda hit: [e.KnockedBack(hit.target.who, hit.attacker, hit.cause)],
    ),
    Special(
        "disarm",
        text="This Special Maneuver makes the target drop its first ready weapon.",
        meaning=lambda _, foe: f"{foe} drops a weapon.",
        offered=Fighter.ready,
        events=_disarm,
    ),
    Special(
        "stun",
        text=_stun_text,
        meaning=lambda house, foe: (
            f"{foe} makes an INT throw, or loses {kit.counted(house.stun_rounds, 'round')}."
        ),
        events=_calls_for("stun"),
    ),
    Special(
        "display",
        text="This Special Maneuver routs an NPC who fails a Morale throw. "
        "Player characters are immune.",
        meaning=lambda _, foe: f"{foe} makes a Morale throw, or is routed.",
        offered=lambda target: target.is_npc,
        events=_calls_for("morale"),
    ),
)


def find_special(state: State, name: str) -> Special:
    """The referee's own comes first, since it may be older than a built-in one of its name."""
    if name in state.specials:
        return Special(name, lambda *_: state.specials[name], condition=name)
    return SPECIALS[name]


def specials_in_play(state: State) -> dict[str, Special]:
    built_in = {name: each for name, each in SPECIALS.items() if each.in_play(state.house)}
    return built_in | {name: find_special(state, name) for name in state.specials}


def specials_against(state: State, who: str) -> tuple[str, ...]:
    specials, target = specials_in_play(state).values(), state.fighters[who]
    return (*(each.name for each in specials if each.offered(target)), "none")


def known_conditions(state: State) -> list[str]:
    """List the conditions that `set` takes. Three come from throws and falls."""
    given = (each.condition for each in SPECIALS.values() if each.in_play(state.house))
    return [*filter(None, given), "stunned", "bleeding", "routed", *state.specials]


def condition_terms(
    state: State, attack: e.AttackDeclared, defense: kit.Number
) -> Iterator[kit.Term]:
    """Give what conditions add to a Combat Roll. One that the referee added gives nothing."""
    house = state.house
    bearers = {"actor": state.opening[attack.attacker], "target": state.opening[attack.target]}
    for special in SPECIALS.values():
        began = bearers[special.owner].conditions.get(special.condition)
        if began and special.modifier and special is specials_in_play(state).get(special.name):
            entries = house.source(special.setting) if special.setting else ()
            amount = special.modifier(house, defense)
            yield special.rule.term(amount, kit.spaced(special.condition), began, *entries)


def name_taken(name: str, by: str = "a Special Maneuver or a condition") -> kit.Breach:
    hint = f"Use another name, such as {name}-2."
    return kit.DUPLICATE_NAME.broken(f"{name} is {by} already.", hint)


class AddSpecial(kit.Action[State], frozen=True, tag="add-special"):
    """Add a Special Maneuver, which puts the effect of that name on its target."""

    words = ("name", "text")
    setup = interrupts = takes_terms = True

    name: Annotated[str, kit.word("condition")]
    text: kit.Text
    replace: bool = False
    """It may take the place of an added one of the same name."""
    values: dict[str, Any] = {}

    def clarified(self, fight: Fight) -> "AddSpecial":
        if taken := kit.match(self.name, (*get_args(e.Status), *OTHER_ANSWERS)):
            what = "an answer" if taken in OTHER_ANSWERS else "a status"
            raise kit.Refusal([name_taken(taken, what)])
        return self

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state = replace(fight.game, specials={}) if self.replace else fight.game
        if kit.match(self.name, (*specials_in_play(state), *known_conditions(state))):
            yield name_taken(self.name)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        known = (*fight.game.specials, *fight.game.effect_table.defined)
        yield e.SpecialAdded(name := kit.match(self.name, known) or self.name, self.text)
        if self.values:
            yield from kit.Define(name, self.text, self.values).events(fight)
