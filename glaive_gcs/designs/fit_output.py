"""The answer of `fit`, as a table and as JSON."""

from collections.abc import Iterator, Sequence

from glaive_gcs.assess.assessment import Assessment, figure
from glaive_gcs.designs.fit import Fit
from glaive_gcs.render import phrases
from glaive_gcs.render.columns import Columns, wrapped
from glaive_gcs.render.styles import bold, coloured
from glaive_gcs.render.terminal import title_lines
from glaive_gcs.rules.exact import format_number, to_decimal
from glaive_gcs.rules.reach import format_reach
from glaive_gcs.rules.terms import Feature
from glaive_gcs.rules.weapon_search import Candidate

_HEADINGS = ("  Ready", "Weight", "Length", "Build", "Damage", "Gain", "Reach or range")
_LEGEND = (
    "Gain is in mean damage over what is carried. Bonuses for quality and traits are left out "
    "of both, and so are designs with a skill penalty. A crossbow's Ready is its cocking time."
)


def fit_table(assessment: Assessment, fits: Sequence[Fit]) -> str:
    lines = title_lines(phrases.character_name(assessment))
    lines += [*wrapped(phrases.strength_line(assessment)), ""]
    rows = [[_cells(fit, each) for each in fit.best] for fit in fits]
    columns = Columns([_HEADINGS, *(row for of_kind in rows for row in of_kind)])
    lines += (bold(line) for line in columns.lines(_HEADINGS))
    for fit, of_kind in zip(fits, rows, strict=True):
        lines += (coloured(line, "cyan") for line in wrapped(_title(fit), hang=4))
        lines += (line for row in of_kind for line in columns.lines(row))
        if not of_kind:
            lines.append("  No weapon of this kind suits them.")
    return "\n".join([*lines, "", *wrapped(_LEGEND)])


def fit_record(assessment: Assessment, path: str, fits: Sequence[Fit]) -> dict[str, object]:
    return {
        "path": path,
        "name": assessment.character.name,
        "edition": assessment.fighter.ruleset.edition,
        "kinds": [
            {
                "kind": fit.kind,
                "carried": fit.carried
                and {
                    "name": fit.carried.name,
                    "damage": str(fit.carried.damage),
                    "seconds": fit.carried.seconds,
                },
                "best": [dict(_candidate_fields(fit, each)) for each in fit.best],
            }
            for fit in fits
        ],
    }


def _candidate_fields(fit: Fit, candidate: Candidate) -> Iterator[tuple[str, object]]:
    weapon, stats, gain = candidate.weapon, candidate.stats, fit.gain(candidate)
    yield "weight_lb", figure(weapon.weight_lb)
    yield "length_ft", figure(weapon.length_ft)
    yield "attack", stats.attack
    yield "grip", stats.grip
    yield "damage", stats.damage and str(stats.damage.dice)
    yield "gain", None if gain is None else to_decimal(gain)
    if stats.reach:
        yield "balance", weapon.balance
        yield "ready_seconds", candidate.seconds
        yield "reach", stats.reach.hexes
    if stats.flight and stats.draw:
        yield "rating", candidate.rating
        yield "bow_load_st", figure(stats.draw.bow_load_st)
        yield "composite", Feature.COMPOSITE in weapon.features
        yield "cock_seconds", stats.draw.cock_seconds
        yield "half_damage_range_yd", stats.flight.half_damage_yd
        yield "max_range_yd", stats.flight.max_yd


def _title(fit: Fit) -> str:
    kind = fit.kind.capitalize()
    if fit.best and fit.best[0].stats.reach:
        kind += f" ({fit.best[0].stats.grip} {fit.best[0].stats.attack})"
    if fit.carried is None:
        return kind
    name, damage, seconds = fit.carried
    return f"{kind}: carries {name}, {damage}" + ("" if seconds is None else f", {seconds} s")


def _cells(fit: Fit, candidate: Candidate) -> tuple[str, ...]:
    weapon, stats, gain = candidate.weapon, candidate.stats, fit.gain(candidate)
    build = (
        ", ".join((f"ST {candidate.rating}", *weapon.features))
        if candidate.rating
        else str(weapon.balance)
    )
    return (
        f"  {phrases.NOTHING if fit.kind == 'bow' else f'{candidate.seconds} s'}",
        phrases.pounds(weapon.weight_lb),
        f"{format_number(weapon.length_ft)} ft",
        build,
        str(stats.damage.dice) if stats.damage else phrases.NOTHING,
        phrases.NOTHING if gain is None else phrases.signed(gain),
        format_reach(stats.reach.hexes) if stats.reach else phrases.range_text(stats),
    )
