"""The numbers and readings of ACME that a `house` line can change."""

from functools import partial
from typing import Annotated, Literal

from sandlog import kit
from sandlog.kit import Setting, integer
from .notation import TRACK

USUAL_TRACK = (0, 1, 1, 2, 2, 4)

Latecomer = Literal["six", "rolled"] | int

_SIX = 6
_SPEED = integer(1, 60)
_TICKS = integer(0, 60)
_AMOUNT = integer(0, 30)
_WORTH = integer(1, 5)
_DIVISOR = integer(1, 10)


def _read_latecomer(text: str) -> str | int:
    if (word := kit.folded(text)) in ("six", "rolled"):
        return word
    if text.isalpha():
        raise kit.InputError(f'"{text}" is not six, rolled or a number of ticks.')
    ticks: int = _TICKS.read(text)
    return "six" if ticks == _SIX else ticks


_LATECOMER = kit.ValueType(
    "six|rolled|N",
    _read_latecomer,
    choices=("six", "rolled"),
    allowed=f"six, rolled, or {_TICKS.range}",
)


def _speed(standing: kit.Standing, action: str) -> Setting:
    return _own(standing, f"The Speed of {action}.", _SPEED)


def _dv_penalty(standing: kit.Standing, action: str) -> Setting:
    return _own(standing, f"The DV penalty of {action}.", _AMOUNT)


_own = partial(Setting, personal=True)


class HouseRules(kit.Settings, frozen=True):
    editions = {
        1: {"fallen-roll": "counted"},
        2: {"latecomer": "six", "aim": "whole", "aiming-ticks": "skip", "least-damage": "one"},
        3: {"unarmed": "lethal", "speed-zero": "one"},
    }

    target_number: Annotated[
        int, Setting("derived", "The lowest face that is a success.", integer(2, 10))
    ] = 7
    ten_successes: Annotated[
        int, Setting("derived", "The successes that a 10 is worth, except in damage.", _WORTH)
    ] = 2
    damage_ten_successes: Annotated[
        int, Setting("derived", "The successes that a 10 is worth in damage.", _WORTH)
    ] = 1
    ties: Annotated[
        Literal["opposition", "actor"], Setting("house", "Who wins a tied opposed roll.")
    ] = "opposition"

    latest_start: Annotated[
        int, Setting("derived", "The longest wait that Join Battle gives, as for a botch.", _TICKS)
    ] = 6
    latecomer: Annotated[
        Latecomer,
        Setting("derived", "The ticks that a latecomer waits, or a Join Battle roll.", _LATECOMER),
    ] = "rolled"
    fallen_roll: Annotated[
        Literal["dropped", "counted"],
        Setting("house", "The Join Battle roll of someone who is not active as the clock starts."),
    ] = "dropped"

    move_speed: Annotated[int, _speed("source", "Close, Withdraw and Intercept")] = 3
    reposition_speed: Annotated[int, _speed("house", "Reposition")] = 3
    unarmed_speed: Annotated[int, _speed("derived", "an unarmed attack")] = 5
    aim_speed: Annotated[int, _speed("derived", "Aim")] = 3
    guard_speed: Annotated[int, _speed("derived", "Guard")] = 3
    act_speed: Annotated[int, _speed("derived", "an `act` that gives none")] = 5
    speed_zero: Annotated[
        Literal["reflexive", "one"],
        Setting("derived", "Whether an `act` with Speed 0 is reflexive, or counts as Speed 1."),
    ] = "reflexive"

    move_penalty: Annotated[int, _dv_penalty("source", "Close and Withdraw")] = 0
    intercept_penalty: Annotated[int, _dv_penalty("source", "an Intercept on one's tick")] = 1
    reposition_penalty: Annotated[int, _dv_penalty("house", "Reposition")] = 0
    attack_penalty: Annotated[int, _dv_penalty("derived", "an attack")] = 1
    aim_penalty: Annotated[int, _dv_penalty("derived", "Aim")] = 1
    guard_penalty: Annotated[int, _dv_penalty("derived", "Guard")] = 0
    act_penalty: Annotated[int, _dv_penalty("derived", "an `act` that gives none")] = 1

    dexterity_dice: Annotated[
        int, _own("source", "The dice that a Close or Withdraw gains with Dexterity.", _AMOUNT)
    ] = 3
    dexterity_penalty: Annotated[
        int, _dv_penalty("source", "a Close or Withdraw with Dexterity")
    ] = 2
    off_tick_delay: Annotated[
        int, _own("source", "The ticks that an Intercept off one's tick costs.", _TICKS)
    ] = 3
    off_tick_penalty: Annotated[int, _dv_penalty("source", "an Intercept off one's tick")] = 1

    aim: Annotated[
        Literal["whole", "by-tick"],
        Setting("derived", "Whether an Aim has to run its Speed, or earns a die for each tick."),
    ] = "by-tick"
    aiming_ticks: Annotated[
        Literal["stop", "skip"],
        Setting("house", "What `next` does at a tick on which only an aimer may attack."),
    ] = "stop"
    aim_dice: Annotated[int, _own("derived", "The dice that a whole Aim adds.", _AMOUNT)] = 3
    flurry_dice: Annotated[
        int, _own("derived", "The dice that a flurry loses for each attack that it has.", _AMOUNT)
    ] = 1
    flurry_step: Annotated[
        int, _own("derived", "The further dice that each later attack of a flurry loses.", _AMOUNT)
    ] = 1
    onslaught: Annotated[
        int, _own("house", "The DV that each earlier attack of a flurry costs its target.", _AMOUNT)
    ] = 1
    thrown_at_moderate: Annotated[
        int, _own("source", "The dice that a thrown weapon loses at Moderate.", _AMOUNT)
    ] = 3
    archery_at_distant: Annotated[
        int, _own("source", "The dice that archery loses at Distant.", _AMOUNT)
    ] = 2
    archery_at_horizon: Annotated[
        int, _own("source", "The dice that archery loses at Horizon.", _AMOUNT)
    ] = 4

    dv_divisor: Annotated[
        int, Setting("derived", "What a dodge or parry pool is divided by to give DV.", _DIVISOR)
    ] = 2
    dodge_essence: Annotated[
        int, Setting("derived", "The lowest Essence that counts in a dodge.", integer(1, 30))
    ] = 2
    soak_divisor: Annotated[
        int, Setting("derived", "What Stamina is divided by to give lethal soak.", _DIVISOR)
    ] = 2
    bashing_divisor: Annotated[
        int, Setting("derived", "What Stamina is divided by to give bashing soak.", _DIVISOR)
    ] = 1
    unarmed: Annotated[
        Literal["bashing", "lethal"], _own("derived", "The damage that bare hands do.")
    ] = "bashing"
    least_damage: Annotated[
        Literal["one", "essence"],
        _own("derived", "The fewest dice of damage: one, or the attacker's Essence."),
    ] = "essence"
    health: Annotated[
        tuple[int, ...],
        Setting("derived", "The health track of anyone who has none of their own.", TRACK),
    ] = USUAL_TRACK

    @property
    def latecomer_wait(self) -> int | None:
        """The ticks that a latecomer waits, or None if they roll Join Battle."""
        if self.latecomer == "rolled":
            return None
        return _SIX if self.latecomer == "six" else self.latecomer
