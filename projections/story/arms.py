"""How each kind of weapon is used. A hit ends with `{mark}`, the target or their wound."""

import re
from typing import NamedTuple

from sandlog.projections.model.beats import Arm
from sandlog.projections.text.english import spaced
from .fitting import DETERMINERS


class Style(NamedTuple):
    """`names` are the words by which a weapon is known for one of this kind."""

    noun: str
    tries: str
    scratch: tuple[str, ...]
    firm: tuple[str, ...]
    mighty: tuple[str, ...]
    names: str = ""


_POINT = Style(
    "thrust",
    "{a lunges} at {t:him}",
    ("{a pricks} {mark} with the tip of {a:own} {w}", "{a scores} a shallow jab{back}"),
    ("{a sinks} {a:own} {w} into {mark}", "{a gets} the point of {a:own} {w} into {mark}"),
    ("{a drives} {a:own} {w} deep into {mark}", "{a buries} {a:own} {w} in {mark}"),
    "spear pike lance javelin trident dagger knife knives dirk rapier stiletto harpoon bayonet",
)
_EDGE = Style(
    "cut",
    "{a slashes} at {t:him}",
    ("{a nicks} {mark} with the edge of {a:own} {w}", "{a opens} a shallow cut{back}"),
    ("{a swings} {a:own} {w} into {mark}", "{a:his} {w bites} into {mark}", "{a opens} a gash"),
    ("{a hacks} {a:own} {w} deep into {mark}", "{a brings} {a:own} {w} shearing down on {mark}"),
    "sword axe blade sabre saber scimitar cleaver machete glaive halberd sickle katana cutlass "
    "daiklave hatchet scythe",
)
_BLUNT = Style(
    "blow",
    "{a swings} at {t:him}",
    ("{a clips} {mark} with {a:own} {w}", "{a:his} {w bruises} {mark}"),
    ("{a cracks} {a:own} {w} against {mark}", "{a:his} {w thuds} into {mark}"),
    ("{a smashes} {a:own} {w} down on {mark}", "{a:his} {w crashes} into {mark}"),
    "club mace hammer staff maul flail cudgel baton bat crowbar sledge",
)
_BITE = Style(
    "bite",
    "{a snaps} at {t:him}",
    ("{a nips} {mark}", "{a:his} {w grazes} {mark}"),
    ("{a bites} {mark}", "{a:his} {w closes} on {mark}"),
    ("{a bites} down hard on {mark}", "{a:his} {w tears} deep into {mark}"),
    "jaw fang teeth tooth bite beak mandible maw",
)
_CLAW = Style(
    "swipe",
    "{a swipes} at {t:him}",
    ("{a scratches} {mark}", "{a:his} {w grazes} {mark}"),
    ("{a rakes} {a:own} {w} across {mark}", "{a:his} {w hooks} into {mark}"),
    ("{a rips} {a:own} {w} deep into {mark}", "{a:his} {w lays} open {mark}"),
    "claw talon",
)
_OTHER = Style(
    "blow",
    "{a strikes} at {t:him}",
    ("{a clips} {mark} with {a:own} {w}", "{a:his} {w grazes} {mark}"),
    ("{a brings} {a:own} {w} down on {mark}", "{a:his} {w catches} {mark}"),
    ("{a slams} {a:own} {w} into {mark}", "the full weight of {a:his} {w} falls on {mark}"),
)
_UNNAMED = Style(
    "blow",
    _OTHER.tries,
    ("{a clips} {mark}", "{a lands} a light blow on {mark}"),
    ("{a lands} a blow on {mark}", "{a strikes} {mark}", "{a hits} {mark} squarely"),
    ("{a lands} a crushing blow on {mark}", "{a hits} {mark} with terrible force"),
)
_GIVEN = {
    "fist": Style(
        "punch",
        "{a throws} a punch at {t:him}",
        ("{a clips} {mark} with {a:own} {w}", "{a:his} knuckles graze {mark}"),
        ("{a punches} {mark}", "{a:his} {w thumps} into {mark}"),
        ("{a slams} {a:own} {w} into {mark}", "{a lands} a tremendous punch on {mark}"),
    ),
    "shot": Style(
        "shot",
        "{a shoots} at {t:him}",
        ("{a grazes} {mark} with {one}", "{a:his} {w nicks} {mark}"),
        ("{a puts} {one} into {mark}", "{a:his} {w finds} {mark}"),
        ("{a sends} {one} straight and hard into {mark}", "{a:his} {w slams} into {mark}"),
    ),
    "thrown": Style(
        "throw",
        "{a hurls} {a:own} {w} at {t:him}",
        ("{a:his} thrown {w grazes} {mark}", "{a:his} flying {w nicks} {mark}"),
        ("{a sends} {a:own} {w} flying into {mark}", "{a:his} thrown {w strikes} {mark}"),
        ("{a hurls} {a:own} {w} hard into {mark}", "{a:his} flying {w slams} into {mark}"),
    ),
    "spell": Style(
        "spell",
        "{a hurls} a spell at {t:him}",
        ("{a stings} {mark} with a spell", "the fringe of {a:his} {w} touches {mark}"),
        ("{a strikes} {mark} with a spell", "{a:his} {w takes} hold of {mark}"),
        ("{a:his} {w tears} through {mark}", "the full power of {a:his} {w} breaks over {mark}"),
    ),
    "pressure": Style(
        "attack",
        "{a attacks} {t:him}",
        ("{a unsettles} {mark}", "{a:his} {w stings} {mark}"),
        ("{a shakes} {mark}", "{a:his} {w tells} on {mark}"),
        ("{a:his} {w batters} {mark}", "{a:his} {w rocks} {mark}"),
    ),
}
_MISSILES = {"crossbow": "bolt", "bow": "arrow", "sling": "slingstone"}
_GUNS = ("gun", "pistol", "rifle", "musket", "revolver", "blaster", *_MISSILES)
_SAY_NOTHING = ("", "weapon", "attack", "strike")


def style_of(arm: Arm) -> Style:
    if arm.style == "shot" and _is_called(arm, *_POINT.names.split(), "axe", "rock", "stone"):
        return _GIVEN["thrown"]
    if arm.style or _is_called(arm, *_GUNS):
        return _GIVEN[arm.style or "shot"]
    if arm.name.lower() in _SAY_NOTHING:
        return _UNNAMED
    known = (_POINT, _EDGE, _BLUNT, _BITE, _CLAW)
    return next((style for style in known if _is_called(arm, *style.names.split())), _OTHER)


def noun_for(arm: Arm, *, with_material: bool) -> str:
    """Name what reaches the target: the weapon, its missile, or else the blow."""
    style, words = style_of(arm), spaced(arm.name).split()
    if style is _GIVEN["shot"]:
        return next((shot for bow, shot in _MISSILES.items() if _is_called(arm, bow)), "shot")
    if len(words) > 1 and words[0].lower() in DETERMINERS:
        del words[0]
    if " ".join(words).lower() in _SAY_NOTHING:
        return "fist" if arm.style == "fist" else style.noun
    sided = len(words) == 2 and words[0] in ("left", "right")
    if sided and style is not _CLAW:
        words[0] += "-hand"
    plain = len(words) == 1 or sided
    if with_material and plain and arm.material[:4] not in arm.name.lower() and words[-1].islower():
        words.insert(-1, arm.material)
    return " ".join(words)


def is_held(arm: Arm) -> bool:
    """Say whether "with his" and the noun would make sense."""
    return style_of(arm) in (_POINT, _EDGE, _BLUNT, _CLAW, _OTHER)


def _is_called(arm: Arm, *names: str) -> bool:
    words = re.split(r"[\W\d_]+", arm.name.lower())
    return any(word.endswith(names) or word.removesuffix("s").endswith(names) for word in words)
