"""`design`: gear worked out for one wielder, with its estimated price."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict, cast

from glaive_gcs.core.assess.assessment import AssessedItem, Assessment, Fighter, figure
from glaive_gcs.core.catalog.catalog import Catalog
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.jobs.design.armor import design_armor, ignored_location
from glaive_gcs.jobs.design.blueprint import Blueprint, Design, design_kind
from glaive_gcs.jobs.design.bow import design_bow
from glaive_gcs.jobs.design.keeping import Kept, keep
from glaive_gcs.jobs.design.mini import as_on_sheet, mini_page, mini_record
from glaive_gcs.jobs.design.mini_rules import design_mini
from glaive_gcs.jobs.design.price import Estimate, price_figure, price_line, price_working
from glaive_gcs.jobs.design.request import ArmorRequest, DesignRequest, MiniRequest
from glaive_gcs.jobs.design.weapon import design_weapon, with_fencing_limits
from glaive_gcs.jobs.request import SettingError
from glaive_gcs.views.json import item_record
from glaive_gcs.views.page import Answer, Page, Table, paragraph
from glaive_gcs.views.phrases import working_text
from glaive_gcs.views.records import ItemRecord, step_records
from glaive_gcs.views.sheet import CSV_COLUMNS, sheet_page, sheet_rows


class ChartRecord(TypedDict):
    grip: str
    html: str
    """The armory page's SVG and caption, without styles."""


class DesignRecord(ItemRecord):
    """A weapon, a bow or a piece of armor from `design`."""

    estimated_price: float | None
    rated_st: NotRequired[float]
    thickness: NotRequired[float]
    db: NotRequired[float]
    """A shield's Defense Bonus."""
    price_words: NotRequired[str]
    """The line that tells of its price."""
    charts: NotRequired[list[ChartRecord]]
    """With the keyword `chart`: one for each grip in which damage follows weight."""


def run(request: DesignRequest) -> tuple[Answer, Kept]:
    assessor, fighter = request.in_hands(request.given.get("hands"))
    if isinstance(request, ArmorRequest) and request.is_suit():
        planner = next(filter(None, (rule.suit_planner() for rule in request.rules.known)))
        suit, pieces = planner(request, fighter.character)
        return suit, keep(request, pieces)
    if isinstance(request, MiniRequest):
        weapon = design_mini(request, request.name, fighter.ruleset.edition)
        answer = mini_record if request.format == "json" else mini_page
        kept = keep(request, [weapon])
        weapon = as_on_sheet(weapon, kept.on_sheet[0].item) if kept.on_sheet else weapon
        return answer(weapon, fighter.character, explain=request.explain), kept
    design = design_of(request.kind, request.given, assessor.catalog, fighter)
    wearer = fighter.character if request.wielder else None
    if problem := ignored_location(request.given.get("locations", ()), wearer):
        raise SettingError(f"`locations`: {problem}")
    design = design._replace(
        estimate=design.priced(assessor.catalog, fighter.wielder.size_modifier)
    )
    # A file of designs names no wielder, so it must hold what this one decided.
    decided = {"rating": design.item.rated_st, "sm": fighter.wielder.size_modifier}
    kept = keep(request, [design], decided)
    assessed = with_fencing_limits(kept.as_shown(design.assessed(assessor, fighter)))
    if request.format != "json":
        return _page(request, assessed, fighter, design.estimate), kept
    record = cast(DesignRecord, item_record(assessed, fighter, explain=request.explain))
    record["estimated_price"] = price_figure(design.estimate)
    if rated_st := design.item.rated_st:
        record["rated_st"] = figure(rated_st)
    if thickness := design.override.thickness:
        record["thickness"] = figure(thickness)
    if (db := design.item.shield_db) is not None:
        record["db"] = db
    if request.explain and design.estimate:
        record["working"] += step_records(design.estimate.working)
        record["price_words"] = price_line(design.estimate)
    if request.chart:
        from glaive_gcs.jobs.report.html import charts_of  # 30 ms, seldom needed

        record["charts"] = charts_of(assessed, fighter, assessor)
    return record, kept


def design_of(kind: str, given: Mapping[str, Any], catalog: Catalog, fighter: Fighter) -> Design:
    wanted = Blueprint.of(kind, given, catalog)
    if (like := wanted.pattern) and (better := design_kind(like)) != kind:
        remedy = spelled("use `glaive-gcs design {}` for it").format(better)
        raise GlaiveError(f"{like.name} is another kind of gear; {remedy}")
    if kind == "weapon":
        return design_weapon(wanted, fighter.wielder)
    if kind == "bow":
        return design_bow(wanted, fighter)
    return design_armor(wanted, fighter.wielder.size_modifier, fighter.character.hit_locations)


def _page(
    request: DesignRequest, assessed: AssessedItem, fighter: Fighter, estimate: Estimate | None
) -> Page:
    computed, explain = (assessed,) if assessed.computed else (), request.explain
    alone = Assessment(fighter, computed, tuple(assessed.skipped))
    if request.format == "csv":
        price = {"estimated_price": price_figure(estimate)}
        rows = (row | price for row in sheet_rows(alone, "", explain=explain))
        return [Table.of_records((*CSV_COLUMNS, *price), rows)]
    return [
        *sheet_page(alone, "", wide=request.format == "markdown", explain=explain),
        paragraph(price_line(estimate)),
        working_text(price_working(estimate) if explain else (), joined=True),
    ]
