"""The game's own phrases for the story. `{a}` acts, on `{t}`, and `{x}` is what it concerns."""

OUTGUESSES = {
    "probe": ("{a sees} through {t:his} feint", "{a is} too patient to be drawn by {t:his} feint"),
    "feint": ("{a feints} to draw a wasted smash from {t:him}", "{t is} taken in by {a:his} feint"),
    "smash": ("{a smashes} through {t:his} cautious guard", "{a catches} {t:him} still probing"),
}
"""By the attacker's maneuver, when that wins and the attack hits."""
OUTGUESSED = {
    "probe": (
        "{t beats} {a:his} probing {noun} aside",
        "{t stops} {a:his} careful {noun} by brute force",
    ),
    "feint": (
        "{t reads} {a:his} feint and {t:avoids} the {noun}",
        "{a attacks} with a feint but {a:fails} to fool {t:him}",
    ),
    "smash": (
        "{t lures} {a:him} into smashing at empty air",
        "{t:his} feint draws {a:his} {noun} off line",
    ),
}
"""Likewise, when it loses and the attack misses."""
TAGS = ("{t is} still {x}", "{a makes} the most of finding {t:him} {x}")
PAST_GUARD = ("{b is} too late to shield {t:him}", "{a gets} past {b:his} guard")
STOPPED = (
    "{b stops} {a:his} {noun} short of {t:him}",
    "{b shields} {t:him} from {a:his} {noun}",
)
GETS_AT = (
    "{a outmanoeuvres} {mark}",
    "{a gets} the better of {mark}",
    "{a is} too quick for {mark}",
)
CATCHES = ("{a:his} {w catches} {mark}", "{a brings} {a:own} {w} to bear on {mark}")
DENIED = ("{t:loses} the use of {x}", "must do without {x}")
PLACED = ("{t:ends} up {x}", "{t:is} now {x}")
NOT_DENIED = ("{a tries} in vain to deprive {t:him} of {x}", "{a fails} to take {x} from {t:him}")
NOT_PLACED = (
    "{a tries} in vain to put {t:him} at a disadvantage",
    "{a fails} to get the better of {t:him}",
)

BLOCKS = ("{a bars} {x}{firmly}", "{a blocks} {x}{firmly}")
GUARDS = (
    "{a steps} in to shield {t:him}{firmly}",
    "{a stands} guard over {t:him}{firmly}",
)
BRACES = ("{a goes} on the defensive{firmly}", "{a braces} for trouble{firmly}")
FIRMLY = {
    "weak": (", though none too firmly", ", leaving gaps"),
    "fair": ("",),
    "strong": (", firmly planted", ", leaving no gap at all"),
}
NO_BLOCK = ("{a fails} to block {x}", "{a tries} in vain to bar {x}")
NO_GUARD = ("{a fails} to mount a guard", "{a tries} in vain to set a guard")
EXTENDS = ("{a settles} in for a long stand", "{a digs} in to hold for a while")
UNBLOCKS = ("{a stops} blocking {x}", "{a gives} up barring {x}")
UNGUARDS = ("{a stops} shielding {t:him}", "{a leaves} {t:him} unguarded")

UNHINDERED = (
    "{a tries} {x} and {a:meets} no resistance",
    "unopposed, {a tries} {x} and {a:succeeds}",
)
TRIES = ("{a tries} {x} and {verdict}",)
TRIES_DESPITE = ("opposed by {t}, {a tries} {x} and {verdict}",)
VERDICTS = {
    "success": {
        "narrow": "only just {a:succeeds}",
        "plain": "{a:succeeds}",
        "wide": "{a:succeeds} with ease",
    },
    "failure": {
        "narrow": "only just {a:fails}",
        "plain": "{a:fails}",
        "wide": "never {a:comes} close",
    },
}

LOSES = ("{a loses} the use of {x}",)
RECOVERING = (
    "{a struggles} to get {x} back, so far in vain",
    "{a is} still working to recover {x}",
)
RECOVERS = ("{a gets} {x} back", "{a has} the use of {x} again")
GIVES = ("{a leaves} the opening to {t:him}", "{a signals} to {t:him} to take the chance")
SHAKES = ("{a breaks} free and {a:is} no longer {x}", "{a recovers}, and {a:is} no longer {x}")
LOOSENS = ("{a works} partly free but {a:is} still {x}",)
FREED = ("{a is} no longer {x}",)
PASSES = ("{a waits}", "{a holds} back", "{a lets} the moment pass")
MOVES = ("{a moves} to {x}", "{a crosses} to {x}", "{a makes} for {x}")
ENDS_UP = ("{a is} moved to {x}",)
