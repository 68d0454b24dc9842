"""The state of a fight in ACME: its ranges, its fighters, and the actions under way."""

from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from sandlog import kit
from sandlog.events.games import acme as e
from .notation import levels_of
from .settings import HouseRules
from .stats import STATS

BANDS: tuple[e.Band, ...] = get_args(e.Band)
NEAR = BANDS[:2]
rank = BANDS.index


class Distance(kit.Data, frozen=True):
    """A range, with the serial number and the entries of the placement that set it."""

    band: e.Band
    placement: int
    entries: tuple[int, ...]


_UNPLACED = Distance("close", 0, ())

Pairs = dict[kit.Name, dict[kit.Name, e.Band]]


class Ranges(kit.Data, frozen=True):
    """The range between every two combatants, stored so that a placement changes one row.

    A row holds the ranges that its owner's placements changed. If two rows hold the same pair, the
    later placement counts, so range is always symmetric. A pair that is in no row is at Close.
    """

    rows: dict[kit.Name, dict[kit.Name, Distance]] = {}
    placements: int = 0
    melee: Pairs = {}
    far: Pairs = {}
    """Indexes of the pairs in Melee and of those beyond Close, under both of their names."""

    def gap(self, who: str, other: str) -> Distance:
        own = self.rows.get(who, {}).get(other, _UNPLACED)
        theirs = self.rows.get(other, {}).get(who, _UNPLACED)
        return theirs if theirs.placement > own.placement else own

    def changed(self, who: str, changes: Mapping[e.Band, Iterable[str]], entry: int) -> "Ranges":
        placement, row = self.placements + 1, dict(self.rows.get(who, {}))
        melee, far = dict(self.melee), dict(self.far)
        for band, others in changes.items():
            row.update(dict.fromkeys(others, Distance(band, placement, (entry,))))
            _update_index(melee, who, others, band if band == "melee" else None)
            _update_index(far, who, others, None if band in NEAR else band)
        return Ranges({**self.rows, who: row}, placement, melee, far)


def _update_index(index: Pairs, who: str, others: Iterable[str], band: e.Band | None) -> None:
    """Add pairs to an index or, with no band, remove them. Its inner maps are only copied."""
    own = dict(index.get(who, {}))
    for other in others:
        if band:
            own[other], index[other] = band, {**index.get(other, {}), who: band}
        elif own.pop(other, None):
            _put(index, other, kit.without(index[other], who))
    _put(index, who, own)


def _put(index: Pairs, who: str, bands: dict[str, e.Band]) -> None:
    if bands:
        index[who] = bands
    else:
        index.pop(who, None)


class Held(kit.Data, frozen=True):
    weapon: e.Weapon
    entry: int


class Tick(kit.Data, frozen=True):
    number: int
    entry: int


class Aiming(kit.Data, frozen=True):
    target: str
    entry: int
    tick: int
    """When this Aim was declared."""
    since: Tick
    """When the first Aim in an unbroken run at this target was declared."""


class Penalty(kit.Data, frozen=True):
    term: kit.Term
    until: Tick | None = None


class Fighter(kit.BaseFighter[e.Sheet], frozen=True):
    status: e.Status
    touched: int | None = None
    """The last entry that changed this combatant, or None if DV has been recorded since."""
    wounds: int = 0
    wounded_in: tuple[int, ...] = ()
    weapons: dict[str, Held] = {}
    charms: dict[str, e.Band] = {}
    """The band that each reaches."""
    next_tick: Tick | None = None
    dv: int | None = None
    penalties: dict[tuple[int, e.PenaltyKind], Penalty] = {}
    """DV penalties, by the entry of the action that brought each, and its kind."""
    aim: Aiming | None = None

    def dots(self, trait: str) -> int:
        return int(getattr(self.sheet, trait.replace("-", "_")))

    @property
    def dv_penalty(self) -> int:
        return sum(int(p.term.amount) for p in self.penalties.values()) if self.penalties else 0

    @property
    def footing(self) -> kit.Footing:
        return "fled" if self.status == "withdrawn" else super().footing

    @property
    def hurt(self) -> bool:
        return bool(self.wounds)


class Pool(kit.Data, frozen=True):
    size: kit.Tally
    entry: int
    counted: e.SuccessesCounted | None = None


class PendingAttack(kit.Data, frozen=True):
    action: int
    declared: e.AttackDeclared
    rolled: e.AttackRolled | None = None


class PendingFlurry(kit.Data, frozen=True):
    action: int
    declared: e.FlurryDeclared
    begun: int = 0
    """How many of its attacks have been declared or dropped."""


class PendingMove(kit.Data, frozen=True):
    action: int
    declared: e.MoveDeclared
    lands: int
    interceptors: dict[kit.Name, int] = {}
    """Those whose Intercepts are yet to land, in order, each with the entry that declared it."""


class Hindrance(kit.Data, frozen=True):
    """What the Reposition of a `holder` does to the attacks of one opponent, `who`."""

    who: kit.Name
    holder: kit.Name
    penalty: int
    actions_left: int
    entries: tuple[int, ...]
    worn_in: tuple[int, ...] = ()


class Last(kit.Data, frozen=True):
    action: str
    who: kit.Name
    target: kit.Name | None
    result: e.AttackResult | e.MoveResult
    opposition: tuple[kit.Name, ...]
    margin: int | None
    damage: int = 0


_BY_MOVER = kit.Index[dict[int, PendingMove], PendingMove](
    lambda moves: ((move.declared.who, move) for move in moves.values())
)
_BY_INTERCEPTOR = kit.Index[dict[int, PendingMove], PendingMove](
    lambda moves: ((who, move) for move in moves.values() for who in move.interceptors)
)
_BY_HINDERED = kit.Index[dict[tuple[str, str], Hindrance], Hindrance](
    lambda hindrances: ((each.who, each) for each in hindrances.values())
)


class State(kit.BaseState[Fighter], frozen=True):
    stats = STATS

    house: HouseRules = HouseRules()
    ranges: Ranges = Ranges()
    battle: int | None = None
    """The entry that called for Join Battle."""
    best_opening: kit.Tally | None = None
    """The most successes that anyone rolled when battle was joined."""
    late_pools: dict[str, e.PoolGathered] = {}
    """The Join Battle pools of latecomers. They are rolled separately from `pools`."""
    clock: Tick | None = None
    opened: bool = False
    """Whether the battle's first action has been taken."""
    pools: dict[kit.Slot, Pool] = {}
    """The pools of the action that is being rolled, with the actor's first."""
    attack: PendingAttack | None = None
    flurry: PendingFlurry | None = None
    """It stays until its last attack is settled."""
    moves: dict[int, PendingMove] = {}
    hindrances: dict[tuple[str, str], Hindrance] = {}
    last: Last | None = None

    @property
    def effect_clock(self) -> int:
        return self.clock.number if self.clock else -1

    def feels_effects(self, who: str) -> bool:
        return self.is_due(who)

    def band(self, who: str, other: str) -> e.Band:
        melee, far = self.ranges.melee, self.ranges.far
        if who in melee and other in melee[who]:
            return "melee"
        return far[who].get(other, _UNPLACED.band) if who in far else _UNPLACED.band

    def around(self, who: str) -> dict[str, e.Band]:
        """Give someone's range to everyone else, in the order in which they joined."""
        bands = dict.fromkeys(self.fighters, _UNPLACED.band)
        del bands[who]
        return bands | self.ranges.melee.get(who, {}) | self.ranges.far.get(who, {})

    def track(self, who: str) -> tuple[int, ...]:
        """Give someone's wound penalty after each level lost, short of the last."""
        return self.fighters[who].sheet.health or self.house.health

    def health_levels(self, who: str) -> int:
        return levels_of(self.track(who))

    def is_late(self, slot: kit.Slot) -> bool:
        """Say whether a roll is a latecomer's Join Battle."""
        return slot.purpose == "join-battle" and self.clock is not None

    def pool(self, slot: kit.Slot) -> Pool:
        if self.is_late(slot):
            return Pool(self.late_pools[slot.who].pool, slot.action)
        return self.pools[slot]

    def counts(self) -> list[e.SuccessesCounted]:
        """Give the rolls that have been counted, with the actor's first."""
        return [pool.counted for pool in self.pools.values() if pool.counted]

    def on_field(self) -> Iterator[str]:
        return (who for who, fighter in self.fighters.items() if fighter.status != "withdrawn")

    def next_ticks(self) -> dict[str, int]:
        return {who: tick for who in self.fighters if (tick := self.next_tick(who)) is not None}

    def next_tick(self, who: str) -> int | None:
        fighter = self.fighters[who]
        tick = fighter.next_tick
        return tick.number if tick and self.clock and fighter.active else None

    def is_due(self, who: str) -> bool:
        fighter, clock = self.fighters[who], self.clock
        tick = fighter.next_tick
        if tick is None or clock is None:
            return False
        return tick.number == clock.number and fighter.active

    def due(self) -> list[str]:
        now = self.clock and self.clock.number
        return [
            who
            for who, fighter in self.fighters.items()
            if fighter.next_tick and fighter.next_tick.number == now and fighter.active
        ]

    def may_attack_early(self, who: str, ticks_on: int = 0) -> bool:
        """It needs a tick of aiming, and no delay since from an Intercept off one's tick."""
        aim, next_tick = self.fighters[who].aim, self.fighters[who].next_tick
        if not (aim and next_tick and self.clock and self.house.aim == "by-tick"):
            return False
        return self.clock.number + ticks_on > aim.tick and next_tick.entry == aim.entry

    def early_aimers(self, ticks_on: int = 0) -> list[str]:
        """List those who may break off an Aim to attack, though their tick has not come."""
        return [
            who
            for who, fighter in self.fighters.items()
            if fighter.aim
            and fighter.active
            and not self.is_due(who)
            and self.may_attack_early(who, ticks_on)
            and self.fighters[fighter.aim.target].status != "withdrawn"
        ]

    def moves_of(self, who: str) -> list[PendingMove]:
        """A ruling can give someone a second move before the first has landed."""
        return _BY_MOVER(self.moves, who)

    def intercepted_by(self, who: str) -> list[PendingMove]:
        return _BY_INTERCEPTOR(self.moves, who)

    def hindrances_on(self, who: str) -> list[Hindrance]:
        return _BY_HINDERED(self.hindrances, who)


Fight = kit.Fight[State]
Moment = kit.Moment[State]
