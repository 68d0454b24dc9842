"""Hiding from each observer, and the search that forces a new roll."""

from collections.abc import Collection, Iterator

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Action, Breach, Event, Fight, Signed, Who, number, tally
from sandlog.projections.games.sky_and_sea.state import Search, State
from . import rules, turn
from .stats import stat

_ALLOWED_BY = {"hide": rules.HIDE, "run-and-hide": rules.RUN_AND_HIDE, "hide-again": rules.SEARCH}


class Hide(Action[State], frozen=True, tag="hide"):
    """Hide in cover, from the observers named or from every active opponent."""

    words = ("who",)
    rolls = has_odds = True
    labels = {"from": "Hide from"}

    who: Who
    from_: tuple[Who, ...] = ()
    mod: Signed = 0

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        state = fight.game
        yield from turn.may_act(state, self.who)
        yield from turn.is_free(state, self.who, "hide")
        yield from has_cover(state, self.who, state.sheet(self.who).span)
        for observer in self.from_:
            yield from turn.is_another(state, self.who, observer)
        if not self.from_:
            others = [who for who in state.active() if who != self.who]
            hint = f"Name an observer: hide {self.who} from={others[0]}" if others else ""
            yield from has_opponents(
                fight, self.who, hint or "Bring someone in first, with `join`."
            )

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        observers = self.from_ or opponents(fight, self.who)
        yield from turn.take_action(fight, self.who)
        yield hide_roll(fight.game, fight.head, self.who, "hide", observers, self.mod)


class SearchSpan(Action[State], frozen=True, tag="search"):
    """Make those in this span who are hidden from the searcher roll Hide again."""

    words = ("who",)

    who: Who

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        return turn.may_act(fight.game, self.who)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        state, span = fight.game, fight.game.sheet(self.who).span
        here = (who for who in state.fighters if state.sheet(who).span == span)
        hiders = tuple(who for who in here if state.hidden(who, self.who))
        yield from turn.take_action(fight, self.who)
        yield e.SearchBegan(fight.head, self.who, hiders, rules.SEARCH.cause(fight.head))
        yield from turn.expose(fight, self.who)


def has_cover(state: State, who: str, span: int) -> Iterator[Breach]:
    ground, here = state.ground(span), state.sheet(who).span
    if not ground.cover:
        covered = (each for each, laid in state.terrain.items() if laid.cover)
        near = [each for each in covered if abs(each - here) <= state.house.run_spans]
        near.sort(key=lambda each: (abs(each - here), each))
        threshold = " threshold" if ground.threshold else ""
        yield rules.NEEDS_COVER.broken(
            f"Span {number(span)} has no cover for {who}.",
            f"There is some nearby: run {who} to={near[0]} hide"
            if near
            else f"If it should have: terrain {span} cover{threshold}",
        )


def has_opponents(fight: Fight[State], who: str, hint: str) -> Iterator[Breach]:
    if not opponents(fight, who):
        yield rules.NO_TARGET.broken(f"{who} has no active opponent to hide from.", hint)


def opponents(fight: Fight[State], who: str) -> list[str]:
    return [other for other in fight.game.active() if fight.opposed(who, other)]


def hide_roll(
    state: State, action: int, who: str, kind: e.ManeuverKind, among: Collection[str], mod: int = 0
) -> e.ManeuverDeclared:
    observers = tuple(each for each in state.fighters if each in among)
    # Of equals `max` keeps the first, who is the first to have joined.
    sharpest = max(observers, key=lambda o: (state.sheet(o).awareness, state.sheet(o).intellect))
    to_beat = tally(stat(state, sharpest, "awareness", rules.HIDE))
    cause = _ALLOWED_BY[kind].cause(action)
    return e.ManeuverDeclared(action, who, kind, sharpest, to_beat, cause, observers, mod)


def next_in_search(state: State, search: Search) -> list[Event]:
    action = search.began.action
    for hider in search.began.hiders:
        if hider not in search.rolled and (unaware := state.unaware_of(hider)):
            return [hide_roll(state, action, hider, "hide-again", unaware)]
    return [e.SearchEnded(action)]


def after_hide(
    fight: Fight[State], hide: e.ManeuverDeclared, outcome: e.Outcome
) -> Iterator[Event]:
    state, cause = fight.game, rules.HIDE.cause(hide.action, fight.head)
    unaware = state.unaware_of(hide.who)
    fooled = {*hide.observers, *(unaware if hide.kind == "run-and-hide" else ())}
    hidden_from = tuple(who for who in state.active() if who in fooled)
    if outcome == "failure" or not hidden_from:
        if unaware:
            yield e.HidingEnded(hide.who, cause)
    elif hide.kind != "hide-again":
        yield e.Hid(hide.who, hidden_from, cause)
