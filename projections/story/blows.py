"""Blows in words: how hard, with what, and what became of the target."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from sandlog.events.core import Ruled
from sandlog.projections.model.beats import Arm, Blow, Harm, People, Thing, Wording
from sandlog.projections.state.fighters import Footing
from sandlog.projections.text.english import listed
from . import phrases
from .arms import is_held, noun_for, style_of
from .lexicon import cardinal, ordinal
from .narration import Filling, Narration, Phrase
from .passages import Passage
from .plan import Run, answers, is_idle

# Shares of the victim's health.
_SLIGHT, _SERIOUS, _LITTLE_LEFT = 0.2, 0.4, 0.25
# Places in the weapon's range of results.
_WEAK, _STRONG = 0.15, 0.6
_MOST_MISSES_LISTED = 4
_FALLEN = ("down", "out", "dead")

Fields = Mapping[str, Filling]


def filled(story: Narration, fields: Mapping[str, str | People | Wording], known: Fields) -> Fields:
    """Fill in the fields that are templates themselves. They may use any other field."""
    plain = {**known, **{k: v for k, v in fields.items() if not isinstance(v, Wording)}}
    nested = {k: worded(story, v, plain) for k, v in fields.items() if isinstance(v, Wording)}
    return plain | nested


def worded(story: Narration, wording: Wording, known: Fields) -> Phrase:
    return story.phrase(wording.ways, **filled(story, wording.fields, known))


class Blows:
    """`footing` is everyone's, as far as the story has told it."""

    def __init__(self, story: Narration, footing: Mapping[str, Footing]) -> None:
        self._story = story
        self._footing = footing

    def tell(self, run: Run, entries: Sequence[int], simultaneous: bool) -> None:
        blows = [self._for_its_body(p.beat) for p in run if isinstance(p.beat, Blow)]
        first, last, say = blows[0], blows[-1], self._story.say
        if any(who in self._story.gone for blow in blows for who in (blow.attacker, blow.target)):
            for passage, blow in zip(run, blows, strict=True):
                self._explain_striker(blow, simultaneous)
                self._single(passage, blow, passage.entries)
        elif len(run) > 1 and all(map(is_idle, run)):
            self._misses(blows, entries)
        elif len(run) == 1:
            self._single(run[0], first, entries)
        elif answers(first, last):
            self._exchange(first, run[-1], last, entries, simultaneous)
        elif len(run) == 2 and first.result != "hit" and _differently_armed(first, last):
            missed, hit = self._people(first), self.clause(last, run[-1])
            say(phrases.WITH_THE_OTHER, entries, a=missed["a"], first=missed["w"], blow=hit)
        elif hits := sum(blow.result == "hit" for blow in blows[:-1]):
            earlier = "one earlier hit" if hits == 1 else f"{cardinal(hits)} earlier hits"
            say(phrases.AFTER_HITTING, entries, hits=earlier, blow=self.clause(last, run[-1]))
        else:
            nth = ordinal(len(blows))
            say(phrases.AFTER_MISSING, entries, nth=nth, blow=self.clause(last, run[-1]))

    def tell_tolls(self, run: Run, blows: Sequence[Blow], entries: Sequence[int]) -> None:
        fates = [passage.changes[-1].now for passage in run]
        if len(run) == 1:
            self._story.say(phrases.TOLLS[fates[0]], entries, **self._people(blows[0]))
            return
        ways = phrases.BOTH_FALL_ALIKE if fates[0] == fates[1] else phrases.BOTH_FALL
        a, t = (People(blow.target) for blow in blows)
        a_fate, t_fate = (phrases.FATES[fate] for fate in fates)
        self._story.say(ways, entries, a=a, t=t, a_fate=a_fate, t_fate=t_fate)

    def _for_its_body(self, blow: Blow) -> Blow:
        """Tell an unarmed blow by an "it" without fists, since it may be a beast."""
        roles = self._story.roles
        beast = roles and roles[blow.attacker].pronouns == "it"
        return blow._replace(arm=Arm()) if beast and blow.arm.style == "fist" else blow

    def _explain_striker(self, blow: Blow, simultaneous: bool) -> None:
        """Only a blow struck at the same time as another, or a ruling, lets the fallen strike."""
        if (footing := self._footing.get(blow.attacker, "active")) != "active":
            at_once = simultaneous and footing in _FALLEN and not blow.moment.entry.first(Ruled)
            lead = phrases.WHILE_FALLING if at_once else phrases.THOUGH[footing]
            self._story.bridge(lead, a=People(blow.attacker))

    def _exchange(
        self, first: Blow, passage: Passage, last: Blow, entries: Sequence[int], simultaneous: bool
    ) -> None:
        story, hits = self._story, (first.result == "hit", last.result == "hit")
        (evasions, evading), (strikes, striking) = self._ways(first), self._ways(last)
        tail = self._tail(passage, last)
        ways: Sequence[str]
        ways = phrases.AT_ONCE if simultaneous else phrases.IN_TURN[hits[0] == hits[1]]
        # The reply must begin with whoever makes it.
        strikes = [way for way in strikes if not way.startswith("{t ")] or strikes
        if hits == (False, True):
            # One who avoids a blow and lands another can be the subject of both.
            own = [way for way in evasions if way.startswith("{t ")]
            answering = [way for way in strikes if way.startswith("{a ")]
            if own and answering:
                evasions, strikes, ways = own, answering, phrases.AND
        x = story.phrase(_open_ended(evasions), **evading, tail="")
        story.say(ways, entries, x=x, y=story.phrase(_open_ended(strikes), **striking, tail=tail))

    def _single(self, passage: Passage, blow: Blow, entries: Sequence[int]) -> None:
        (ways, fields), tail = self._ways(blow), self._tail(passage, blow)
        if blow.lead and blow.result != "unsettled" and blow.target not in self._story.gone:
            lead = worded(self._story, blow.lead, self._people(blow))
            running_on = [way for way in ways if way.startswith("{a ")]
            running_on = running_on or [way for way in ways if "{tries}" not in way]
            told = self._story.phrase(_open_ended(running_on), **fields, tail=tail)
            self._story.say(phrases.LEADS[blow.result == "hit"], entries, lead=lead, blow=told)
        else:
            self._story.say(_open_ended(ways), entries, **fields, tail=tail)

    def _misses(self, blows: Sequence[Blow], entries: Sequence[int]) -> None:
        story, pairs = self._story, Counter((blow.attacker, blow.target) for blow in blows)
        attackers = People(*(attacker for attacker, _ in pairs))
        targets = People(*(target for _, target in pairs))
        if len(targets) == 1 or len(attackers) == 1:
            times = f" {_times(len(blows))}" if len(pairs) == 1 else ""
            story.say(phrases.ALL_MISS, entries, a=attackers, t=targets, times=times)
        elif len(pairs) == 2 and set(attackers) == set(targets):
            armed = len(blows) == 2 and _differently_armed(*blows)
            ways = phrases.TRADE_ARMED if armed else phrases.TRADE
            story.say(ways, entries, **self._people(blows[0]), v=self._people(blows[-1])["w"])
        elif len(blows) == 2:
            x, y = map(self.clause, blows)
            story.say(phrases.AND, entries, x=x, y=y)
        elif len(attackers) <= _MOST_MISSES_LISTED:
            alike: dict[People, list[str]] = defaultdict(list)
            for who in attackers:
                alike[People(*(t for a, t in pairs if a == who))].append(who)
            each = {
                f"miss{n}": story.phrase(phrases.MISSES_ONE, a=People(*some), t=missed)
                for n, (missed, some) in enumerate(alike.items())
            }
            listing = story.phrase(["; ".join(f"{{{key}}}" for key in each)], **each)
            story.say(phrases.MISSES_LISTED, entries, misses=listing)
        else:
            story.say(phrases.MANY_MISS, entries, a=attackers)

    def clause(self, blow: Blow, passage: Passage | None = None) -> Phrase:
        """Given the blow's passage, the clause goes on to tell its effects."""
        ways, fields = self._ways(blow)
        tail = self._tail(passage, blow) if passage else ""
        return self._story.phrase(_open_ended(ways), **fields, tail=tail)

    def _ways(self, blow: Blow) -> tuple[Sequence[str], Fields]:
        story, hit, footing = self._story, blow.result == "hit", self._footing.get(blow.target)
        described = bool(blow.arm.material) and hit and story.first_mention(blow.arm[:2])
        fields = self._people(blow, with_material=described)
        mark = "{t:his} {place}" if blow.place else "{t:him}"
        fields["mark"] = story.phrase([mark], **fields, place=blow.place)
        if not hit:
            fields["tries"] = story.phrase(style_of(blow.arm).tries, **fields)
        if blow.attacker == blow.target:
            return phrases.HITS_SELF if hit else phrases.MISSES_SELF, fields
        if blow.effects and not hit:
            return phrases.COSTLY_FUMBLE, {**fields, "cost": self._listed(blow.effects, fields)}
        if footing in _FALLEN and blow.result not in ("fumble", "unsettled"):
            ways = phrases.AT_THE_BODY if footing == "dead" else phrases.AT_THE_FALLEN
            return ways[hit], fields
        if blow.clause:
            return blow.clause.ways, filled(story, blow.clause.fields, fields)
        return _strokes(blow) if hit else phrases.MISSES[blow.result], fields

    def _tail(self, passage: Passage, blow: Blow) -> Phrase:
        """Give the clause that tells a blow's effects, in the same sentence as the blow."""
        story, fields, footing = self._story, self._people(blow), self._footing.get(blow.target)
        dead = "dead" in (footing, *(change.now for change in passage.changes))
        effects = [] if dead else list(blow.effects)
        if footing in ("down", "out") and blow.attacker != blow.target:
            effects.insert(0, Wording(phrases.ALREADY_DOWN))
        if ways := self._state(passage, blow):
            effects.append(Wording(ways))
        if not effects or blow.result != "hit":
            return story.phrase([""])
        ends_with_target = not blow.place and blow.attacker != blow.target
        tail = ", {t:who} {effects}" if ends_with_target else ", and {t:he} {effects}"
        return story.phrase([tail], **fields, effects=self._listed(effects, fields))

    def _listed(self, wordings: Sequence[Wording], fields: Fields) -> Phrase:
        told = {f"part{n}": worded(self._story, each, fields) for n, each in enumerate(wordings)}
        return self._story.phrase([listed(f"{{{key}}}" for key in told)], **told)

    def _state(self, passage: Passage, blow: Blow) -> Sequence[str]:
        if passage.changes:
            fall = passage.changes[-1]
            already_down = self._footing.get(blow.target) in _FALLEN
            return phrases.FINISHED if already_down else phrases.FALLS[fall.now]
        harm = blow.harm
        if not harm or not harm.damage or harm.left <= 0 or blow.effects:
            return ()
        if harm.left <= harm.health * _LITTLE_LEFT:
            return phrases.FAILING if self._story.first_mention(("failing", blow.target)) else ()
        if harm.roll <= _WEAK and harm.damage >= harm.health * _SERIOUS:
            return phrases.BADLY_HURT
        return phrases.UNTROUBLED if harm.roll >= _STRONG and _is_slight(harm) else ()

    @staticmethod
    def _people(blow: Blow, *, with_material: bool = False) -> dict[str, Filling]:
        weapon = Thing(noun_for(blow.arm, with_material=with_material))
        noun = style_of(blow.arm).noun
        return {"a": People(blow.attacker), "t": People(blow.target), "w": weapon, "noun": noun}


def _strokes(blow: Blow) -> Sequence[str]:
    """A blow is mighty only if it is so both for its weapon and for its victim."""
    harm, style = blow.harm, style_of(blow.arm)
    if harm is None:
        return style.firm
    if not harm.damage:
        return phrases.HARMLESS
    if _is_slight(harm):
        return style.firm if harm.roll >= _STRONG else style.scratch
    if harm.roll <= _WEAK and harm.left > 0:
        return phrases.GLANCING
    overwhelming = harm.damage >= harm.health and harm.roll > _WEAK
    serious = harm.damage >= harm.health * _SERIOUS and harm.roll >= _STRONG
    return style.mighty if overwhelming or serious else style.firm


def _open_ended(ways: Sequence[str]) -> list[str]:
    return [way + "{tail}" for way in ways]


def _differently_armed(first: Blow, last: Blow) -> bool:
    return first.arm.name != last.arm.name and is_held(first.arm) and is_held(last.arm)


def _is_slight(harm: Harm) -> bool:
    return harm.damage <= harm.health * _SLIGHT and harm.left > 0


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{cardinal(count)} times"
