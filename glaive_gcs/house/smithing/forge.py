"""`forge`: from a request to its plan and the finished item."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NotRequired, TypedDict

from glaive_gcs.core.assess.assessment import Fighter, figure
from glaive_gcs.core.catalog.catalog import Catalog
from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import JEWELRY, Item
from glaive_gcs.core.rules.exact import cube_root, format_number, round_half_up
from glaive_gcs.core.rules.grip import FENCING_SKILLS
from glaive_gcs.core.rules.weapon import Balance, Grip
from glaive_gcs.house.smithing.build import Build, OrdinaryItem, Power, custom_materials
from glaive_gcs.house.smithing.declarations import SmithingKeys
from glaive_gcs.house.smithing.materials import IRON, Quality, Ware, material_named
from glaive_gcs.house.smithing.plan import ForgePlan, WorkOrder
from glaive_gcs.house.smithing.purchases import PURCHASES, parse_enhancements
from glaive_gcs.house.smithing.reading import damage_types_of, ware_of_pattern
from glaive_gcs.house.smithing.request import (
    ForgeRequest,
    ResearchRequest,
    ShieldRequest,
    SmithRequest,
)
from glaive_gcs.house.smithing.research import research_answer
from glaive_gcs.house.smithing.sheet_items import parry_of, with_more_dr
from glaive_gcs.house.smithing.smith import Smith, craft_of
from glaive_gcs.jobs.design.armor import design_armor
from glaive_gcs.jobs.design.blueprint import Blueprint, Design
from glaive_gcs.jobs.design.bow import design_bow
from glaive_gcs.jobs.design.keeping import Kept, keep
from glaive_gcs.jobs.design.price import price_figure, price_working
from glaive_gcs.jobs.design.weapon import design_weapon
from glaive_gcs.jobs.library.contents import with_estimate
from glaive_gcs.jobs.request import SettingError
from glaive_gcs.jobs.roster.sheet import held_to
from glaive_gcs.views.drawing import as_words
from glaive_gcs.views.json import item_record
from glaive_gcs.views.page import Answer, Page, Table, Text, Title, paragraph
from glaive_gcs.views.phrases import dollars, percent, pounds, working_text
from glaive_gcs.views.records import SCHEMA, ItemRecord, StepRecord, TableWords, step_records
from glaive_gcs.views.sheet import narrow_tables

_SWORD_SKILLS = FENCING_SKILLS | {"knife", "shortsword", "broadsword", "two-handed sword"}
_SKINS = ("leather", "fur", "hide")
_BLADES = ("Dagger", "Large Knife", "Shortsword", "Broadsword", "Bastard Sword", "Greatsword")
_HAFTED = ("Hatchet", "Axe", "Great Axe")
_ONE_HAND_UP_TO_FT = 3
_RING_LB = Fraction(1, 10)


class Forging:
    """A request worked out: its plan, and the finished item."""

    def __init__(self, request: ForgeRequest) -> None:
        worker, assumptions = request.worker(), list[str]()
        assessor, self.fighter = request.in_hands()
        blank, ordinary = _blank_of(request, assessor.catalog, self.fighter, assumptions)
        self.build = build = Build(
            request.ware,
            Quality(request.quality),
            material_named(request.material, custom_materials(assessor.campaign)),
            parse_enhancements(request.enhance, request.ware),
            tuple(map(Power.parse, request.power)),
            ordinary,
        )
        smith, about_smith = _smith_of(request, worker, build)
        self.estimate = None  # Of the ordinary item's price.
        if request.price is None:
            self.estimate = blank.priced(assessor.catalog, self.fighter.wielder.size_modifier)
        price = self.estimate.dollars if self.estimate else request.price
        order = WorkOrder(build, smith, blank.item.weight_lb or 0, price, request.time_bonus or 0)
        self.plan = ForgePlan(order)
        keys = SmithingKeys(
            as_forged=True,
            quality=request.quality,
            metal=build.material.name,
            enhancements=tuple(f"{key}={n}" for key, n in build.enhancements.items() if n) or None,
            powers=tuple(f"{it.name}={it.character_points}" for it in build.powers) or None,
        )
        item = _as_forged(blank.item, self.plan, request)
        if self.estimate and item.cost:
            item = with_estimate(item, item.cost)
        override = replace(blank.override, house_keys=(keys,))
        self.design = Design(item, override, {**blank.origins, "weight": "as forged"}, blank.scale)
        self.finished = self.design.assessed(assessor, self.fighter)
        self.notes = (*about_smith, *assumptions, *self.plan.cautions)
        self.working = (*self.plan.working, *price_working(self.estimate))


class PowerRecord(TypedDict):
    name: str
    power_points: int


class ForgeRecord(TypedDict):
    """The plan for forging one item."""

    schema: int
    name: str
    ware: str
    """The kind of item, such as `melee`."""
    quality: str
    material: str
    skill: int
    roll: int
    chance: float
    hours: float
    days: float
    price_factor: float
    cost: float | None
    estimated_price: float | None
    """Of the ordinary item; null if its price was given."""
    weight_lb: float
    enhancements: dict[str, int]
    enhancement_points: int
    enhancement_points_allowed: int
    powers: list[PowerRecord]
    power_points: int
    enchantment_power: int | None
    notes: list[str]
    db: NotRequired[float]
    """A shield's Defense Bonus."""
    item: ItemRecord
    working: NotRequired[list[StepRecord]]
    words: NotRequired[TableWords]


def run(request: SmithRequest) -> tuple[Answer, Kept]:
    if isinstance(request, ResearchRequest):
        return research_answer(request), Kept()
    assert isinstance(request, ForgeRequest)
    # With the rule on, the finished item is assessed like one on a sheet.
    rules = held_to(request.rules.adding(["smithing"]), request.wielder or request.smith)
    request = request.under(rules)
    forging = Forging(request)
    decided: dict[str, object] = {"rating": forging.design.item.rated_st}
    if request.smith:  # Their sheet will not be at hand when the item is reopened.
        skill, in_material, focus = forging.plan.order.smith
        decided |= {"skill": skill, "material_skill": in_material or 0, "focus": focus or None}
    kept = keep(request, [forging.design], decided)
    forging.finished = kept.as_shown(forging.finished)
    answer = _record if request.format == "json" else _page
    return answer(forging, explain=request.explain), kept


def _blank_of(
    request: ForgeRequest, catalog: Catalog, fighter: Fighter, said: list[str]
) -> tuple[Design, OrdinaryItem]:
    """The ordinary iron item. Whatever had to be assumed is added to `said`."""
    if request.ware is Ware.JEWELRY:
        weight_lb = Fraction(request.weight or _RING_LB)
        item = Item(request.name or "Ring", 0, weight_lb, weight_lb, tags=(JEWELRY,))
        return Design(item, ItemOverride(), {}), OrdinaryItem()
    # The request's material is the smith's metal, and not what the ordinary armor is made of.
    wanted = Blueprint.of(request.kind, request.given | {"material": None}, catalog)
    like, ware = wanted.pattern, request.ware
    facts = OrdinaryItem(**request.given_among(OrdinaryItem._fields))
    if like is None and wanted.weight is None:
        raise SettingError("say what to forge: give `weight`, or `like` with a mapping's name")
    if like and (other := ware_of_pattern(like, catalog)) is not ware:
        remedy = (
            spelled("use `glaive-gcs forge {}` for it") if other else "GLAIVE has no stats for it"
        )
        raise GlaiveError(f"{like.name} is another kind of gear; {remedy.format(other)}")
    if not ware.is_weapon:
        wanted = _armor(wanted, ware, facts.leather, catalog, said)
        design = design_armor(wanted, fighter.wielder.size_modifier)
    elif ware is Ware.RANGED and (like is None or like.kind in (Kind.BOW, Kind.CROSSBOW)):
        design = design_bow(wanted, fighter)
    else:
        design = _weapon(wanted, catalog, fighter, said)
    blows = [mode for mode in design.item.modes if not mode.ranged]
    if facts.parry:
        typed = (replace(it, typed_parry=facts.parry) for it in design.item.modes)
        design = design._replace(item=replace(design.item, modes=tuple(typed)))
    elif ware is Ware.MELEE and blows:
        facts = facts._replace(parry=parry_of(blows[0]))
    if facts.db is not None:
        design = design._replace(item=replace(design.item, shield_db=facts.db))
    skills = (skill.casefold() for mode in design.item.modes for skill in mode.skills)
    return design, facts._replace(
        sword=not _SWORD_SKILLS.isdisjoint(skills),
        leather=facts.leather or bool(like and any(skin in like.material for skin in _SKINS)),
        damage_types=damage_types_of(design.item),
        db=design.item.shield_db,
    )


def _weapon(wanted: Blueprint, catalog: Catalog, fighter: Fighter, said: list[str]) -> Design:
    length_ft, grips = wanted.length, tuple[Grip, ...]()
    if wanted.pattern is None and wanted.weight:
        if length_ft is None:
            length_ft, model = _likely_length(wanted.weight, wanted.balance, catalog)
            note = spelled("With no `--length` it is {} ft, from the {}.")
            said.append(note.format(format_number(length_ft), model))
        if length_ft <= fighter.wielder.height_ft:
            short = length_ft <= _ONE_HAND_UP_TO_FT * fighter.wielder.scale
            grips = (Grip.ONE_HAND,) if short else (Grip.ONE_HAND, Grip.TWO_HAND)
    design = design_weapon(replace(wanted, length=length_ft, grips=grips), fighter.wielder)
    if length_ft == wanted.length:
        return design
    return design._replace(origins={**design.origins, "length": "estimated from its weight"})


def _likely_length(
    weight_lb: Fraction, balance: Balance | Fraction | None, catalog: Catalog
) -> tuple[Fraction, str]:
    """A length scaled from that of the stock weapon nearest in weight, and that weapon's name."""
    models = map(catalog.pattern, _BLADES if balance in (None, Balance.BALANCED, 1) else _HAFTED)
    model = min(models, key=lambda it: max(it.weight_lb / weight_lb, weight_lb / it.weight_lb))
    length_ft = (model.length_ft or 1) * cube_root(weight_lb / model.weight_lb)
    return round_half_up(length_ft, 1) or length_ft, model.name


def _armor(
    wanted: Blueprint, ware: Ware, leather: bool, catalog: Catalog, said: list[str]
) -> Blueprint:
    """With a pattern, where the request gives too little to do without one."""
    if wanted.pattern or (ware is Ware.ARMOR and wanted.dr is not None):
        return wanted
    usual = "Leather Armor" if leather else "Steel Breastplate"
    like = catalog.pattern("Medium Shield" if ware is Ware.SHIELD else usual)
    if ware is Ware.ARMOR:
        said.append(spelled(f"With no `--dr` it starts from DR {like.dr}, as the {like.name} has."))
    return replace(wanted, name=wanted.name or f"Custom {ware}", pattern=like)


def _as_forged(item: Item, plan: ForgePlan, request: ForgeRequest) -> Item:
    """The item with the weight, price and DR that a sheet should list."""
    weight_lb, cost = Fraction(plan.weight_lb), None if plan.cost is None else Fraction(plan.cost)
    item = replace(item, weight_lb=weight_lb, listed_weight_lb=weight_lb, cost=cost)
    effects = plan.effects
    if not isinstance(request, ShieldRequest):
        return with_more_dr(item, effects.dr, added=False)
    dr = f"DR {max(int(request.dr) + effects.dr, 0)}" if request.dr else ""
    hp = f"HP {(request.hp + effects.hp) * effects.hp_factor}" if request.hp else ""
    return replace(item, notes=", ".join(filter(None, (dr, hp))))


def _smith_of(request: ForgeRequest, who: int | Character, build: Build) -> tuple[Smith, list[str]]:
    material = build.material
    if isinstance(who, Character):
        smith, source = craft_of(who, build)
        notes = [f"{who.name or 'The smith'} rolls against {source}, at {smith.skill}."]
    else:
        smith, notes = Smith(who, material.trained_at), []
        if request.material_skill is None and material != IRON and material.untrained_penalty:
            notes.append(
                f"The smith is taken to know {material.name}, which needs skill "
                f"{material.trained_at} in it. "
                + spelled(f"With `--material-skill` 0 the roll is at {material.untrained_penalty}.")
            )
    if request.material_skill is not None:
        smith = smith._replace(material_skill=request.material_skill)
    if request.focus is not None:
        smith = smith._replace(focus_points=request.focus)
    return smith, notes


def _record(forging: Forging, *, explain: bool) -> ForgeRecord:
    build, plan = forging.build, forging.plan
    record: ForgeRecord = {
        "schema": SCHEMA,
        "name": forging.finished.item.name,
        "ware": build.ware.value,
        "quality": build.quality.value,
        "material": build.material.name,
        "skill": plan.order.smith.skill,
        "roll": plan.roll,
        "chance": float(plan.chance),
        "hours": figure(plan.hours),
        "days": figure(plan.days),
        "price_factor": figure(plan.price_factor),
        "cost": None if plan.cost is None else figure(plan.cost),
        "estimated_price": price_figure(forging.estimate),
        "weight_lb": figure(plan.weight_lb),
        "enhancements": dict(build.enhancements),
        "enhancement_points": build.net_points,
        "enhancement_points_allowed": plan.points_allowed,
        "powers": [{"name": p.name, "power_points": p.power_points} for p in build.powers],
        "power_points": build.power_points,
        "enchantment_power": plan.enchantment_power,
        "notes": list(forging.notes),
        "item": item_record(forging.finished, forging.fighter, explain=explain),
    }
    if (db := forging.design.item.shield_db) is not None:
        record["db"] = db + plan.effects.db
    if explain:
        record["working"] = step_records(forging.working)
        record["words"] = as_words(_plan_page(forging))
    return record


def _page(forging: Forging, *, explain: bool) -> Page:
    fighter = forging.fighter
    plan = [*_plan_page(forging), working_text(forging.working if explain else ())]
    if forging.build.ware is Ware.JEWELRY:
        return plan
    return [
        *plan,
        paragraph(f"Finished, for {fighter.character.name} ({fighter.ruleset.edition}):"),
        *narrow_tables([forging.finished], explain=explain),
    ]


def _plan_page(forging: Forging) -> Page:
    build = forging.build
    title = f"{forging.finished.item.name}: {build.quality.replace('-', ' ')} {build.material.name}"
    return [
        Title(title.removesuffix(" iron")),
        Table((), list(_figures(forging))),
        Text(list(_purchases(build))),
        Text(forging.notes),
    ]


def _figures(forging: Forging) -> Iterable[tuple[str, str]]:
    order, plan = forging.plan.order, forging.plan
    yield "Roll", f"{plan.roll}, from skill {order.smith.skill}"
    yield "Success", percent(plan.chance)
    yield "Time", f"{format_number(plan.hours)} hours, or {format_number(plan.days)} working days"
    factor = f"{format_number(plan.price_factor)} × the ordinary item's"
    if plan.cost is None:
        yield "Cost", spelled(f"{factor}, which `--price` can give")
    elif forging.estimate:
        ordinary = dollars(forging.estimate.dollars)
        yield "Cost", f"about {dollars(plan.cost)}, {factor} estimated {ordinary}"
    else:
        yield "Cost", f"{dollars(plan.cost)}, {factor}"
    change = f", from {pounds(order.weight_lb)}" if plan.weight_lb != order.weight_lb else ""
    yield "Weight", pounds(plan.weight_lb) + change
    if order.build.points or plan.points_allowed:
        yield "Enhancement points", f"{order.build.net_points} spent of {plan.points_allowed}"
    if order.build.power_points:
        yield "Power points", f"{order.build.power_points} spent of {order.smith.power_points}"
    if plan.enchantment_power:
        yield "Enchantment", f"Power {plan.enchantment_power}"


def _purchases(build: Build) -> Iterator[str]:
    for key, points in build.points.items():
        purchase = PURCHASES[key]
        level = build.level(key)
        yield f"{purchase.label(level)} ({points} EP). {purchase.offers[build.ware].effect(level)}"
    for power in build.powers:
        yield f"Grants {power.name} ({power.character_points} character points)."
