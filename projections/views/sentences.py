"""Entries and open questions in plain sentences, for the echo, the log and the write-up."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict

from sandlog.events import asks, core
from sandlog.events.asks import Ask, Slot
from sandlog.events.base import Event, tag_of
from sandlog.events.chain import short
from sandlog.events.effects import EFFECT_EVENTS, EffectEnded, Fitted
from sandlog.events.entry import Entry
from sandlog.events.errors import GameFault
from sandlog.projections.history.amendments import plan_in
from sandlog.projections.history.tree import History
from sandlog.projections.model.presenter import Model
from sandlog.projections.state.fight import REFEREE, Fight, Moment, Viewer
from sandlog.projections.state.stats import stats_of
from sandlog.projections.text.english import counted, full_stop, listed, number, shown, spaced
from .effect_words import effects_seen, sentence_of

_TEMPLATES: dict[type[Event], str] = {
    core.Ended: "The fight is over.",
    core.HeadMoved: "Play now stands at #{to}.",
    core.Noted: "Note on #{on}: {text}",
    core.NoteSealed: "A sealed note is put on #{on}.",
    core.NoteUnsealed: "The sealed note #{on} reads: {value}",
    core.Narrated: "The story tells #{action} like this: {text}",
    core.Retracted: "The note #{on} is retracted.",
    core.Justified: "That is the reason for #{on}.",
    core.SeedPublished: 'The dice seed is public: "{value}".',
    core.SeedRevealed: "Dice seed {seed} is revealed.",
    core.Reopened: "The opening is corrected: {title}, with {dice} dice.",
    asks.Chosen: "{who} chooses {option}.",
    asks.Picked: "{who} picks in secret.",
    asks.PickRevealed: "{who} reveals {value}.",
    asks.PickLost: "{who}'s secret pick is not in this copy of the log.",
    asks.PickRestored: "{who}'s secret pick is in this copy of the log, and stands.",
    asks.PickWithdrawn: "{who} takes back the pick that the table has seen.",
}
"""The core events that read the same to every viewer. `{who}` is the one whose slot it is."""
_PURPOSES = {
    "throw": "a throw",
    "health": "health",
    "hurt": "harm",
    "heal": "healing",
    "open": "the pick",
}

Linker = Callable[[Moment | Fight, str, Callable[[], str | None]], str]
"""Links the numbers of a text for the replay page. It is also given what wrote the text."""


def unlinked(_at: Moment | Fight, text: str, _write: object) -> str:
    return text


def sentence(model: Model, moment: Moment) -> str:
    """Tell one event. If the game fails to, the event is named, for the rest must still be read."""
    try:
        return tell(model, moment)
    except Exception as error:
        tag = tag_of(moment.event)
        fault = f"The game fails to tell {tag} in #{moment.entry.seq}: {error!r}."
        warnings.warn(fault, GameFault, stacklevel=1)
        # Only the game knows whether anyone else may hear of it.
        return f"({tag} cannot be told.)" if moment.viewer == REFEREE else ""


def tell(model: Model, moment: Moment) -> str:
    """Some events are only book-keeping, and give an empty string."""
    slot = getattr(moment.event, "slot", None)
    if isinstance(slot, Slot) and core.is_core(slot):
        return _shared(model, moment)
    told = model.presenter.tell(moment)
    if not isinstance(told, str | None):
        raise TypeError(f"a sentence is text, not {type(told).__name__}")
    if told and (moment.after.throws or moment.after.unseen):
        return _with_what_the_game_cannot_know(moment, told)
    return _shared(model, moment) if told is None else told


def _with_what_the_game_cannot_know(moment: Moment, told: str) -> str:
    """A newcomer may be unseen, or have health that is not rolled yet."""
    fight, who = moment.after, getattr(moment.event, "who", "")
    if who in getattr(moment.before.game, "fighters", [who]):
        return told
    if who in fight.unrolled():
        told = f"{moment.name(who)} joins the side {fight.roster[who].side}."
    return f"{told} {moment.name(who)} is unseen." if who in fight.unseen else told


def sentences(model: Model, moments: Iterable[Moment]) -> list[str]:
    return [text for _, text in events_told(model, moments)]


def events_told(model: Model, moments: Iterable[Moment]) -> list[tuple[Event, str]]:
    """Tell each event of an entry, but not a typed answer that the next sentence will repeat."""
    events, told, group, ended = list[Event](), list[str](), dict[str, str](), dict[int, str]()
    for moment in moments:  # Each holds two states, so those of a large entry are not kept.
        events.append(moment.event)
        told.append(sentence(model, moment))
        if isinstance(moment.event, core.Grouped):
            group = {
                who: moment.name(who) for who in moment.event.names if who in moment.after.roster
            }
        elif isinstance(moment.event, EffectEnded):
            ended[len(events) - 1] = moment.name(moment.event.who)
    for index, event in enumerate(events):
        typed = isinstance(event, asks.Chosen) or (
            isinstance(event, asks.Rolled) and event.source == "typed"
        )
        if typed and any(told[index + 1 :]):
            told[index] = ""
    if group or ended:
        _tell_as_one(events, told, group, ended)
    return list(zip(events, told, strict=True))


def _tell_as_one(
    events: list[Event], told: list[str], names: dict[str, str], ended: dict[int, str]
) -> None:
    """Put one sentence in the place of all that say the same of a group, or of an effect's end."""
    alike: dict[str, list[tuple[int, str]]] = {}
    for index, (event, text) in enumerate(zip(events, told, strict=True)):
        name = ended.get(index) or names.get(getattr(event, "who", ""), "")
        name = name if text.startswith(f"{name} ") else ""
        alike.setdefault(text.removeprefix(name), []).append((index, name))
    opening = next((index for index, text in enumerate(told) if text), 0)
    for rest, same in alike.items():
        first, name = same[0]
        if len(same) > 1 and (name or isinstance(events[first], Fitted)):
            one = f"Each of {listed([each for _, each in same], most=12)}{rest}" if name else rest
            for index, _ in same:
                told[index] = ""
            # An outcome follows all that led to it.
            told[first if first == opening or first in ended else same[-1][0]] = one


def purpose(model: Model, fight: Fight, slot: Slot) -> str:
    if core.is_core(slot):
        return _PURPOSES[slot.purpose.split(".")[1]]
    about = fight.name(slot.about) if slot.about else ""
    declared = model.presenter.purposes[slot.purpose]
    words = declared if isinstance(declared, str) else declared.words
    return words.format(about=about, house=fight.settings)


def demand(model: Model, fight: Fight, ask: Ask, viewer: Viewer = REFEREE) -> str:
    """Say who owes what. The size of an opponent's pool is one of their numbers."""
    reason = purpose(model, fight, ask.slot)
    if isinstance(ask, asks.Roll):
        if not viewer.knows(fight, ask.slot.who):
            return f"{ask.slot.who} to roll for {reason}"
        throw = fight.throws.get(ask.slot)
        why = throw and (throw.reason or getattr(throw, "effect_name", ""))
        return f"{ask.slot.who} to roll {ask.dice} for {reason}{f': {why}' if why else ''}"
    if isinstance(ask, asks.Phrase):
        return f"{ask.slot.who} to open {reason} with its phrase"
    return f"{ask.slot.who} to {ask.verb} {reason}: {listed(ask.options, 'or')}"


def _shared(model: Model, moment: Moment) -> str:
    fight, name = moment.after, moment.name
    if template := _TEMPLATES.get(type(moment.event)):
        fields = asdict(moment.event)
        who = name(fields["slot"].who) if "slot" in fields else None
        return template.format(**fields, who=who)
    if isinstance(moment.event, EFFECT_EVENTS):
        return sentence_of(model, moment)
    match moment.event:
        case core.Revealed(who):
            return f"{name(who)} is revealed."
        case core.HealthRolled(who, key, amount) if moment.shows(who):
            has = stats_of(fight.game).told(fight, key, amount) or _plainly(key, amount)
            return f"{name(who)} {has}."
        case core.Opened(title, _, dice):
            return f"{title} opens: {model.title}, with {dice} dice."
        case core.Followed(title, _, head, fingerprint):
            proof = short(bytes.fromhex(fingerprint))
            return f"It follows “{title}”, as that stood at #{head}, with the fingerprint {proof}."
        case core.Joined(who, side):
            return f"{name(who)} joins the side {side}."
        case core.Adjusted(who) as event if moment.shows(who):
            return full_stop(decreed(model, moment.before, event))
        case core.Adjusted(who):
            return f"The referee changes something about {name(who)}."
        case core.Ruled() if any(not moment.shows(who) for who in _adjusted(moment)):
            return ""  # The reason for a change is apt to say what it was.
        case core.Ruled("") if moment.viewer != REFEREE:
            return "The referee makes a ruling."
        case core.Ruled(reason, waived):
            rules = listed(waived) if moment.viewer == REFEREE else _rules_named(waived)
            waiver = f", waiving {rules}" if waived else ""
            return full_stop(f"The referee rules{waiver}: {reason}")
        case core.HouseRuled() as event:
            changes = house_changes(event, in_words=moment.viewer != REFEREE)
            return f"House rules from now on: {changes}."
        case core.Described(who, description) if who in fight.roster:
            return f"The story may call {name(who)} {_ways_of_calling(description)}."
        case core.Hurt() | core.Healed() | core.ThrowDeclared() | core.ThrowSettled() as event:
            return _mishap(moment, event)
        case asks.Rolled(slot) if not moment.shows(slot.who):
            return f"{name(slot.who)} rolls for {purpose(model, fight, slot)}."
        case asks.Rolled(slot, dice, "engine", faces, number=roll, salt=salt):
            shown = ", ".join(map(number, faces))
            # A gap in the numbers would tell a player of a roll that they were not to hear of.
            numbered = f" {roll}" if moment.viewer == REFEREE else ""
            salted = f", with the salt “{salt}”" if salt else ""
            return f"Engine roll{numbered}, {dice} for {name(slot.who)}{salted}: {shown}."
        case asks.Rolled(slot) as event:
            return f"{name(slot.who)} rolls {typed_as(event)} for {purpose(model, fight, slot)}."
        case asks.PhraseGiven(slot, _, option, ""):
            return f"{name(slot.who)}'s pick is taken to be {option}, with no phrase to prove it."
        case asks.PhraseGiven(slot, phrase=phrase):
            return f"{name(slot.who)} opens the pick: “{phrase.strip()}”."
        case asks.Dropped(slot):
            return f"{name(slot.who)} no longer owes an answer for {purpose(model, fight, slot)}."
    return ""


def _ways_of_calling(description: core.Description) -> str:
    ways = filter(
        None, [description.pronouns, description.short, *description.epithets, description.plural]
    )
    return listed((f"“{way}”" for way in ways), "or")


def _mishap(
    moment: Moment, event: core.Hurt | core.Healed | core.ThrowDeclared | core.ThrowSettled
) -> str:
    """An opponent is told no number, and no reason, which is apt to hold one."""
    name, known = moment.name(event.who), moment.shows(event.who)
    if isinstance(event, core.ThrowSettled):
        return f"{name}'s throw comes to {throw_result(event)}." if known else ""
    if isinstance(event, core.ThrowDeclared):
        told = f"{name} throws {event.dice if known else 'dice'}"
    else:
        told = f"{name} is {'hurt' if isinstance(event, core.Hurt) else 'healed'}"
        told += f" for {event.amount}" if known else ""
        if event.effect in effects_seen(moment.before, event.who, moment.viewer, ""):
            told += f" by the effect “{spaced(event.effect or '')}”"
    return full_stop(f"{told}: {event.reason}" if known and event.reason else told)


def _adjusted(moment: Moment) -> list[str]:
    return [event.who for event in moment.entry.every(core.Adjusted)]


def typed_as(roll: asks.Rolled) -> str:
    """Say what the dice showed, as far as that is known."""
    if roll.total is not None:
        return f"a total of {number(roll.total)}"
    if roll.successes is not None:
        return counted(roll.successes, "success", "successes")
    return ", ".join(map(number, roll.faces)) or number(roll.sum or 0)


def decreed(model: Model, before: Fight, event: core.Adjusted) -> str:
    """Give a clause such as "Ila now has attack +1, is prone, and is no longer bleeding"."""

    def tell(key: str, value: Any) -> str:
        return stats_of(before.game).told(before, key, value) or _plainly(key, value)

    told, endings = [], []
    for key, value in event.changes.items():
        was = on_card(model, before, event.who, key) if isinstance(value, list | tuple) else None
        was = was if isinstance(was, list) else []
        if ended := [each for each in was if isinstance(each, str) and each not in value]:
            verb, _, rest = tell(key, ended).partition(" ")
            endings.append(f"is no longer {rest}" if verb == "is" else f"no longer {verb} {rest}")
        if not ended or any(each not in was for each in value):
            told.append(tell(key, value))
    had = [each.removeprefix("has ") for each in told if each.startswith("has ")]
    clauses = [each for each in told if not each.startswith("has ")]
    first, *others = [*([f"has {listed(had)}"] if had else []), *clauses, *endings]
    if told:
        first = f"is now {first[3:]}" if first.startswith("is ") else f"now {first}"
    if others:
        others[-1] = f"and {others[-1]}"
    return f"{before.name(event.who)} {', '.join([first, *others])}"


def on_card(model: Model, fight: Fight, who: str, key: str) -> Any:
    """Give what the referee's card shows for a key of `set`, or None."""
    value = msgspec.to_builtins(model.presenter.card(fight, who, REFEREE))
    for part in key.split("."):
        value = value.get(part) if isinstance(value, dict) else None
    return value


def throw_result(event: core.ThrowSettled) -> str:
    if event.successes is None:
        return number(event.sum)
    successes = f"{event.successes} success{'' if event.successes == 1 else 'es'}"
    return f"{successes}, and is a botch" if event.botch else successes


def _plainly(key: str, value: Any) -> str:
    field = spaced(key.replace(".", " "))
    match key, value:
        case "name", _:
            return f"is called {value}"
        case "side", _:
            return f"is on the side {value}"
        case "status", "fled":
            return "is gone from the field"
        case "status", _:
            return f"is {spaced(value)}"
        case _, bool():
            return f"is {field}" if value else f"is not {field}"
        case _, None | []:
            return f"has no {field}"
        case _, [*items]:
            return f"has {field} {', '.join(map(_in_words, items))}"
    return f"has {field} {_in_words(value)}"


def _in_words(value: object) -> str:
    return number(value) if isinstance(value, int | float) else spaced(str(value))


def _rules_named(rules: Sequence[str]) -> str:
    names = (f"“{spaced(rule.partition('.')[2]).capitalize()}”" for rule in rules)
    return f"the {'rule' if len(rules) == 1 else 'rules'} {listed(names)}"


def house_changes(event: core.HouseRuled, *, in_words: bool = False) -> str:
    """Say what one `house` line changed, by default with its settings as they would be typed."""
    parts = [
        f"“{spaced(key).capitalize()}” set to {shown(it)}" if in_words else f"{key}={shown(it)}"
        for key, it in event.values.items()
    ]
    for rules, state in ((event.off, "switched off"), (event.on, "switched on")):
        if names := [rule.partition(".")[2] for rule in rules]:
            typed = f"the {'rule' if len(names) == 1 else 'rules'} {listed(names)}"
            parts.append(f"{_rules_named(rules) if in_words else typed} {state}")
    origins = []
    if event.carried_from:
        origins.append(f"those of “{event.carried_from}”")
    if event.preset:
        origins.append(f"the preset {event.preset}")
    if origins and parts:
        return f"{listed(origins)}, with {listed(parts)}"
    return listed(origins or parts)


_MOST_LISTED = 10
_DEEDS = {"insert": "inserts a line before", "drop": "drops", "replace": "replaces"}

Quote = Callable[[int], str]
"""Gives an entry as the viewer is reminded of it: by its line, or by what they were told."""


def amendment_text(aside: Entry, quote: Quote) -> list[str]:
    """Tell the aside that begins an amendment. Any other entry gives nothing."""
    plan = plan_in(aside)
    if plan is None or plan.entry >= aside.seq:
        return []
    told = [f"An amendment {_DEEDS[plan.how]} #{plan.entry}: {quote(plan.entry)}"]
    if plan.how == "insert" or plan.entry != aside.parent:
        legal = ", but for any line that is no longer legal" if plan.skip else ""
        told.append(
            f"What follows is played again{'' if plan.ruling else ' with the same dice'}{legal}."
        )
    return told


def route_text(
    history: History, move: Entry, to: int, quote: Quote, hides: Callable[[int], bool]
) -> Iterator[str]:
    routes = ([seq for seq in seqs if not hides(seq)] for seqs in history.route(to, move.parent))
    for word, seqs in zip(("Taken back", "Restored"), routes, strict=True):
        if len(seqs) <= _MOST_LISTED:
            yield from (f"{word}: #{seq} {quote(seq)}" for seq in seqs)
            continue
        first, last = min(seqs), max(seqs)
        yield f"{word}: {len(seqs)} entries."
        yield f"The first: #{first} {quote(first)}"
        yield f"The last: #{last} {quote(last)}"


def passed_note_text(history: History, move: Entry, to: int) -> Iterator[str]:
    """Point out that `undo` left a note in place, in case the note was meant."""
    note = move.seq - 1
    if move.verb != "undo" or not history.is_note(note) or history[note].copies:
        return
    left, on = history.route(to, move.parent)[0], history.anchor(note)
    went = f", though it goes with #{on}, which it is on" if on in left else ""
    yield f"The note #{note} is not what was undone{went}."
    redo = "redo" if len(left) == 1 else f"redo {len(left)}"
    yield f"To withdraw only the note: `{redo}`, and then `retract {note}`."
