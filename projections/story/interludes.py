"""What every story tells alike: someone arrives, a chapter passes with no blow, the fight ends."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from sandlog.events.core import Healed, Hurt
from sandlog.projections.story.narration import Narration
from sandlog.projections.text.english import listed


@dataclass(frozen=True, kw_only=True)
class Interludes:
    """The templates for each. A game tells arrivals and mishaps, and the write-up adds the rest."""

    arrives: Sequence[str] = ("{a} enters the fight", "a newcomer appears: {a}", "now {a} joins in")
    lull: Sequence[str] = (
        "for a moment nobody strikes",
        "the round passes without a blow",
        "everyone waits, and watches",
    )
    ends: Sequence[str] = (
        "then it is over, and the field is left to {a}",
        "when the noise has died away, that leaves {a} standing",
        "so it ends, with {a} still standing",
    )
    nobody: Sequence[str] = (
        "then it is over, and nobody is left standing",
        "so it ends, with nobody standing",
    )
    hurts: Sequence[str] = ("{a} is hurt{why}", "harm comes to {a}{why}", "{a} takes a hurt{why}")
    heals: Sequence[str] = (
        "{a} is healed{why}",
        "{a} gets some strength back{why}",
        "relief comes to {a}{why}",
    )
    clock_verb: str = "next"
    """A chapter that holds no other verb is a lull."""
    listing: Callable[[Iterable[str]], str] = listed

    def tell_arrival(self, story: Narration, seq: int, *names: str) -> None:
        story.say(self.arrives, [seq], a=self.listing(names))

    def tell_mishap(self, story: Narration, seq: int, event: Hurt | Healed, name: str) -> None:
        why = f" ({event.reason})" if event.reason else ""
        story.say(self.hurts if isinstance(event, Hurt) else self.heals, [seq], a=name, why=why)

    def tell_lull(self, story: Narration, verbs: Iterable[str]) -> None:
        if self.lull and set(verbs) == {self.clock_verb}:
            story.say(self.lull, ())

    def tell_ending(self, story: Narration, seq: int, standing: Sequence[str]) -> None:
        story.say(self.ends if standing else self.nobody, [seq], a=self.listing(standing))
