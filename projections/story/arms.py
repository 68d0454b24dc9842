"""How each kind of weapon is used. A hit ends with `{mark}`, the target or their wound."""

import re
from typing import NamedTuple

from sandlog.projections.model.beats import Arm
from sandlog.projections.text.english import spaced
from .fitting import DETERMINERS


class Style(NamedTuple):
    """`names` are the words by which a weapon is known for one of this kind."""

    noun: str
    tries: tuple[str, ...]
    scratch: tuple[str, ...]
    firm: tuple[str, ...]
    mighty: tuple[str, ...]
    names: str = ""


_POINT = Style(
    "thrust",
    (
        "{a thrusts} {a:own} {w} at {t:him}",
        "{a lunges} with {a:own} {w} at {t:him}",
        "{a jabs} at {t:him}",
    ),
    ("{a:his} {w pricks} {mark}", "the tip of {a:his} {w} nicks {mark}"),
    (
        "{a:his} {w sinks} into {mark}",
        "{a puts} {a:own} {w} into {mark}",
        "the point of {a:his} {w} finds {mark}",
    ),
    (
        "{a drives} {a:own} {w} deep into {mark}",
        "{a:his} {w punches} through {mark}",
        "{a buries} {a:own} {w} in {mark}",
    ),
    "spear pike lance javelin trident dagger knife knives dirk rapier stiletto harpoon bayonet",
)
_EDGE = Style(
    "cut",
    (
        "{a swings} {a:own} {w} at {t:him}",
        "{a slashes} with {a:own} {w} at {t:him}",
        "{a cuts} at {t:him}",
    ),
    ("{a:his} {w grazes} {mark}", "the edge of {a:his} {w} nicks {mark}"),
    (
        "{a:his} {w bites} into {mark}",
        "{a draws} {a:own} {w} across {mark}",
        "the edge of {a:his} {w} gashes {mark}",
    ),
    (
        "{a:his} {w shears} deep into {mark}",
        "{a hews} with {a:own} {w} into {mark}",
        "{a brings} the whole weight of {a:own} {w} down on {mark}",
    ),
    "sword axe blade sabre saber scimitar cleaver machete glaive halberd sickle katana cutlass "
    "daiklave hatchet scythe",
)
_BLUNT = Style(
    "swing",
    ("{a swings} {a:own} {w} at {t:him}", "{a hammers} at {t:him}"),
    ("{a:his} {w clips} {mark}", "{a:his} {w bruises} {mark}"),
    ("{a:his} {w thuds} into {mark}", "{a cracks} {a:own} {w} against {mark}"),
    ("{a:his} {w crashes} into {mark}", "{a smashes} {a:own} {w} down on {mark}"),
    "club mace hammer staff maul flail cudgel baton bat crowbar sledge",
)
_BITE = Style(
    "bite",
    ("{a snaps} at {t:him}", "{a tries} to bite {t:him}"),
    ("{a:his} {w nips} {mark}", "{a:his} {w grazes} {mark}"),
    ("{a:his} {w closes} on {mark}", "{a bites} {mark}"),
    ("{a:his} {w clamps} down hard on {mark}", "{a:his} {w tears} deep into {mark}"),
    "jaw fang teeth tooth bite beak mandible maw",
)
_CLAW = Style(
    "swipe",
    ("{a swipes} at {t:him}", "{a claws} at {t:him}"),
    ("{a:his} {w scratches} {mark}", "{a:his} {w grazes} {mark}"),
    ("{a:his} {w rakes} {mark}", "{a:his} {w hooks} into {mark}"),
    ("{a:his} {w rips} deep into {mark}", "{a:his} {w lays} open {mark}"),
    "claw talon",
)
_OTHER = Style(
    "blow",
    ("{a strikes} at {t:him}", "{a goes} for {t:him}", "{a lashes} out at {t:him}"),
    ("{a:his} {w grazes} {mark}", "{a:his} {w clips} {mark}"),
    ("{a:his} {w lands} on {mark}", "{a:his} {w strikes} {mark}", "{a:his} {w catches} {mark}"),
    ("{a:his} {w slams} into {mark}", "the full weight of {a:his} {w} falls on {mark}"),
)
_UNNAMED = Style(
    "blow",
    _OTHER.tries,
    ("{a gets} a light blow through to {mark}", "{a:his} blow grazes {mark}"),
    ("{a lands} a blow on {mark}", "{a strikes} {mark}", "{a:his} blow catches {mark}"),
    ("{a lands} a crushing blow on {mark}", "{a:his} blow slams into {mark}"),
)
_GIVEN = {
    "fist": Style(
        "punch",
        ("{a throws} a punch at {t:him}", "{a goes} bare-handed at {t:him}"),
        ("{a:his} knuckles graze {mark}", "{a:his} {w clips} {mark}"),
        ("{a punches} {mark}", "{a:his} {w thumps} into {mark}"),
        ("{a:his} {w slams} into {mark}", "{a lands} a tremendous punch on {mark}"),
    ),
    "shot": Style(
        "shot",
        ("{a shoots} at {t:him}", "{a lets} fly at {t:him}", "{a takes} a shot at {t:him}"),
        ("{a:his} {w grazes} {mark}", "{a:his} {w nicks} {mark}"),
        ("{a:his} {w strikes} {mark}", "{a shoots} {mark}", "{a:his} {w finds} {mark}"),
        ("{a:his} {w flies} straight and hard into {mark}", "{a:his} {w slams} into {mark}"),
    ),
    "thrown": Style(
        "throw",
        ("{a hurls} {a:own} {w} at {t:him}", "{a throws} {a:own} {w} at {t:him}"),
        ("{a:his} thrown {w grazes} {mark}", "{a:his} flying {w nicks} {mark}"),
        ("{a:his} thrown {w strikes} {mark}", "{a sends} {a:own} {w} flying into {mark}"),
        ("{a hurls} {a:own} {w} hard into {mark}", "{a:his} flying {w slams} into {mark}"),
    ),
    "spell": Style(
        "spell",
        ("{a hurls} a spell at {t:him}", "{a turns} sorcery on {t:him}"),
        ("{a:his} {w stings} {mark}", "the fringe of {a:his} {w} touches {mark}"),
        ("{a:his} {w strikes} {mark}", "{a:his} {w takes} hold of {mark}"),
        ("{a:his} {w tears} through {mark}", "the full power of {a:his} {w} breaks over {mark}"),
    ),
    "pressure": Style(
        "attack",
        ("{a attacks} {t:him}", "{a goes} after {t:him}"),
        ("{a:his} {w stings} {mark}", "{a:his} {w unsettles} {mark}"),
        ("{a:his} {w tells} on {mark}", "{a:his} {w shakes} {mark}"),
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
    if sided:
        words[0] += "-hand"
    plain = len(words) == 1 or sided
    if with_material and plain and arm.material[:4] not in arm.name.lower() and words[-1].islower():
        words.insert(-1, arm.material)
    return " ".join(words)


def is_held(arm: Arm) -> bool:
    """Say whether "with his" and the noun would make sense."""
    return style_of(arm) in (_POINT, _EDGE, _BLUNT, _OTHER)


def _is_called(arm: Arm, *names: str) -> bool:
    words = re.split(r"[\W\d_]+", arm.name.lower())
    return any(word.endswith(names) or word.removesuffix("s").endswith(names) for word in words)
