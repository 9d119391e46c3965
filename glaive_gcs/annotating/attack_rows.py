"""An assessed weapon's attacks, as rows that a player can roll."""

from collections.abc import Iterator

from glaive_gcs.assess.assessment import AssessedItem, AssessedMode
from glaive_gcs.model.annotation import AttackRow
from glaive_gcs.render import phrases
from glaive_gcs.render.sections import is_ranged, labelled


def attack_rows(assessed: AssessedItem) -> Iterator[AttackRow]:
    """An unusable attack has none: the stat line says why."""
    for label, mode in labelled(assessed.modes):
        source, stats = mode.source, mode.stats
        if not stats.usable or stats.damage is None:
            continue
        yield AttackRow(
            position=source.position,
            usage=f"2H {label}" if stats.grip.two_handed and not is_ranged(mode) else label,
            notes="; ".join(_notes(mode)),
            damage=stats.damage.dice,
            damage_type=source.damage_type,
            armor_divisor=source.armor_divisor,
            skill_level=source.skill_level,
            skill_penalty=stats.skill_penalty,
            reach=stats.reach.hexes if stats.reach else None,
            flight=stats.flight,
        )


def _notes(mode: AssessedMode) -> Iterator[str]:
    """What no column of a weapon table holds."""
    stats = mode.stats
    yield from mode.damage_tags
    if stats.readying:
        yield f"ready {phrases.ready_text(stats.readying)}"
    if stats.flight:
        yield f"SS {stats.flight.ss}"
    for remark in phrases.remarks(stats):
        # Or a player would take the penalty off the level again.
        yield f"{remark} included" if remark == f"skill {stats.skill_penalty}" else remark
    if stats.draw and stats.draw.rating_assumed:
        yield "bow ST assumed"
    yield from (note.removesuffix(".") for note in phrases.mode_notes(mode))
