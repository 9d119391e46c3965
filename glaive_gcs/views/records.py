"""The shapes of `show --format json`, and the parts that other jobs' records share.

Other programs rely on these keys: add to them, but never rename or remove one.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.working import Step

SCHEMA = 1


class StepRecord(TypedDict):
    """One step of the working."""

    quantity: str
    result: str
    formula: str


class Explained(TypedDict):
    """What a sheet, an item and a mode all have, with house rules on or with `--explain`."""

    house: NotRequired[dict[str, Mapping[str, object]]]
    """What each house rule found, by the rule's name."""
    working: NotRequired[list[StepRecord]]


class Correctable(TypedDict):
    """With `--explain`, what a form needs to `correct` an item."""

    number: NotRequired[int]
    """Which it is among the items of its name, from 1."""
    own_correction: NotRequired[Mapping[str, object]]
    """The keys that the player has set on it."""


class GuessRecord(TypedDict):
    value: str | float
    caveat: str
    """Why stating it may move a figure; empty if it does not."""


class SheetRulesRecord(TypedDict):
    """What a sheet that carries rules holds."""

    style: str | None
    """None if only its gear is ours."""
    rules: str
    """In words."""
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
    """The facts without their basis."""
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
    """Follow-up damage, linked damage or fragmentation."""

    damage: str
    damage_type: str
    armor_divisor: float
    linked: bool


class ModeRecord(Explained):
    """One attack. If it is unusable, its figures are null."""

    usage: str
    skill: str | None
    attack: str
    """`swing`, `thrust`, `throw` or `shoot`."""
    grip: str
    """`one-hand`, `centered`, `two-hand` or `wide`."""
    unbalance: float | None
    usable: bool
    unusable_because: str | None
    wield_st: float
    skill_penalty: int
    """0 or negative."""
    base_damage: str | None
    damage_add: int | None
    bonus: int | None
    damage: str | None
    """The base and the add, reduced to dice, and then the bonus."""
    damage_type: str
    armor_divisor: float
    stock_damage: str | None
    recovery: float | None
    ready_penalty: float | None
    ready_seconds: int | None
    hasty_penalty: int | None
    """The skill penalty that is left under detailed readying."""
    reach: int | None
    """In yards; 0 is close combat."""
    special: list[str]
    """The rules beyond the plain formulas that applied, such as `whip`."""
    notes: list[str]
    after_parry: NotRequired[ReadyingRecord]
    end_to_end: NotRequired[ReadyingRecord]
    """For a staff."""
    extended_reach: NotRequired[int]
    full_reach_penalty: NotRequired[int]
    impaling_limit_dice: NotRequired[float]
    fencing: NotRequired[str]
    """`full`, `no-parry` or `too-heavy`."""
    ss: NotRequired[int | None]
    """Snap Shot."""
    acc: NotRequired[int | None]
    half_damage_range_yd: NotRequired[int | None]
    max_range_yd: NotRequired[int | None]
    steep_range_yd: NotRequired[int]
    """With indirect fire, the attack is at -1 out to here, and -2 beyond."""
    stock_range: NotRequired[str | None]
    bow_load_st: NotRequired[float]
    max_bow_load_st: NotRequired[float]
    rating_assumed: NotRequired[bool]
    firing_st: NotRequired[float | None]
    cock_seconds: NotRequired[int | None]
    """For a crossbow; null if it takes a winch."""
    follow_ups: NotRequired[list[ExtraDamageRecord]]
    fragmentation: NotRequired[ExtraDamageRecord]
    words: NotRequired[ModeWords]


class StockModeRecord(TypedDict):
    """An attack that keeps its stock figures."""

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
    """One weapon, piece of armor or source of natural attacks."""

    name: str
    kind: str
    """`weapon`, `bow`, `crossbow`, `sling`, `shield`, `armor` or `natural`."""
    basis: str
    """Where its measurements came from: `override`, `mapping` or `inferred`."""
    pattern: str | None
    """The name of its entry in the mappings."""
    equipped: bool
    weight_lb: float | None
    """Of one, after modifiers."""
    length_ft: float | None
    material: str | None
    modes: list[ModeRecord]
    """The attacks that GLAIVE computes."""
    stock_modes: list[StockModeRecord]
    warnings: list[str]
    dr: NotRequired[dict[str, float]]
    """General DR, by location. A shield's own is under `shield`."""
    dr_by_type: NotRequired[dict[str, dict[str, float]]]
    """By location and damage type, what is added to that DR: -2 for mail against crushing."""
    dx_penalty: NotRequired[int]
    """For the thickness of the piece as worn."""
    fitted: NotRequired[dict[str, FittedRecord]]
    """The piece as made for its wearer, under `proportional` and `human_thickness`."""
    balance: NotRequired[str | float]
    """Its name, or the unbalance multiplier."""
    correction: NotRequired[str]
    """The lines of glaive.toml that hold our guesses about it."""
    guesses: NotRequired[dict[str, GuessRecord]]
    """With `--explain`: each guess, by its key in glaive.toml."""
    bow_st: NotRequired[float]
    """With `--explain`: a bow's rated ST, if that is known."""
    words: NotRequired[ItemWords]


class SkippedRecord(Correctable):
    """What GLAIVE leaves alone."""

    name: str
    reason: str
    usages: list[str]
    """Names the attacks, if the reason holds for only some."""


class SheetRecord(Explained):
    """One character."""

    path: str
    name: str
    edition: str
    house_rules: list[str]
    striking_st: int
    """This and the next three are as the sheet has them."""
    lifting_st: int
    basic_lift_lb: float
    size_modifier: int
    combat_st: float
    """This and the next three are as GLAIVE uses them."""
    load_st: float
    arm_ft: float
    hex_ft: float
    natural_dr: dict[str, float]
    """The body's own DR. This and the next have the form of an item's `dr` and `dr_by_type`."""
    natural_dr_by_type: dict[str, dict[str, float]]
    items: list[ItemRecord]
    skipped: list[SkippedRecord]
    warnings: list[str]
    """What had to be assumed in reading the sheet."""
    words: NotRequired[SheetWords]
    generation: NotRequired[Literal["gcs", "gcs-1", "gcs-xml", "gca5"]]
    """`gcs-1` is from GCS 4.20 to 4.29, and `gcs-xml` is older. It comes with `--explain`."""
    carried: NotRequired[SheetRulesRecord]
    """The rules that the sheet carries, with `--explain`."""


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
