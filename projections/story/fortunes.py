"""How the fight stands, as the story tells it: why someone gives ground, and who is left."""

from collections import defaultdict
from collections.abc import Mapping

from sandlog.projections.model.beats import Deed, People
from sandlog.projections.state.fight import Fight, Moment
from sandlog.projections.state.fighters import Footing
from sandlog.projections.views.view import View
from . import phrases
from .lexicon import cardinal
from .narration import Narration

_BADLY_HURT = 0.5


class Fortunes:
    """`footing` is everyone's, as far as the story has told it."""

    def __init__(self, story: Narration, footing: Mapping[str, Footing], view: View) -> None:
        self._story, self._footing = story, footing
        self._viewer, self._vigour = view.viewer, view.model.presenter.vigour

    def heroes(self, fight: Fight) -> set[str]:
        """Give the viewer's side, or else the first to join."""
        first = next((w for w in fight.roster if self._viewer.knows(fight, w)), None)
        return {who for who in fight.roster if first and not fight.opposed(who, first)}

    def harm(self, deed: Deed, fight: Fight) -> str:
        """Grade the wounds of one who gives ground, if the viewer may know them."""
        who = deed.doers[0] if deed.wary else ""
        known = who in fight.roster and self._viewer.knows(fight, who)
        left = self._vigour(fight, who) if known else 1
        return "hurt" if left <= _BADLY_HURT else "wounded" * (left < 1 and not deed.minor)

    def give_motive(self, deed: Deed, fight: Fight) -> None:
        """Open the next sentence with what the state says of its doer, if that is news."""
        who, now = deed.doers[0], deed.moment.before
        allies = [each for each in now.roster if each != who and not now.opposed(each, who)]
        is_alone = bool(allies) and self._story.gone.issuperset(allies)
        for motive in filter(None, ("alone" * is_alone, self.harm(deed, fight))):
            if self._story.first_mention((motive, who)):
                self._story.bridge(phrases.MOTIVES[motive])
                return

    def sum_up(self, last: Moment, *, finished: bool) -> None:
        """Say who is left, after a chapter in which that changed."""
        fight, say, sides = last.after, self._story.sentence, defaultdict(list)
        for who, member in fight.roster.items():
            if self._footing[who] == "active":
                sides[member.side].append(who)
        few, many, *_ = [People(*each) for each in (*sorted(sides.values(), key=len), [], [])]
        fallen = People(*(who for who, now in self._footing.items() if now == "down"))
        if fight.ended:
            say(phrases.ENDS[min(len(sides), 2)], [last.entry.seq], a=few)
            if fallen:
                say(phrases.STILL_DOWN, [last.entry.seq], a=fallen)
        elif fight.unseen:
            return
        elif len(sides) == 1 and self._story.gone:
            say(phrases.HOLDS_THE_FIELD, (), a=few)
        elif len(sides) == 2 and finished and len(few) < len(many):
            ways = phrases.OUTNUMBERED if few[1:] else phrases.ONE_AGAINST_MANY
            say(ways, (), a=few, few=cardinal(len(few)), many=cardinal(len(many)))
        elif len(sides) == 2 and finished and not many[1:] and len(fight.roster) > 2:
            say(phrases.ONE_AGAINST_ONE, (), a=few, t=many)
