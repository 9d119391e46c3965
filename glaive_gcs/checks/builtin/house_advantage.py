from collections.abc import Iterator

from glaive_gcs.checks.base import Check, Fault, Subject
from glaive_gcs.model.character import Character, Trait
from glaive_gcs.model.finding import CheckInfo, Severity
from glaive_gcs.rules.exact import Number, format_number

INFO = CheckInfo(
    "house-advantage",
    Severity.WARNING,
    summary="A house rule's advantage at the wrong cost, or without its prerequisite.",
    why="Under `cinematic`, Extra Parry and Extra Block cost 10 points a level, Speed-Load 5 a "
    "level and Weapon Master 20. Under `smithing`, Transcendent Smithing costs 10 and needs a "
    "blacksmith's skill of 20. A trait whose cost the file does not hold is passed over.",
    fix="Correct the trait, or replace it with the one from `glaive-gcs library -o house.adq`.",
)


def _inspect(subject: Subject) -> Iterator[Fault]:
    if "cinematic" in subject.assessment.house:
        from glaive_gcs.house.cinematic.advantages import advantages_of

        for advantage, trait, levels in advantages_of(subject.character):
            yield from _mispriced(trait, advantage.cost(levels), "cinematic")
    if "smithing" in subject.assessment.house:
        yield from _transcendence(subject.character)


def _transcendence(character: Character) -> Iterator[Fault]:
    from glaive_gcs.house.smithing.smith import (
        TRANSCENDENT,
        TRANSCENDENT_POINTS,
        TRANSCENDENT_SKILL,
        blacksmith_skill,
    )

    if trait := character.trait(TRANSCENDENT):
        yield from _mispriced(trait, TRANSCENDENT_POINTS, "smithing")
        if (skill := blacksmith_skill(character) or 0) < TRANSCENDENT_SKILL:
            problem = f"it needs Smith at {TRANSCENDENT_SKILL}, and the sheet has {skill or 'none'}"
            yield Fault(trait, problem, "raise the skill, or remove the advantage")


def _mispriced(trait: Trait, cost: Number, rule: str) -> Iterator[Fault]:
    if trait.points is not None and trait.points != cost:
        paid, due = format_number(trait.points), format_number(cost)
        problem = f"it costs {paid} points on the sheet, but {due} under the {rule} house rule"
        yield Fault(trait, problem, f"set its cost to {due}")


CHECK = Check(INFO, _inspect)
