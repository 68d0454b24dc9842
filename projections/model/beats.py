"""Beats: a game's summary of an action for the story. The narrator selects and words them.

In a template, `{a}` is a name. `{a runs}` is a subject with its verb, and `{a:runs}` a further
verb. `{a:him}` and `{a:his}` may become pronouns, and `{a:own}` is a pronoun or "the".
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from sandlog.projections.state.fight import Moment

Result = Literal["hit", "miss", "near", "wide", "dodged", "blocked", "fumble", "unsettled"]


class People(tuple[str, ...]):
    """One combatant or several, by their short names, as the field of a template."""

    def __new__(cls, *who: str) -> "People":
        return super().__new__(cls, dict.fromkeys(who))


class Thing(str):
    """A noun that may be plural, such as "jaws", as the field of a template."""


class Wording(NamedTuple):
    """Several templates that say one thing, and their fields."""

    ways: Sequence[str]
    fields: Mapping[str, "str | People | Wording"] = {}
    favours: str = "a"
    """The field of whoever gains by it, if anyone does. A turn of fortune is told with "but"."""

    def people(self) -> Iterator[str]:
        for field in self.fields.values():
            if isinstance(field, People):
                yield from field
            elif isinstance(field, Wording):
                yield from field.people()


class Deed(NamedTuple):
    """Anything but an attack. `{a}` does it, and like deeds in a row are told as one.

    If someone's footing changes at its moment, its templates must say so.
    """

    moment: Moment
    wording: Wording
    minor: bool = False
    """Whether a busy scene may leave it out."""
    mutual: Sequence[str] = ()
    """The templates for when `{t}` does the same to `{a}`."""
    turning: bool = False
    """Whether it concerns everyone, so that no beat may be moved across it."""
    wary: bool = False
    """Whether it gives ground, for which the story looks for a motive."""

    @classmethod
    def by(
        cls,
        who: str,
        moment: Moment,
        ways: Sequence[str],
        *,
        minor: bool = False,
        wary: bool = False,
        **fields: "str | People | Wording",
    ) -> "Deed":
        return cls(moment, Wording(ways, {"a": People(who), **fields}), minor, wary=wary)

    @property
    def doers(self) -> tuple[str, ...]:
        doers = self.wording.fields.get("a")
        return doers if isinstance(doers, People) else ()


class Arm(NamedTuple):
    """What a blow is struck with. With no `style`, the narrator goes by the name."""

    name: str = ""
    material: str = ""
    style: Literal["", "fist", "shot", "thrown", "spell", "pressure"] = ""


class Harm(NamedTuple):
    """`health` is the victim's when whole. `roll` is from 0 to 1, in the weapon's range."""

    damage: int
    health: int
    left: int
    roll: float


class Blow(NamedTuple):
    """An attack, at the moment when it lands. The narrator finds for itself who falls to it.

    In its wordings, `{a}` is the attacker, `{t}` the target and `{w}` the weapon.
    """

    moment: Moment
    attacker: str
    target: str
    result: Result
    arm: Arm = Arm()
    harm: Harm | None = None
    """None, if the viewer may not know it."""
    place: str = ""
    """Where the wound is."""
    lead: Wording | None = None
    """A clause on how it came about, which the story may leave out."""
    clause: Wording | None = None
    """The blow in the game's own words. For a hit, they end with the target."""
    effects: Sequence[Wording] = ()
    """What a hit does to the target, such as "{t:is} stunned", or a fumble to the attacker."""
    sequel: Wording | None = None
    """A clause on what else comes of it, which the story may leave out."""


Beat = Deed | Blow
