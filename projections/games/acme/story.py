"""The beats that take some building: an attack's blow, and a deed in the table's own words."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice, takewhile

from sandlog.events.games import acme as e
from sandlog.kit import Arm, Blow, Deed, Harm, People, Result, Wording, deed, predicate
from .state import Fight, Moment
from .stats import titled

_WILD_MARGIN = -4
_BEST_SHARE = 0.75
"""About the largest share of a damage pool's dice that ever succeed."""

_USES_CHARM = "{a calls} on {charm}", "{a unleashes} {charm}"
_AIMED = "{a sees} the opening at last", "{a has} the mark at last"
_OFF_BALANCE = "{a catches} {t:him} still off balance", "{a gives} {t:him} no time to recover"
_AGAIN = "{a is} too quick for {t:him}", "{a gives} {t:him} no time to act"
_JUST_FIRST = "{a beats} {t:him} to the blow", "{a is} a heartbeat ahead of {t:him}"
_SPOILED = (
    "{t:his} better position spoils {a:his} {noun}",
    "a bad angle spoils {a:his} {noun} at {t}",
)


_FLURRIES = (
    "{a launches} a flurry of {blows} at {t:him}",
    "{a presses} {t:him} with a rain of {blows}",
    "{a turns} on {t:him} with a storm of {blows}",
)


def flurry(moment: Moment, event: e.FlurryDeclared, action: Sequence[Moment]) -> Deed | None:
    if sum(isinstance(each.event, e.AttackDropped) for each in action) == len(event.targets) - 1:
        return None
    ability = event.weapon.ability if event.weapon else ""
    blows = {"archery": "shots", "thrown": "throws"}.get(ability, "blows")
    return Deed.by(event.attacker, moment, _FLURRIES, t=People(*event.targets), blows=blows)


def blow(start: Moment, attack: e.AttackDeclared, action: Sequence[Moment]) -> Blow:
    if attack.action:
        later = islice(dropwhile(lambda each: each is not start, action), 1, None)
        action = [start, *takewhile(lambda m: not isinstance(m.event, e.AttackDeclared), later)]
    told = Blow(action[0], attack.attacker, attack.target, "unsettled", _arm(attack))
    if attack.charm and not attack.earlier:
        told = told._replace(lead=Wording(_USES_CHARM, {"charm": titled(attack.charm)}))
    elif attack.aimed:
        told = told._replace(lead=Wording(_AIMED))
    for moment in action:
        match moment.event:
            case e.AttackRolled(result="miss", margin=margin):
                known = moment.shows(attack.attacker, attack.target)
                hindrance = moment.before.game.hindrances.get((attack.attacker, attack.target))
                if known and hindrance and margin.total + hindrance.penalty > 0:
                    told = told._replace(clause=Wording(_SPOILED))
                told = told._replace(moment=moment, result=_miss(margin.total) if known else "miss")
            case e.AttackRolled(margin=margin):
                race = not attack.action and _race(start, attack, margin.total)
                told = told._replace(moment=moment, result="hit", lead=told.lead or race or None)
            case e.DamageDealt() as dealt:
                told = told._replace(moment=moment, harm=_harm(moment, dealt))
    return told


def _race(start: Moment, attack: e.AttackDeclared, margin: int) -> Wording | None:
    """Say what a hit owes to the ticks."""
    state, whos = start.before.game, (attack.attacker, attack.target)
    attacker, target = (state.fighters[who] for who in whos)
    if not (state.clock and attacker.next_tick and target.next_tick and target.active):
        return None
    if start.shows(*whos) and margin <= target.dv_penalty:
        return Wording(_OFF_BALANCE)
    if attacker.next_tick.entry > target.next_tick.entry:
        return Wording(_AGAIN)
    return Wording(_JUST_FIRST) if target.next_tick.number <= state.clock.number + 1 else None


def vigour(fight: Fight, who: str) -> float:
    return 1 - fight.game.fighters[who].wounds / fight.game.health_levels(who)


def _arm(attack: e.AttackDeclared) -> Arm:
    if not (weapon := attack.weapon):
        return Arm(style="pressure" if attack.charm and attack.band != "melee" else "fist")
    if weapon.ability == "archery":
        return Arm(weapon.name, style="shot")
    return Arm(weapon.name, style="thrown" if weapon.ability == "thrown" else "")


def _miss(margin: int) -> Result:
    return "wide" if margin <= _WILD_MARGIN else "miss" if margin else "near"


def _harm(moment: Moment, dealt: e.DamageDealt) -> Harm | None:
    damage, state = dealt.damage.total, moment.before.game
    if not moment.shows(dealt.target):
        return None if damage else Harm(0, 1, 1, 0)
    levels = state.health_levels(dealt.target)
    dice = sum(pool.size.total for slot, pool in state.pools.items() if slot.purpose == "damage")
    known = dice and moment.shows(dealt.attacker)
    roll = min(damage / (dice * _BEST_SHARE), 1) if known else 0.5
    return Harm(damage, levels, levels - dealt.wounds.total, roll)


def described_deed(moment: Moment, event: e.Acted | e.Roamed, _: object) -> Deed:
    """Fit the typed text into a sentence, or else take it as a Charm's name, or quote it."""
    if fitted := predicate(event.text):
        return Deed.by(event.who, moment, ("{a} {deed}",), deed=fitted)
    typed = event.text.strip().removesuffix(".")
    ways: Sequence[str] = ("{a is} on the move: “{deed}”",)
    if isinstance(event, e.Acted):
        uses = "{a calls} on {deed}", "{a unleashes} {deed}"
        ways = uses if _is_title(typed) else ("{a acts}: “{deed}”",)
    return Deed.by(event.who, moment, ways, deed=typed)


def _is_title(text: str) -> bool:
    """Say whether text is capitalised like a Charm's name: "Rain of Feathered Death"."""
    words = [word for word in text.split() if word not in ("of", "the", "and", "in")]
    return len(words) > 1 and all(word[0].isupper() for word in words)


_SLOW_START = 4


def opening(moment: Moment, event: e.BattleJoined, _: object) -> Iterator[Deed]:
    ticks, first = moment.after.game.next_ticks(), moment.after.game.due()
    if first and len(ticks) > 1:
        ways = "{a is} quickest off the mark", "the first move falls to {a:him}"
        if len(first) == len(ticks):
            ways = "everyone moves at once", "nobody gets the jump on anybody"
        yield Deed(moment, Wording(ways, {"a": People(*first)}), turning=True)
    if slow := [who for who, tick in ticks.items() if tick - event.tick.total >= _SLOW_START]:
        ways = "{a is} slow to see the danger", "surprise costs {a:him} a long moment"
        yield Deed(moment, Wording(ways, {"a": People(*slow)}), turning=True)


guarded = deed(
    "{a waits} on guard",
    "{a stays} on the defensive",
    "{a gives} nothing away",
    minor=True,
    wary=True,
)
aimed = deed("{a takes} careful aim at {t:him}", "{a studies} {t:him} for an opening", minor=True)
