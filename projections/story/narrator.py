"""The story of a fight, a chapter at a time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from sandlog.events.effects import EffectEnded, EffectGiven
from sandlog.projections.history.actions import action_of, by_action
from sandlog.projections.history.descriptions import descriptions
from sandlog.projections.model.beats import Blow, Deed, People, Wording
from sandlog.projections.state.effects import effects_of
from sandlog.projections.state.fight import Fight, Moment
from sandlog.projections.state.fighters import Footing
from sandlog.projections.views.view import View
from . import phrases
from .blows import Blows
from .effects import onset
from .fitting import cause
from .fortunes import Fortunes
from .naming import Roles
from .narration import Narration, Sentence
from .own_words import OwnWords, words_in_force
from .passages import Mishap, Passage, Quote, as_aside, fall_of, passages_of, said_of
from .plan import Run, is_mutual, plan

_MOST_SIDES = 5
_MISHAPS = {"hurt": phrases.HURTS, "healed": phrases.HEALS, "decreed": phrases.DECREES}

Notes = Mapping[int, Sequence[str]]


class Narrator:
    def __init__(self, view: View) -> None:
        self._replay = replay = view.replay
        self._viewer, hides = view.viewer, view.visibility.hides
        self._presenter = replay.model.presenter
        self._story = Narration(replay.fight.title)
        self._descriptions = descriptions(replay)
        in_force = words_in_force(replay).items()
        self._own = {action: words for action, words in in_force if not hides(words.seq)}
        self._latest: Fight | None = None
        self._footing: dict[str, Footing] = {}
        """Everyone's, as far as the story has told it."""
        self._blows = Blows(self._story, self._footing)
        self._fortunes = Fortunes(self._story, self._footing, view)

    def chapter(
        self, moments: Sequence[Moment], notes: Notes, *, finished: bool
    ) -> list[list[Sentence]]:
        """Give its paragraphs, with the notes and the referee's own words in their places."""
        actions, seqs = by_action(moments), {moment.entry.seq for moment in moments}
        own = {action: words for action, words in self._own.items() if words.on in seqs}
        if moments:
            self._tell(moments, list(self._passages(actions, own, notes)), finished)
        notes = dict(notes)
        for action, words in own.items():
            if action not in actions:
                notes[words.on] = [words.text, *notes.get(words.on, ())]
        return self._story.close(notes)

    def _passages(
        self, actions: Mapping[int, Sequence[Moment]], own: Mapping[int, OwnWords], notes: Notes
    ) -> Iterator[Passage]:
        for action, moments in actions.items():
            passages = passages_of(self._presenter, action, moments)
            if action in own:
                passages = _in_own_words(own[action], moments, passages)
            for passage in passages:
                passage.noted = any(seq in notes for seq in passage.entries)
            yield from passages

    def _tell(self, moments: Sequence[Moment], passages: list[Passage], finished: bool) -> None:
        story, presenter, start = self._story, self._presenter, moments[0].before
        order = {id(moment): index for index, moment in enumerate(moments)}
        passages.sort(key=lambda passage: order[id(passage.beat.moment)])
        self._take_stock(start)
        if passages and story.first_mention("the sides"):
            self._open(start)
        if finished and not passages:
            story.sentence(phrases.LULL, ())

        def section_of(passage: Passage) -> str:
            section = presenter.when(passage.beat.moment.before).section
            return section if section in presenter.simultaneous else ""

        for each in passages:
            if isinstance(each.beat, Deed) and self._fortunes.harm(each.beat, start) == "hurt":
                each.beat = each.beat._replace(minor=False)
        story.heroes = self._fortunes.heroes(start)
        for scene in plan(passages, section_of, story.heroes):
            if scene.alongside:
                story.bridge(phrases.MEANWHILE)
            for before, run in pairwise([[], *scene.runs]):
                self._tell_run(run, before, start if scene.simultaneous else None)
        self._take_stock(moments[-1].after)
        if moments[-1].after.ended or any(passage.changes for passage in passages):
            self._fortunes.sum_up(moments[-1], finished=finished)

    def _take_stock(self, fight: Fight) -> None:
        self._cast(fight)
        self._note({who: self._presenter.footing(fight, who) for who in fight.roster})

    def _cast(self, fight: Fight) -> None:
        """Update the roles from the latest roster seen, since scenes are told out of order."""
        latest = self._latest
        if latest is None or (len(fight.roster), fight.head) >= (len(latest.roster), latest.head):
            if latest is None or fight.roster is not latest.roster:
                self._story.roles = Roles(fight, self._descriptions, self._story.roles)
            self._latest = fight

    def _note(self, changes: Mapping[str, Footing]) -> None:
        if changes:
            self._footing.update(changes)
            self._story.gone = frozenset(w for w, now in self._footing.items() if now != "active")

    def _open(self, fight: Fight) -> None:
        sides = defaultdict(list)
        for who, member in fight.roster.items():
            if who not in self._story.gone and who not in fight.unseen:
                sides[member.side].append(who)
        fields = {f"side{n}": People(*members) for n, members in enumerate(sides.values())}
        if len(sides) == 2:
            self._story.sentence(phrases.OPENS, (), a=fields["side0"], t=fields["side1"])
        elif 2 < len(sides) <= _MOST_SIDES:
            listing = " against ".join(f"{{{field}}}" for field in fields)
            self._story.sentence([f"the sides are drawn: {listing}"], (), **fields)
        for state, ways in phrases.ALREADY.items():
            if absent := People(*(who for who, now in self._footing.items() if now == state)):
                self._story.sentence(ways, (), a=absent)
        bearers, table = defaultdict(list), effects_of(fight.game)
        for each in table.everyone():
            if (effect := each.effect).lasts != "always" and each.who not in fight.unseen:
                kind = effect.kind if self._viewer.knows(fight, each.who) else "plain"
                starts = onset(effect, kind)
                bearers[tuple(starts.ways), str(starts.fields["x"])].append(each.who)
        for (told, x), some in bearers.items():
            self._story.say(said_of(some, Wording(told, {"x": x})), (), "apart")

    def _tell_run(self, run: Run, before: Run, at_once_from: Fight | None) -> None:
        """Where all happens at once, `at_once_from` is the state before any of it."""
        entries = sorted({seq for passage in run for seq in passage.entries})
        beats = [passage.beat for passage in run]
        for beat in beats:
            self._cast(beat.moment.after)
        match beats[0]:
            case Blow():
                self._blows.tell(run, before, at_once_from is not None)
            case Deed(moment):
                self._tell_deeds(run, entries, at_once_from or moment.before)
            case Mishap() as mishap:
                self._tell_mishap(mishap, run[0])
            case Quote(_, text):
                self._story.quote(text, entries)
        self._note({each.who: each.now for passage in run for each in passage.changes})

    def _tell_deeds(self, run: Run, entries: Sequence[int], fight: Fight) -> None:
        deeds = [passage.beat for passage in run if isinstance(passage.beat, Deed)]
        wording, doers = deeds[0].wording, People(*(w for d in deeds for w in d.doers))
        if len(run) > 1 and self._story.gone.intersection(doers):
            for passage in run:
                self._tell_deeds([passage], passage.entries, fight)
            return
        if len(deeds) == 2 and is_mutual(*deeds):
            wording = Wording(deeds[0].mutual, wording.fields, "")
        elif doers:
            wording = Wording(wording.ways, {**wording.fields, "a": doers}, favours="")
            state = self._footing.get(doers[0], "active")
            if state == "dead" and not run[0].changes:
                return
            if state != "active" and self._is_willed(deeds[0]):
                self._story.bridge(phrases.THOUGH[state], a=doers)
            elif len(run) == 1 and deeds[0].wary:
                self._fortunes.give_motive(deeds[0], fight)
        is_apart = deeds[0].turning or isinstance(deeds[0].moment.event, EffectGiven | EffectEnded)
        self._story.say(wording, entries, "apart" if is_apart else "free")

    def _is_willed(self, deed: Deed) -> bool:
        """Say whether a deed is its doer's own action, and not something done to them."""
        entry = deed.moment.entry
        own = self._replay.declaration(entry).actors == deed.doers
        return own and action_of(entry) == entry.seq and entry.verb not in ("hurt", "set", "join")

    def _tell_mishap(self, mishap: Mishap, passage: Passage) -> None:
        change = passage.changes[-1] if passage.changes else None
        if not change and mishap.kind == "hurt" and self._footing.get(mishap.who) == "dead":
            return
        ways = _MISHAPS[mishap.kind].get(change.now if change else "")
        if change and mishap.kind == "decreed" and (change.was, change.now) == ("dead", "down"):
            ways = phrases.STIRS
        reason = as_aside(mishap.reason or "", mishap.moment)
        by = cause(reason) if reason and mishap.kind != "decreed" else None
        if mishap.kind == "hurt" and not reason and mishap.moment.shows(mishap.who):
            by = phrases.MISHAP
        effect = getattr(mishap.moment.event, "effect", None)
        again = "" if self._story.first_mention((mishap.kind, mishap.who, effect)) else " again"
        self._story.sentence(
            ways or phrases.DECREES[change.now if change else "active"],
            passage.entries,
            a=People(mishap.who, *mishap.others),
            by=f"{again} {by}" if by else again,
            why=f" ({reason})" if reason and not by else "",
        )


def _in_own_words(
    words: OwnWords, moments: Sequence[Moment], passages: Sequence[Passage]
) -> list[Passage]:
    """Replace an action's passages with a `narrate`, but keep any fall that was rolled later."""
    late = [p for p in passages if p.changes and p.changes[-1].moment.entry.seq > words.on]
    covered = [passage for passage in passages if passage not in late]
    blow = next((each for each in passages if isinstance(each.beat, Blow)), None)
    main = blow or (covered[-1] if covered else None)
    cast = frozenset(who for passage in passages for who in passage.cast)
    quote = Passage(
        Quote(main.beat.moment if main else moments[0], words.text, cast),
        words.action,
        tuple(dict.fromkeys(moment.entry.seq for moment in moments)),
        [change for passage in covered for change in passage.changes],
    )
    return [quote, *map(fall_of, late)]
