"""Quickdraw, a game of one shot and a guess, to show how a package adds a game to sandlog."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from sandlog import kit


class Sheet(kit.Data, frozen=True):
    grit: int
    aim: int = 0
    speed: int = 0


class Drew(kit.Event, frozen=True, tag="quickdraw.drew"):
    action: int
    who: kit.Name
    target: kit.Name


class Fired(kit.Event, frozen=True, tag="quickdraw.fired"):
    action: int
    who: kit.Name
    target: kit.Name
    total: kit.Tally
    result: kit.Result
    cause: kit.Cause


class HouseRules(kit.Settings, frozen=True):
    to_hit: Annotated[int, kit.Setting("house", "The lowest hit.", kit.integer(1, 10))] = 5
    guess: Annotated[int, kit.Setting("house", "What a good guess adds.", kit.integer(0, 6))] = 2


class State(kit.BasicState[Sheet], frozen=True):
    stats = kit.Stats(kit.Stat("grit", role="health"), kit.Stat("speed", role="initiative"))

    house: HouseRules = HouseRules()
    drawn: Drew | None = None


RULES = kit.Rulebook("quickdraw", HouseRules)
BASICS = kit.Basics(RULES, State, Sheet)
SHOT = RULES.define(
    "shot",
    "house",
    lambda house: f"A shot is 1d6 plus aim. It hits on {house.to_hit} or more, for 1 grit.",
    owner="actor",
)
GUESS = RULES.define(
    "guess",
    "house",
    lambda house: f"Aiming the way that the target ducks is worth {house.guess}.",
    owner="public",
)


class Shoot(kit.AttackAction[State], frozen=True, tag="shoot"):
    """Shoot at someone, who ducks left or right."""

    def breaches(self, fight: kit.Fight[State]) -> Iterator[kit.Breach]:
        return BASICS.may_act(fight, self.who, self.target)

    def events(self, fight: kit.Fight[State]) -> list[kit.Event]:
        return [BASICS.take_turn(self.who), Drew(fight.head, self.who, self.target)]


def steps(fight: kit.Fight[State]) -> Iterator[kit.Step]:
    if not (drew := fight.game.drawn):
        return
    picks = [
        kit.Pick(kit.Slot(drew.who, drew.action, "aim"), ("left", "right")),
        kit.Pick(kit.Slot(drew.target, drew.action, "duck"), ("left", "right")),
    ]
    roll = kit.Roll(kit.Slot(drew.who, drew.action, "shot", drew.target), "1d6")
    aim, duck, die = fight.decided(picks[0]), fight.decided(picks[1]), fight.thrown(roll)
    if not (aim and duck and die):
        yield from (pick for pick in picks if not fight.decided(pick))
        yield from [] if die else [roll]
    elif aim.sealed:
        yield kit.Reveal(picks)
    else:
        gunhand, house = fight.game.fighters[drew.who], fight.game.house
        bonus = house.guess if aim.option == duck.option else 0
        effects = kit.bonuses(fight, drew.action, drew.who, drew.target)
        total = kit.tally(
            SHOT.term(die.sum, "die", die.entry),
            SHOT.term(gunhand.sheet.aim, "aim", gunhand.source("aim")),
            GUESS.term(bonus, "good guess", aim.entry, duck.entry, *house.source("guess")),
            *effects.of(drew.who, "attack"),
            *effects.of(drew.target, "defense", -1),
        )
        hits, cause = total.total >= house.to_hit, SHOT.cause(die.entry, *house.source("to-hit"))
        fired = Fired(drew.action, drew.who, drew.target, total, "hit" if hits else "miss", cause)
        bullet = SHOT.term(1, "bullet", fight.head), *effects.of(drew.who, "damage")
        harm = BASICS.harm(fight, drew.target, *bullet, by=drew.who) + effects.on_hit(drew.target)
        yield [fired, *(harm if hits else [])]


def tell_shot(moment: kit.Moment[State], shot: Fired) -> str:
    arithmetic = f" with {kit.addition(shot.total)}" if moment.shows(shot.who) else ""
    return f"{moment.name(shot.who)} {'hits' if shot.result == 'hit' else 'misses'}{arithmetic}."


def blow(moment: kit.Moment[State], shot: Fired, _: object) -> kit.Blow:
    return kit.Blow(moment, shot.who, shot.target, shot.result, kit.Arm("revolver", style="shot"))


FOLD, WORDS = BASICS.fold, BASICS.words
FOLD.add(Drew, lambda state, drew, _: replace(state, drawn=drew))
FOLD.add(Fired, lambda state, *_: replace(state, drawn=None))
WORDS.add(Drew, "{who} draws on {target}.", beat=None)
WORDS.add(Fired, tell_shot, beat=blow, disclose=kit.by_owner)
PURPOSES = {"aim": "where to aim", "duck": "where to duck", "shot": "the shot at {about}"}


def outcome(events: Sequence[kit.Event], _action: int, _over: bool) -> kit.Outcome | None:
    shots = (event for event in events if isinstance(event, Fired))
    return next((kit.Outcome(shot.result, int(shot.result == "hit")) for shot in shots), None)


GAME = kit.Game(
    model=kit.Model(
        name="quickdraw",
        title="Quickdraw",
        first_state=State(),
        fold=FOLD,
        presenter=kit.Presenter(purposes=PURPOSES, **WORDS.hooks()),
    ),
    credit="Quickdraw, made up as an example.",
    rules=RULES,
    commands=(Shoot, kit.Next),
    sheets=BASICS.sheets,
    steps=steps,
    effects=("attack", "defense", "damage"),
    chances=kit.Chances(results=("hit", "miss"), outcome=outcome),
    tactics=BASICS.tactics(Shoot),
    controls=BASICS.controls(Shoot),
)
