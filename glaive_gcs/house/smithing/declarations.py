"""What the rule declares even while it is off: its keys in glaive.toml, its advantage and checks.

Every campaign and every `check` loads this, so a function imports the formulas that it needs.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from glaive_gcs.core.assess.assessment import result_of
from glaive_gcs.core.campaign.keys import Severity, by_name, key
from glaive_gcs.core.catalog.gear import Quantity
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.model.character import Character
from glaive_gcs.jobs.advantages import Advantage, Advantages, mispriced
from glaive_gcs.jobs.check.inspection import Checks, Fault, Subject

QualityName = Literal["good", "fine", "very-fine", "very-fine-light"]


def _require_enhancement(text: str) -> None:
    from glaive_gcs.house.smithing.purchases import parse_enhancements

    parse_enhancements([text])


def _require_power(text: str) -> None:
    from glaive_gcs.house.smithing.build import Power

    Power.parse(text)


@dataclass(frozen=True)
class MaterialTable:
    """Each number is a change from iron."""

    weight_percent: int = key(
        0, "How much heavier it is, or below 0 lighter.", quantity=Quantity(-90, 1000, -20)
    )
    skill_modifier: int = key(0, "Added to the smith's roll.", quantity=Quantity(-100, 100, -1))
    time_percent: int = key(
        0, "How much longer it takes to work, or below 0 quicker.", quantity=Quantity(-95, 1000, 50)
    )
    enhancement_points: int = key(
        0, "Added to the enhancement points of any item.", quantity=Quantity(-100, 100, 2)
    )
    untrained_penalty: int = key(
        -5, "The penalty to a smith who has not learned it.", quantity=Quantity(-10, 0, -7)
    )
    points_only_for: tuple[str, ...] | None = key(
        None,
        "The only enhancements that its own points can buy.",
        example=("less-weight", "dr"),
        verify=_require_enhancement,
    )
    alloy_of: str | None = key(None, "Its base material, if it is an alloy.", example="steel")


@dataclass(frozen=True)
class SmithingSettings:
    materials: Mapping[str, MaterialTable] = by_name(
        "A material of your own, for the smithing house rule.", "mithril"
    )


@dataclass(frozen=True)
class SmithingKeys:
    quality: QualityName | None = key(None, "smithing: its quality.", example="very-fine")
    metal: str | None = key(
        None, "smithing: the material that it was forged from.", example="adamantium"
    )
    enhancements: tuple[str, ...] | None = key(
        None,
        "smithing: its enhancements and flaws.",
        example=("cutting-damage=2", "less-weight=-1"),
        verify=_require_enhancement,
    )
    powers: tuple[str, ...] | None = key(
        None,
        "smithing: the advantages that it gives, with their character points.",
        example=("See Invisible=15",),
        verify=_require_power,
    )
    power_points: int | None = key(
        None, "smithing: its power points, if its powers are not listed."
    )
    as_forged: bool | None = key(
        None, "smithing: the sheet's weight and DR already include its whole build."
    )
    smith_skill: int | None = key(
        None,
        "smithing: its maker's skill, for its build to be checked against.",
        quantity=Quantity(1, 1000, 20),
    )


TRANSCENDENT_SKILL = 20
TRANSCENDENT = Advantage(
    "Transcendent Smithing",
    points=10,
    per_level=False,
    summary=f"Needs Smith at {TRANSCENDENT_SKILL}. Every other craft skill defaults to Smith-8.",
)

CHECKS = Checks()


@CHECKS.add(
    "illegal-build",
    Severity.ERROR,
    summary="Under `smithing`, an item that no smith could have made.",
    why="Its quality, metal and enhancements break the rule that the finding names. Limits that "
    "depend on the maker's skill are checked only if the item has a `smith_skill`.",
    fix="Change its modifiers, or its `quality` and `enhancements`. `glaive-gcs forge` tries out "
    "a build.",
)
def _illegal_builds(subject: Subject) -> Iterator[Fault]:
    from glaive_gcs.house.smithing.rule import Forged

    for assessed in subject.assessment.items:
        forged = result_of(assessed, Forged)
        for breach in forged.breaches if forged else ():
            yield Fault(
                assessed.item,
                f'it breaks the smithing rule "{breach.rule}": {breach.problem}',
                breach.remedy
                or spelled("change its modifiers, or its `quality` and `enhancements`"),
            )


@CHECKS.add(
    "intolerant-item",
    Severity.WARNING,
    summary="Under `smithing`, an item of power that does not tolerate the others in use.",
    why="When someone uses several items of power, only those whose Tolerance is at least their "
    "number work. Whatever is equipped is in use, jewelry included.",
    fix="Unequip the others, or give it more levels of Tolerance.",
)
def _intolerant_items(subject: Subject) -> Iterator[Fault]:
    from glaive_gcs.house.smithing.rule import Powers

    powerful = (result_of(subject.assessment, Powers) or Powers([])).in_use
    for inert in (each for each in powerful if not each.works):
        others = " and ".join(each.item.name for each in powerful if each is not inert)
        yield Fault(
            inert.item,
            f"its powers fail: it has Tolerance {inert.tolerance}, and with {others} "
            f"there are {len(powerful)} items of power in use",
            f"unequip the others, or give it Tolerance {len(powerful)}",
        )


def _transcendence(character: Character) -> Iterator[Fault]:
    from glaive_gcs.house.smithing.smith import smith_skill

    if trait := character.trait(TRANSCENDENT.name):
        yield from mispriced(trait, TRANSCENDENT.points, "smithing")
        if (skill := smith_skill(character) or 0) < TRANSCENDENT_SKILL:
            problem = f"it needs Smith at {TRANSCENDENT_SKILL}, and the sheet has {skill or 'none'}"
            yield Fault(trait, problem, "raise the skill, or remove the advantage")


TERMS = Advantages(
    (TRANSCENDENT,),
    "Transcendent Smithing costs 10 and needs a blacksmith's skill of 20.",
    _transcendence,
)
