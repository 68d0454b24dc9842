"""Which numbers of a check a viewer may see."""

from typing import NamedTuple

from sandlog.events.games import virtual_illusions as e
from sandlog.events.games.virtual_illusions import AttackResolved, TryResolved
from sandlog.kit import Disclosure, Fight, Moment, Tally, Viewer
from .state import State


class Sight(NamedTuple):
    total: bool
    difficulty: bool

    @property
    def outcome(self) -> bool:
        """With either of the other two, the outcome would give away the third."""
        return self.total and self.difficulty


def sight_of(fight: Fight[State], viewer: Viewer, check: AttackResolved | TryResolved) -> Sight:
    """A difficulty is the higher of two numbers, so it says something of the owners of both."""
    if isinstance(check, AttackResolved):
        actor, owners = check.attacker, [check.target, check.blocker]
    else:
        actor, owners = check.who, [check.against, check.blocker]
    hinderers = [who for who in owners if who] or [actor]
    return Sight(viewer.knows(fight, actor), viewer.knows(fight, *hinderers))


def disclose(moment: Moment[State]) -> dict[str, Disclosure]:
    match moment.event:
        case e.AttackResolved(attacker=attacker, target=target) as attack:
            shown = _check(moment, attacker, attack) | _own(moment, target, defense=attack.defense)
            return shown | _damage(moment, attack)
        case e.TryResolved(who=who, against=against, own_difficulty=own) as tried:
            return _check(moment, who, tried) | _own(moment, against or who, own_difficulty=own)
        case e.Damaged(who, taken) | e.Mended(who, taken) if moment.entry.verb in ("hurt", "heal"):
            return _own(moment, who, damage_taken=taken)
        case e.Damaged(who, taken) if moment.shows(who):
            return {"damage_taken": _taken(moment, taken)}
        case e.AdvantageGained(who, _, advantage):
            return _own(moment, who, advantage=advantage)
        case e.ToolDenied(who, _, actions) | e.RecoveryAdvanced(who, _, actions):
            return _own(moment, who, actions_to_recover=actions)
        case e.BlockResolved(who=who, total=total, difficulty=difficulty):
            return _own(moment, who, total=total, difficulty=difficulty)
        case e.BlockRaised(who, strength=strength):
            return _own(moment, who, strength=strength)
        case e.BlockExtended(who, _, strength, last):
            return _own(moment, who, strength=strength, last_exchange=last)
    return {}


def _own(moment: Moment[State], who: str, **tallies: Tally | None) -> dict[str, Disclosure]:
    if not moment.shows(who):
        return {}
    return {field: Disclosure.whole(tally) for field, tally in tallies.items() if tally}


def _check(
    moment: Moment[State], who: str, check: e.AttackResolved | e.TryResolved
) -> dict[str, Disclosure]:
    sight, outcome = sight_of(moment.after, moment.viewer, check), check.outcome
    shown = _own(moment, who, total=check.total)
    if sight.difficulty and check.block:
        shown["block"] = Disclosure.whole(check.block)
    if sight.outcome:
        shown["outcome"] = Disclosure.whole(outcome)
    elif sight.total:
        bonuses = outcome.under("virtual-illusions.advantage").terms
        shown["outcome"] = Disclosure.in_part([outcome.base, *bonuses], "the difficulty")
    elif sight.difficulty:
        difficulty = [term for term in outcome.terms if term.what == "difficulty"]
        shown["outcome"] = Disclosure.in_part(difficulty, f"{moment.name(who)}'s total")
    return shown


def _damage(moment: Moment[State], attack: e.AttackResolved) -> dict[str, Disclosure]:
    if not (damage := attack.damage):
        return {}
    if moment.shows(attack.target) and sight_of(moment.after, moment.viewer, attack).outcome:
        return {"damage": Disclosure.whole(damage)}
    if moment.shows(attack.target):
        return {"damage": Disclosure.lumped(damage, _blow(moment, attack), moment.entry.seq)}
    if moment.shows(attack.attacker):
        # Whether it had to be raised to the least damage would say something of the margin.
        own = [term for term in damage.modifiers if not term.what.startswith("up to ")]
        return {"damage": Disclosure.in_part(own, "the margin")}
    return {}


def _taken(moment: Moment[State], taken: Tally) -> Disclosure:
    hit = moment.before.game.last
    if isinstance(hit, e.AttackResolved) and not sight_of(moment.after, moment.viewer, hit).outcome:
        return Disclosure.lumped(taken, _blow(moment, hit), moment.entry.seq, [taken.base])
    return Disclosure.whole(taken)


def _blow(moment: Moment[State], attack: e.AttackResolved) -> str:
    return f"damage from {moment.name(attack.attacker)}'s attack"
