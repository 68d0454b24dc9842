"""The maneuvers Evade, Outflank and Hide, the search for a hider, and the opposed roll."""

from collections.abc import Collection, Iterator

from sandlog import kit
from sandlog.events.games import sky_and_sea as e
from sandlog.projections.games.sky_and_sea.state import Fight, Maneuver, OpenSearch, State
from . import rules, turn
from .attacks import declare
from .stats import maneuver_die, maneuver_roll, pay, stat


class Evade(kit.CombatantAction[State], frozen=True, tag="evade"):
    """Take a Maneuver roll off every attack, until the evader's band comes round again."""

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state, who = fight.game, self.who
        yield from turn.may_act(state, who)
        yield from turn.combat_is_on(state, "Nobody evades before combat.")
        yield from turn.is_free(state, who, "evade")
        if state.sheet(who).threshold:
            hint = kit.Remedy("Step out of it first.", f"run {who} to={state.sheet(who).span}")
            yield rules.THRESHOLD.broken(f"{who} occupies a threshold.", hint)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        yield from turn.take_action(fight, self.who)
        yield e.EvadeBegan(self.who, rules.EVADE.cause(fight.head))
        yield from turn.end_hiding(fight, self.who)


class Outflank(kit.TargetedAction[State], frozen=True, tag="outflank"):
    """Try for a free attack with Agility added, at the risk of taking one."""

    rolls = has_odds = True
    modifies = "maneuver"

    mod: kit.Mod = 0

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state, who, target = fight.game, self.who, self.target
        yield from turn.may_strike(state, who, target)
        yield from turn.is_free(state, who, "outflank")
        yield from turn.within_reach(state, who, target)
        yield from self._can_afford(state)
        if state.sheet(target).threshold and state.hidden(target, who):
            yield rules.THRESHOLD.broken(f"{target} cannot be outflanked.")
        elif state.sheet(target).threshold:
            hint = kit.Remedy("Attack head on.", f"attack {who} {target}")
            yield rules.THRESHOLD.broken(f"{target} occupies a threshold.", hint)

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        yield turn.in_reach(fight.game, self.who, self.target)
        yield from turn.in_turn(fight.game, self.who)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        state, seq, who = fight.game, fight.head, self.who
        to_beat, cause = self._awareness_to_beat(state), rules.OUTFLANK.cause(seq)
        yield from turn.take_action(fight, who, strike=True)
        yield e.ManeuverDeclared(
            seq, who, "outflank", self.target, to_beat, cause, mod=self.plain_mod
        )
        why = "spent to outflank"
        yield from pay(state, who, "awareness", "outflank-cost", rules.NO_AWARENESS, why, seq)
        yield from turn.end_hiding(fight, who)

    def _can_afford(self, state: State) -> Iterator[kit.Breach]:
        who, fighter = self.who, state.fighters[self.who]
        cost = state.house_of(who).outflank_cost
        if (awareness := fighter.sheet.awareness) >= cost:
            return
        message = f"{who} has no Awareness to spend."
        if awareness:
            message = f"{who} has only {awareness} Awareness, and needs {cost}."
        hint = kit.Remedy("Get some back.", f"recover {who} awareness")
        if fighter.first_sheet.awareness < cost:  # No recovering would be enough.
            hint = kit.Remedy("Attack head on.", f"attack {who} {self.target}")
        yield rules.NO_AWARENESS.broken(message, hint)

    def _awareness_to_beat(self, state: State) -> kit.Tally:
        real = stat(state, self.target, "awareness", rules.OPPOSED)
        if not state.hidden(self.who, self.target):
            return kit.tally(real)
        hid = state.fighters[self.who].source("hidden_from")
        lapse = max(0, real.amount - state.house.unaware_awareness)
        entries = hid, *state.house.source("unaware-awareness")
        return kit.tally(real, rules.UNAWARE.term(-lapse, f"unaware of {self.who}", *entries))


def _after_outflank(
    fight: Fight, outflank: e.ManeuverDeclared, outcome: e.Outcome
) -> Iterator[kit.Event]:
    action, who, foe = outflank.action, outflank.who, outflank.foe
    free = rules.OUTFLANK.cause(action, fight.head)
    if outcome == "success":
        yield from declare(fight, action, who, foe, "flanking", free=free)
    # A ruling can let someone inactive outflank.
    elif fight.game.fighters[who].active and not fight.game.is_barred(foe, "attack"):
        yield from declare(fight, action, foe, who, "provoked", free=free)


_NOBODY_ELSE = "Someone else has to join first."
_ALLOWED_BY = {"hide": rules.HIDE, "run-and-hide": rules.RUN_AND_HIDE, "hide-again": rules.SEARCH}


class Hide(kit.CombatantAction[State], frozen=True, tag="hide"):
    """Hide in cover, from the observers named or from every active opponent."""

    rolls = has_odds = True
    modifies = "maneuver"
    labels = {"from": "Hide from"}

    from_: tuple[kit.Who, ...] = ()
    mod: kit.Mod = 0

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state, who = fight.game, self.who
        yield from turn.may_act(state, who)
        yield from turn.is_free(state, who, "hide")
        yield from has_cover(state, who, state.sheet(who).span)
        for observer in self.from_:
            yield from turn.is_another(state, who, observer)
        if not self.from_:
            others = [other for other in state.active() if other != who]
            hint = [kit.Remedy("Name an observer", f"hide {who} from={it}") for it in others[:1]]
            yield from has_opponents(fight, who, hint or _NOBODY_ELSE)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        observers = self.from_ or opponents(fight, self.who)
        yield from turn.take_action(fight, self.who)
        yield hide_roll(fight.game, fight.head, self.who, "hide", observers, self.plain_mod)


class Search(kit.CombatantAction[State], frozen=True, tag="search"):
    """Make those in this span who are hidden from the searcher roll Hide again."""

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        return turn.may_act(fight.game, self.who)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        state, span = fight.game, fight.game.sheet(self.who).span
        here = (who for who in state.fighters if state.sheet(who).span == span)
        hiders = tuple(who for who in here if state.hidden(who, self.who))
        yield from turn.take_action(fight, self.who)
        yield e.SearchBegan(fight.head, self.who, hiders, rules.SEARCH.cause(fight.head))
        yield from turn.end_hiding(fight, self.who)


def has_cover(state: State, who: str, span: int) -> Iterator[kit.Breach]:
    ground, here = state.ground(span), state.sheet(who).span
    if not ground.cover:
        covered = (each for each, laid in state.terrain.items() if laid.cover)
        near = [each for each in covered if abs(each - here) <= state.house_of(who).run_spans]
        near.sort(key=lambda each: (abs(each - here), each))
        threshold = " threshold" if ground.threshold else ""
        yield rules.NEEDS_COVER.broken(
            f"Span {kit.number(span)} has no cover for {who}.",
            kit.Remedy("There is some nearby.", f"run {who} to={near[0]} hide")
            if near
            else kit.Remedy("If it should have", f"terrain {span} cover{threshold}"),
        )


def has_opponents(fight: Fight, who: str, hint: kit.Hint) -> Iterator[kit.Breach]:
    if not opponents(fight, who):
        yield rules.NO_TARGET.broken(f"{who} has no active opponent to hide from.", hint)


def opponents(fight: Fight, who: str) -> list[str]:
    seen = (other for other in fight.game.active() if other not in fight.unseen)
    return [other for other in seen if fight.opposed(who, other)]


def hide_roll(
    state: State, action: int, who: str, kind: e.ManeuverKind, among: Collection[str], mod: int = 0
) -> e.ManeuverDeclared:
    observers = tuple(each for each in state.fighters if each in among)
    # Of equals `max` keeps the first, who is the first to have joined.
    sharpest = max(observers, key=lambda o: (state.sheet(o).awareness, state.sheet(o).intellect))
    to_beat = kit.tally(stat(state, sharpest, "awareness", rules.HIDE))
    cause = _ALLOWED_BY[kind].cause(action)
    return e.ManeuverDeclared(action, who, kind, sharpest, to_beat, cause, observers, mod)


def next_in_search(state: State, search: OpenSearch) -> list[kit.Event]:
    action = search.began.action
    for hider in search.began.hiders:
        if hider not in search.rolled and (unaware := state.unaware_of(hider)):
            return [hide_roll(state, action, hider, "hide-again", unaware)]
    return [e.SearchEnded(action)]


def _after_hide(fight: Fight, hide: e.ManeuverDeclared, outcome: e.Outcome) -> Iterator[kit.Event]:
    state, cause = fight.game, rules.HIDE.cause(hide.action, fight.head)
    unaware = state.unaware_of(hide.who)
    fooled = {*hide.observers, *(unaware if hide.kind == "run-and-hide" else ())}
    hidden_from = tuple(who for who in state.active() if who in fooled)
    if outcome == "failure" or not hidden_from:
        if unaware:
            yield e.HidingEnded(hide.who, cause)
    elif hide.kind != "hide-again":
        yield e.Hid(hide.who, hidden_from, cause)


def next_step(fight: Fight, maneuver: Maneuver) -> kit.Step:
    """Say what an Outflank or a Hide roll still needs, or how it ends."""
    state, declared, rolled = fight.game, maneuver.declared, maneuver.rolled
    if rolled is None:
        purpose = ("outflank", declared.foe) if declared.kind == "outflank" else ("hide", None)
        roll = maneuver_roll(state, kit.Slot(declared.who, declared.action, *purpose))
        return [_rolled(fight, declared, thrown)] if (thrown := fight.thrown(roll)) else roll
    if rolled.result == "struggle":
        return _struggle(fight, declared)
    return _settle(fight, declared, rolled.result, rolled.cause)


def _struggle(fight: Fight, declared: e.ManeuverDeclared) -> kit.Step:
    state, who, foe = fight.game, declared.who, declared.foe
    fighter, cost_entries = state.fighters[foe], state.house.source("struggle-cost")
    if not fighter.active:
        # The referee has taken the foe out of the fight since the roll, so nobody is left to pay.
        return _settle(fight, declared, "success", rules.UNABLE.cause(fighter.source("status")))
    # A cost of 1 is offered even at 0 Awareness: stored fights hold such payments.
    if state.house.struggle_cost > max(1, fighter.sheet.awareness):
        cause = rules.STRUGGLE.cause(fighter.source("awareness"), *cost_entries)
        return _settle(fight, declared, "success", cause, "cannot-pay")
    choice = kit.Choice(kit.Slot(foe, declared.action, "struggle", who), ("pay", "decline"))
    if not (decided := fight.decided(choice)):
        return choice
    cause = rules.STRUGGLE.cause(decided.entry, *cost_entries)
    if decided.option == "decline":
        return _settle(fight, declared, "success", cause, "decline")
    why = f"paid to foil {who}"
    payment = pay(state, foe, "awareness", "struggle-cost", rules.STRUGGLE, why, decided.entry)
    settled, *sequel = _settle(fight, declared, "failure", cause, "pay")
    return [settled, *payment, *sequel]


def _settle(
    fight: Fight,
    declared: e.ManeuverDeclared,
    result: e.Outcome,
    cause: kit.Cause,
    choice: e.FoesChoice | None = None,
) -> list[kit.Event]:
    sequel = _after_outflank if declared.kind == "outflank" else _after_hide
    settled = e.ManeuverSettled(declared.action, declared.who, result, cause, choice)
    return [settled, *sequel(fight, declared, result)]


def _rolled(fight: Fight, declared: e.ManeuverDeclared, thrown: kit.Thrown) -> e.ManeuverRolled:
    action, foe, who = declared.action, declared.foe, declared.who
    bonuses = kit.bonuses(fight, action, who, foe)
    mod = rules.ROLL.term(declared.mod, "modifier", action)
    total = kit.tally(maneuver_die(thrown), mod, *bonuses.of(who, "maneuver"))
    awareness = bonuses.added_to(declared.awareness_to_beat, foe, "awareness")
    intellect = kit.tally(stat(fight.game, foe, "intellect", rules.OPPOSED))
    intellect = bonuses.added_to(intellect, foe, "intellect")
    tier: e.Tier = "failure"
    if total.total > awareness.total:
        tier = "success"
    elif total.total > intellect.total:
        tier = "struggle"
    cause = rules.OPPOSED.cause(action, thrown.entry)
    return e.ManeuverRolled(action, who, foe, total, awareness, intellect, tier, cause)
