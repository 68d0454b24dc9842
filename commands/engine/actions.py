"""What any game's action shares: effects that bar it, its cost, and its named modifiers."""

from collections.abc import Iterator

from sandlog.commands.engine.verbs.counters import payment, shortfalls
from sandlog.commands.rules.command import Action, Attacking, Equipment
from sandlog.commands.rules.core_rules import COST, EFFECT, UNKNOWN_NAME
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Breach, Check, Refusal, Remedy
from sandlog.commands.rules.terms import Modifiers
from sandlog.events.effects import Costs, Effect, EffectUsed, Modified
from sandlog.projections.state.effects import effects_of
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.spelling import match, suggestion
from .draft import Draft


def breaches_of(game: Game, fight: Fight, action: Action) -> Iterator[Breach]:
    """Give the game's own breaches, and then those of effects and costs."""
    yield from action.breaches(fight)
    if not game.has_effects:
        return
    table, verb = effects_of(fight.game), action.verb()
    if table.borne and verb in game.barrable_verbs:
        who = action.actor or ""
        for deed in (verb, *action.counts_as()):
            if bar := fight.game.is_barred(who, deed):
                message = f"{who} cannot {deed}, because of the effect {bar.effect.name}."
                lift = Remedy("If that is over", f"lift {who} {bar.effect.name}")
                yield EFFECT.broken(message, lift)
                break
    if costs := _costs(fight, action):
        yield from shortfalls(fight, action.actor or "", costs)
    for key, name in named_effects(action):
        if not match(name, table.defined):
            define = Remedy("To add it", f"define {name} TERMS", ("text",))
            hint = suggestion(name, table.defined, "effects"), define
            lack = "has no amount, and " * (key in ("mod", "defense"))
            yield UNKNOWN_NAME.broken(f"{key}= names {name}, which {lack}is not defined.", hint)


def checks_of(game: Game, fight: Fight, action: Action) -> Iterator[Check]:
    yield from action.checks(fight)
    if game.has_effects and (costs := _costs(fight, action)):
        for paid in payment(fight, action.actor or "", costs):
            cost = -(paid.change or 0)
            yield COST.met("", f"It takes {cost} from {paid.name}, and leaves {paid.left}.")


def check_uses(fight: Fight, action: Action) -> None:
    """Refuse a new line that names an effect where it can do nothing."""
    defined = effects_of(fight.game).defined
    for key, name in named_effects(action) if defined else ():
        found = match(name, defined) if key != "inflicts" else None
        if found and (breaches := list(_if_useless(key, defined[found][0]))):
            raise Refusal(breaches)


def _if_useless(key: str, effect: Effect) -> Iterator[Breach]:
    """Only numbers and settings count in one action, and the actor's defense never does."""
    name = effect.name
    if not (effect.numbers or effect.settings) and (effect.hurt or effect.heal or effect.bars):
        message = f"{name} has no number or setting, and {key}= counts only those."
        yield EFFECT.broken(message, f"For a hit to put it on, write inflicts={name}")
    elif key != "defense" and [*effect.numbers] == ["defense"] and not effect.settings:
        message = f"{name} adds only to defense, and {key}= counts in the actor's own attack."
        bear = Remedy("To bear it", f"effect WHO {name}", ("who",))
        yield EFFECT.broken(message, (f"For the target's, write defense={name}.", bear))


def play_action(draft: Draft, action: Action) -> None:
    """Emit an action's events, with its modifiers before them and its cost after."""
    fight, who = draft.fight, action.actor
    if not (who and draft.game.has_effects and draft.game.is_for_players(type(action))):
        draft.emit(*action.events(fight))
        return
    ours = _effects(fight, _modifiers(action), action.modifies)
    if isinstance(action, Attacking):
        guard = action.defense
        theirs = _effects(
            fight, (("defense", guard),) if isinstance(guard, int) else guard, "defense"
        )
        inflicts = _effects(fight, tuple((name, None) for name in action.inflicts), "")
    else:
        theirs = inflicts = ()
    if ours or theirs or inflicts:
        draft.emit(Modified(who, ours, theirs, inflicts))
    draft.emit(*action.events(draft.fight), *payment(fight, who, _costs(fight, action)))
    # An effect that has nothing to add to a sum counts in each action of its bearer's.
    for each in fight.game.counting(who) if action.verb() in draft.game.barrable_verbs else ():
        if (it := each.effect).uses and not (it.numbers or it.hurt or it.heal):
            draft.emit(EffectUsed(who, it.name, fight.head))


def _costs(fight: Fight, action: Action) -> Costs:
    """The `cost` of an `equip` is the weapon's, and a game may have its own use for that field."""
    own = action.cost if isinstance(action.cost, tuple) and not action.setup else ()
    if (table := effects_of(fight.game)).gear and isinstance(action, Attacking):
        return own + table.fitted(action.who, action.weapon_used(fight))[0].cost * action.attacks
    return own


def _modifiers(action: Action) -> Modifiers:
    mod = getattr(action, "mod", 0)
    return mod if isinstance(mod, tuple) else ()


def named_effects(action: Action) -> Iterator[tuple[str, str]]:
    yield from (("mod", name) for name, amount in _modifiers(action) if amount is None)
    if isinstance(action, Attacking | Equipment):
        yield from (("inflicts", name) for name in action.inflicts)
    if isinstance(action, Equipment):
        yield from (("grants", name) for name in action.grants)
    if isinstance(action, Attacking) and isinstance(action.defense, tuple):
        yield from (("defense", name) for name, amount in action.defense if amount is None)


def _effects(fight: Fight, modifiers: Modifiers, key: str) -> tuple[Effect, ...]:
    defined = effects_of(fight.game).defined
    return tuple(
        Effect(name, numbers={key: amount}) if amount else defined[match(name, defined) or name][0]
        for name, amount in modifiers
        if amount != 0
    )
