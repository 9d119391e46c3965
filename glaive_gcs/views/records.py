"""The shapes of `show --format json`, and the parts that other jobs' records share.

Other programs rely on these keys: add to them, but never rename or remove one.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.working import Step

SCHEMA = 1


class StepRecord(TypedDict):
    quantity: str
    result: str
    formula: str


class Explained(TypedDict):
    """Keys that a sheet, an item and a mode have with house rules on, or with `--explain`."""

    house: NotRequired[dict[str, Mapping[str, object]]]
    working: NotRequired[list[StepRecord]]


class Correctable(TypedDict):
    """With `--explain`, what a form needs to `correct` an item."""

    number: NotRequired[int]
    own_correction: NotRequired[Mapping[str, object]]


class GuessRecord(TypedDict):
    value: str | float
    caveat: str
    """Why stating it may move a figure; empty if it does not."""


class SheetRulesRecord(TypedDict):
    """What a sheet that carries rules holds."""

    style: str | None
    """None if only its gear is ours."""
    rules: str
    other_rules: str | None
    """Those that the figures are for, if they are not the sheet's."""


class SheetWords(TypedDict):
    """What the tables print, so that another front end need not word it again."""

    name: str
    strength: str
    notes: list[str]
    skipped: list[str]


class ItemWords(TypedDict):
    facts: str
    measures: str
    notes: list[str]
    protection: NotRequired[str]
    protection_notes: NotRequired[list[str]]


class ModeWords(TypedDict):
    label: str
    damage: str
    ready: NotRequired[str]
    reach: NotRequired[str]
    range: NotRequired[str]
    remarks: list[str]
    notes: list[str]


class TableWords(TypedDict):
    """An answer that is printed as a title, some lines, a table and notes."""

    title: str
    lines: list[str]
    rows: list[list[str]]
    """The headings come first."""
    notes: list[str]


class ReadyingRecord(TypedDict):
    recovery: float
    ready_penalty: float
    ready_seconds: int
    hasty_penalty: int
    reach: NotRequired[int]


class ExtraDamageRecord(TypedDict):
    damage: str
    damage_type: str
    armor_divisor: float
    linked: bool


class ModeRecord(Explained):
    usage: str
    skill: str | None
    attack: str
    grip: str
    unbalance: float | None
    usable: bool
    unusable_because: str | None
    wield_st: float
    skill_penalty: int
    base_damage: str | None
    damage_add: int | None
    bonus: int | None
    damage: str | None
    damage_type: str
    armor_divisor: float
    stock_damage: str | None
    recovery: float | None
    ready_penalty: float | None
    ready_seconds: int | None
    hasty_penalty: int | None
    reach: int | None
    special: list[str]
    notes: list[str]
    after_parry: NotRequired[ReadyingRecord]
    end_to_end: NotRequired[ReadyingRecord]
    extended_reach: NotRequired[int]
    full_reach_penalty: NotRequired[int]
    impaling_limit_dice: NotRequired[float]
    fencing: NotRequired[str]
    ss: NotRequired[int | None]
    acc: NotRequired[int | None]
    half_damage_range_yd: NotRequired[int | None]
    max_range_yd: NotRequired[int | None]
    steep_range_yd: NotRequired[int]
    stock_range: NotRequired[str | None]
    bow_load_st: NotRequired[float]
    max_bow_load_st: NotRequired[float]
    rating_assumed: NotRequired[bool]
    firing_st: NotRequired[float | None]
    cock_seconds: NotRequired[int | None]
    follow_ups: NotRequired[list[ExtraDamageRecord]]
    fragmentation: NotRequired[ExtraDamageRecord]
    words: NotRequired[ModeWords]


class StockModeRecord(TypedDict):
    usage: str
    stock_damage: str | None
    damage_type: str
    reason: str


class FittedRecord(TypedDict):
    weight_lb: float | None
    dr: dict[str, float]
    dx_penalty: int
    wearable: bool


class ItemRecord(Explained, Correctable):
    name: str
    kind: str
    basis: str
    pattern: str | None
    equipped: bool
    weight_lb: float | None
    length_ft: float | None
    material: str | None
    modes: list[ModeRecord]
    stock_modes: list[StockModeRecord]
    warnings: list[str]
    dr: NotRequired[dict[str, float]]
    dr_by_type: NotRequired[dict[str, dict[str, float]]]
    dx_penalty: NotRequired[int]
    fitted: NotRequired[dict[str, FittedRecord]]
    balance: NotRequired[str | float]
    correction: NotRequired[str]
    guesses: NotRequired[dict[str, GuessRecord]]
    bow_st: NotRequired[float]
    words: NotRequired[ItemWords]


class SkippedRecord(Correctable):
    name: str
    reason: str
    usages: list[str]


class SheetRecord(Explained):
    path: str
    name: str
    edition: str
    house_rules: list[str]
    striking_st: int
    lifting_st: int
    basic_lift_lb: float
    size_modifier: int
    combat_st: float
    load_st: float
    arm_ft: float
    hex_ft: float
    natural_dr: dict[str, float]
    natural_dr_by_type: dict[str, dict[str, float]]
    items: list[ItemRecord]
    skipped: list[SkippedRecord]
    warnings: list[str]
    words: NotRequired[SheetWords]
    generation: NotRequired[Literal["gcs", "gcs-1", "gcs-xml", "gca5"]]
    carried: NotRequired[SheetRulesRecord]


def error_records(errors: Sequence[GlaiveError]) -> list[dict[str, str | None]]:
    return [{"path": error.path, "message": error.message} for error in errors]


def step_records(steps: Iterable[Step]) -> list[StepRecord]:
    return [
        {"quantity": step.quantity, "result": step.result_text, "formula": step.formula_text}
        for step in steps
    ]


def installed_version() -> str | None:
    """The release that is running; None when run from a checkout."""
    from importlib import metadata  # It takes about 30 ms, which few commands need spend.

    try:
        return metadata.version("glaive-gcs")
    except metadata.PackageNotFoundError:
        return None
