"""Blows in words: how hard, with what, and what became of the target."""

from collections.abc import Mapping, Sequence

from sandlog.projections.model.beats import Arm, Blow, Harm, People, Thing, Wording
from sandlog.projections.state.fighters import Footing
from sandlog.projections.text.english import article, listed
from . import phrases
from .arms import is_held, noun_for, style_of
from .lexicon import cardinal
from .narration import Narration
from .passages import Passage
from .plan import Run, is_idle
from .templates import Field

# Shares of the victim's health.
_SLIGHT, _SERIOUS, _LITTLE_LEFT = 0.2, 0.4, 0.25
# Places in the weapon's range of results.
_WEAK, _STRONG = 0.15, 0.6
_MOST_NAMED = 4
_FALLEN = ("down", "out", "dead")


class Blows:
    """`footing` is everyone's, as far as the story has told it."""

    def __init__(self, story: Narration, footing: Mapping[str, Footing]) -> None:
        self._story, self._footing = story, footing
        self._arms: dict[str, str] = {}
        """What each was last said to strike with."""

    def tell(self, run: Run, before: Run, at_once: bool) -> None:
        """Tell hits that are alike, or misses. `before` is what was told last."""
        blows = [passage.beat for passage in run if isinstance(passage.beat, Blow)]
        if any(each.cast & self._story.gone for each in run):
            for passage, blow in zip(run, blows, strict=True):
                self._single([passage], blow._replace(lead=None, sequel=None), before, at_once)
                before = [passage]
        elif len(run) > 1 and is_idle(run[-1]):
            entries = [seq for each in run for seq in each.entries]
            for wording in filter(None, (self._misses(blows), blows[-1].sequel)):
                self._story.say(wording, entries, **_fields(blows[-1]))
        else:
            harms = [blow.harm for blow in blows if blow.harm]
            total = sum(each.damage for each in harms)
            harm = harms[-1]._replace(damage=total) if len(harms) == len(run) else None
            self._single(run, blows[-1]._replace(lead=blows[0].lead, harm=harm), before, at_once)

    def _single(self, run: Run, blow: Blow, before: Run, at_once: bool) -> None:
        story, hit, earlier = self._story, blow.result == "hit", before and before[-1].beat
        if story.roles and story.roles[blow.attacker].pronouns == "it" and blow.arm.style == "fist":
            blow = blow._replace(arm=Arm())  # It may be a beast, with no fists.
        if (footing := self._footing.get(blow.attacker, "active")) != "active":
            story.bridge(phrases.THOUGH[footing], a=People(blow.attacker))
        order, entries = _order(earlier, blow), [seq for each in run for seq in each.entries]
        crosses = at_once and order == "answer"
        it, back = phrases.IN_ORDER["led" if blow.lead else "" if crosses else order]
        fields = _fields(blow, with_material=hit and story.first_mention(blow.arm[:2]))
        fields |= {"it": Wording([it]), "back": Wording([back]), "times": _times(len(run))}
        ways, effects = self._ways(blow, len(run)), self._effects(run[-1], blow) if hit else ()
        is_led_into = order or blow.lead or any(each.action == run[0].action for each in before)
        if effects or blow.place or not is_led_into:
            ways = _having(ways, "{mark}", "{where}", "{a:his} {w", "{t:him}")
        if is_held(blow.arm) and self._arms.setdefault(blow.attacker, "") != blow.arm.name:
            ways, self._arms[blow.attacker] = _having(ways, "{w}", "{w ", "{it}"), blow.arm.name
        if blow.lead and blow.result != "unsettled":
            story.say(blow.lead, entries, **fields)
        tells = hit and (blow.harm is None or blow.harm.damage > 0)
        told = Wording(ways, blow.clause.fields if blow.clause else {}, "a" if tells else "t")
        both_hit = crosses and hit and isinstance(earlier, Blow) and earlier.result == "hit"
        story.say(told, entries, "at-once" if both_hit else "free", **fields)
        if effects:
            story.say(_listed("{t:he} ", effects), entries, "result", **fields)
        if blow.sequel and not run[-1].changes:
            story.say(blow.sequel, entries, **fields)

    def _misses(self, blows: Sequence[Blow]) -> Wording:
        attackers = People(*(blow.attacker for blow in blows))
        targets = People(*(blow.target for blow in blows))
        everyone = People(*attackers, *targets)
        if len(everyone) == len(attackers) + len(targets):
            times = _times(len(blows)) if len(everyone) == 2 else ""
            return Wording(phrases.ALL_MISS, {"a": attackers, "t": targets, "times": times}, "t")
        ours = People(*(who for who in everyone if who in self._story.heroes))
        a = ours if 0 < len(ours) < len(everyone) else People(everyone[0])
        fields: dict[str, Field] = {"a": a, "t": People(*(who for who in everyone if who not in a))}
        if len(everyone) > 2:
            is_crowd = len(everyone) > _MOST_NAMED or a != ours
            return Wording(phrases.NOBODY_HITS if is_crowd else phrases.HOLDS_OFF, fields, "")
        arms = {"w" if b.attacker in a else "v": _fields(b)["w"] for b in blows if is_held(b.arm)}
        differ = len({*arms.values()}) == len(blows)
        return Wording(phrases.TRADE_ARMED if differ else phrases.TRADE, fields | arms, "")

    def _ways(self, blow: Blow, count: int) -> Sequence[str]:
        hit, style = blow.result == "hit", style_of(blow.arm)
        footing = self._footing.get(blow.target)
        if blow.attacker == blow.target:
            return phrases.HITS_SELF if hit else phrases.MISSES_SELF
        if blow.effects and not hit:
            return phrases.COSTLY_FUMBLE
        if footing in _FALLEN and blow.result not in ("fumble", "unsettled"):
            return (phrases.AT_THE_FALLEN[hit, footing == "dead"],)
        if blow.clause:
            return blow.clause.ways
        if not hit:
            ways = (way.replace("{tries}", style.tries) for way in phrases.MISSES[blow.result])
            return [way for way in ways if is_held(blow.arm) or "with {a:own}" not in way]
        if blow.harm and not blow.harm.damage:
            return phrases.HARMLESS
        shared = () if blow.arm.style in ("spell", "pressure") else phrases.HITS[_grade(blow.harm)]
        return phrases.REPEATED if count > 1 else (*getattr(style, _grade(blow.harm)), *shared)

    def _effects(self, passage: Passage, blow: Blow) -> list[Wording]:
        footing, harm = self._footing.get(blow.target), blow.harm
        dead = "dead" in (footing, *(change.now for change in passage.changes))
        is_down = footing in ("down", "out") and blow.attacker != blow.target
        down = [Wording(phrases.ALREADY_DOWN)] * is_down
        effects = [] if dead else list(blow.effects)
        if passage.changes:
            falls = phrases.FALLS[passage.changes[-1].now]
            return [*down, Wording(phrases.FINISHED if footing in _FALLEN else falls), *effects]
        if not harm or not harm.damage or harm.left <= 0 or down:
            return down + effects
        if harm.left <= max(harm.health * _LITTLE_LEFT, 1):
            is_news = self._story.first_mention(("failing", blow.target))
            return effects + [Wording(phrases.FAILING)] * is_news
        is_serious = harm.damage >= harm.health * _SERIOUS
        return effects or [Wording(phrases.BADLY_HURT)] * (is_serious and _grade(harm) != "mighty")


def _order(earlier: object, blow: Blow) -> str:
    pair = {blow.attacker, blow.target}
    if not isinstance(earlier, Blow) or {earlier.attacker, earlier.target} != pair:
        return ""
    return "repeat" if earlier.attacker == blow.attacker else "answer"


def _having(ways: Sequence[str], *parts: str) -> Sequence[str]:
    return [way for way in ways if any(part in way for part in parts)] or ways


def _fields(blow: Blow, *, with_material: bool = False) -> dict[str, Field]:
    weapon = noun_for(blow.arm, with_material=with_material)
    return {
        "a": People(blow.attacker),
        "t": People(blow.target),
        "w": Thing(weapon),
        "one": article(weapon),
        "noun": style_of(blow.arm).noun,
        "mark": Wording(["{t:his} {place}" if blow.place else "{t:him}"], {"place": blow.place}),
        "where": f" in the {blow.place}" if blow.place else "",
        "cost": _listed("", blow.effects if blow.result != "hit" else ()),
    }


def _listed(lead: str, wordings: Sequence[Wording]) -> Wording:
    parts = {f"part{n}": each for n, each in enumerate(wordings)}
    return Wording([lead + listed(f"{{{key}}}" for key in parts)], parts, "")


def _grade(harm: Harm | None) -> str:
    """A blow is mighty only if it is so both for its weapon and for its victim."""
    if harm is None:
        return "firm"
    if harm.damage <= harm.health * _SLIGHT and harm.left > 0:
        return "firm" if harm.roll >= _STRONG else "scratch"
    overwhelming = harm.damage >= harm.health and harm.roll > _WEAK
    serious = harm.damage >= harm.health * _SERIOUS and harm.roll >= _STRONG
    return "mighty" if overwhelming or serious else "firm"


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {cardinal(count)} times")
