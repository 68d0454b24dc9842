"""The game's own phrases for the story. `{a}` acts, on `{t}`."""

CHARGES = ("{a charges} {t:him}", "{a bears} down on {t:him}", "{a rushes} at {t:him}")
MUTUAL_CHARGE = (
    "{a} and {t} charge each other",
    "{a} and {t} come at each other at a run",
)
DODGES = (
    "{a thinks} only of dodging",
    "{a ducks} and {a:weaves}",
    "{a concentrates} on dodging",
)
PARTING = {
    True: ("{a:his} parting {noun} catches {mark}", "a last {noun} from {a} reaches {mark}"),
    False: (
        "{a:his} parting {noun} misses",
        "{a aims} a last {noun} at {t:his} back and {a:misses}",
    ),
}

# What a blow does besides damage.
DISARMED = ("{t:loses} hold of {t:own} {thing}", "{t:is} stripped of {t:own} {thing}")
GEAR_BROKEN = ("{t:is} wounded and {t:sees} {t:own} {gear} broken by the blow",)
KNOCKED_DOWN = ("{t:is} knocked flat", "{t:is} sent sprawling")
KNOCKED_BACK = ("{t:is} driven back", "{t:staggers} backwards")
HURLED_BACK = ("{t:is} hurled back {feet}",)
ROCKED = ("{t:is} rocked but {t:gives} no ground",)
AFFLICTED = ("{t:is} left {condition}",)
STUNNED = {True: ("{t:shakes} off the daze",), False: ("{t:is} left stunned",)}
FUMBLED = {
    "broken": ("{a:shatters} {a:own} {thing} on the ground", "{a:breaks} {a:own} {thing}"),
    "dropped": ("{a:loses} hold of {a:own} {thing}",),
    "drained": ("{a:drains} {a:own} {thing} of power",),
}
FUMBLED_LIMB = ("{a:loses} the use of {a:own} {thing}",)

MORALE = {
    True: ("{a wavers}, but {a:holds}", "{a thinks} of running, and {a:stays}"),
    False: ("{a loses} heart", "panic takes hold of {a:him}"),
}
DISPLAY = {
    True: ("{t:is} not cowed by the display", "{t:refuses} to be frightened"),
    False: ("{t:loses} heart at the display", "{t:is} terrified"),
}
WOUNDED = ("the wound is in {a:his} {place}",)
MAIMED = ("{a:his} {place} will never fully mend", "that wound to {a:his} {place} is for life")
MORTAL = ("the wound to {a:his} {place} proves mortal, and {a dies}",)
BLEEDS = {
    "down": ("{a collapses} from loss of blood", "loss of blood brings {a:him} down"),
    "dead": ("{a bleeds} to death", "{a dies} from loss of blood"),
}

INTENDS = (
    "{a means} to {plan}",
    "{a resolves} to {plan}",
    "{a hopes} to {plan}",
    "{a has} one aim: to {plan}",
)
PLANS = ("{a has} a plan: “{plan}”", "{a makes} a decision: “{plan}”")
TOWARDS = ("{a hurries} towards {t:him}", "{a makes} for {t:him}", "{a heads} towards {t:him}")
INTO_THE_PRESS = ("{a hurries} into the thick of the fight",)
OUT_OF_THE_PRESS = ("{a backs} away from the thick of the fight",)
AWAY = ("{a backs} away from {t:him}", "{a draws} off from {t:him}")
SHIFTS = ("{a shifts} ground", "{a circles} warily")
RETREATS = ("{a breaks} away from {t:him}", "{a pulls} back from {t:him}")
STOPPED = ("{a gets} no further",)
FLEES = ("{a flees} the field", "{a turns} and {a:flees}", "{a breaks} off and {a:flees}")
ESCAPES = ("{a gets} clear and {a:flees}", "{a flees} without looking back")
FLOORED = ("{a ends} up flat on the ground",)
STANDS = ("{a scrambles} up", "{a climbs} upright again")
DRAWS = ("{a readies} {a:own} {thing}", "{a takes} up {a:own} {thing}")
