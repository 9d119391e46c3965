"""`fit`: the best weapons for a character, beside those that they carry."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, NotRequired, TypedDict

from glaive_gcs.core.assess.assessment import AssessedMode, Assessment, figure
from glaive_gcs.core.assess.strength import rated_load_st
from glaive_gcs.core.campaign.stock import KINDS as ATTACK_KINDS
from glaive_gcs.core.catalog.gear import Quantity
from glaive_gcs.core.catalog.profile import Method
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.exact import Number, format_number, to_decimal
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.core.rules.weapon import Feature
from glaive_gcs.core.rules.weapon_search import (
    BOW_LENGTHS_FT,
    SLOWEST_COCK_SECONDS,
    WEAPON_KINDS,
    Candidate,
    best_bows,
    best_weapons,
)
from glaive_gcs.jobs.design import job as design_job
from glaive_gcs.jobs.design.attacks import best_known
from glaive_gcs.jobs.design.keeping import Kept
from glaive_gcs.jobs.design.request import REQUESTS, KeepRequest, spelt_exactly
from glaive_gcs.jobs.request import (
    Choice,
    SettingError,
    Several,
    Switch,
    Whole,
    formats,
    read_choice,
    read_words,
)
from glaive_gcs.jobs.roster.request import WORDS, RulesRequest
from glaive_gcs.jobs.roster.sheet import Sheet
from glaive_gcs.views import phrases
from glaive_gcs.views.drawing import as_words
from glaive_gcs.views.page import Answer, Cells, Page, Table, Text, Title, indented, paragraph
from glaive_gcs.views.records import SCHEMA, TableWords

KINDS = (*WEAPON_KINDS, *BOW_LENGTHS_FT)

_BOW_METHODS = {"bow": Method.BOW, "crossbow": Method.CROSSBOW}
_PATTERNS = {
    "knife": "Large Knife",
    "shortsword": "Shortsword",
    "broadsword": "Thrusting Broadsword",
    "axe": "Axe",
    "flail": "Morningstar",
    "two-handed-sword": "Thrusting Greatsword",
    "two-handed-axe": "Great Axe",
    "two-handed-flail": "Flail",
    "spear": "Spear",
    "staff": "Quarterstaff",
    "polearm": "Glaive",
    "bow": "Regular Bow",
    "crossbow": "Crossbow",
}
"""The mapping that gives each kind its attacks and its price. Each fencing skill has its own."""
_USUAL_COCK_SECONDS = 2
_MOST_RATINGS = 150
_HEADINGS = ("Ready", "Weight", "Length", "Build", "Damage", "Gain", "Reach or range")
_LEGEND = (
    "Gain is in mean damage over what is carried. Bonuses for quality and traits are left out "
    "of both, and so are designs with a skill penalty. A crossbow's Ready is its cocking time."
)


class Carried(NamedTuple):
    name: str
    damage: Dice
    """Its damage without bonuses, which a new weapon of the same quality would have too."""
    seconds: int | None


class Fit(NamedTuple):
    kind: str
    pattern: str
    best: Sequence[Candidate]
    carried: Carried | None
    keeps_stock: bool = False
    """The campaign leaves this kind as it is, so there is nothing to search for."""

    def gain(self, candidate: Candidate) -> Number | None:
        """The candidate's gain in mean damage over what they carry."""
        damage = candidate.stats.damage
        return damage.dice.mean - self.carried.damage.mean if damage and self.carried else None


class CarriedRecord(TypedDict):
    name: str
    damage: str
    seconds: int | None


class DesignOfFit(TypedDict):
    """What `design` takes to make a candidate."""

    kind: str
    settings: dict[str, Any]


class CandidateRecord(TypedDict):
    weight_lb: float
    length_ft: float
    attack: str
    grip: str
    damage: str | None
    gain: float | None
    """Its average damage less that of the weapon that is carried."""
    balance: NotRequired[str]
    ready_seconds: NotRequired[int]
    reach: NotRequired[int]
    rating: NotRequired[int | None]
    bow_load_st: NotRequired[float]
    composite: NotRequired[bool]
    cock_seconds: NotRequired[int | None]
    half_damage_range_yd: NotRequired[int]
    max_range_yd: NotRequired[int]
    design: DesignOfFit


class KindRecord(TypedDict):
    kind: str
    carried: CarriedRecord | None
    best: list[CandidateRecord]
    keeps_stock: bool
    words: NotRequired[TableWords]


class FitRecord(TypedDict):
    """The best weapons for one character."""

    path: str
    name: str
    edition: str
    kinds: list[KindRecord]
    legend: NotRequired[str]
    """What the columns mean."""


class FitRequest(KeepRequest, RulesRequest):
    """Find the weapons that suit a character best.

    For each kind of weapon: the weight, length and balance that hit hardest at each readying
    time, and how much better that is than what they carry.

    Examples:
      glaive-gcs fit sir-charge.gcs
      glaive-gcs fit sir-charge.gcs --kind axe --kind crossbow
      glaive-gcs fit --kind axe --onto sir-charge.gcs
    """

    kind: Several = Several(
        f"{', '.join(KINDS)} or all.  [default: those the character uses, and bows]",
        metavar="KIND",
        read=lambda value: tuple(map(read_choice((*KINDS, "all")), read_words(value))),
        choices=(*KINDS, "all"),
    )
    ready: Whole = Whole(
        Quantity(0, SLOWEST_COCK_SECONDS, 1),
        "With `--onto` or `--library`: the most seconds that it may take to ready.  "
        f"[default: 0; {_USUAL_COCK_SECONDS} for a crossbow]",
    )
    format: Choice[str] = formats("table", "json")
    explain: Switch = WORDS

    def keeps_one(self) -> bool:
        if not (self.onto or self.library) and self.given_among(("ready", *KeepRequest.settings)):
            raise SettingError("`ready`, `name` and `reopen` go with `onto` or `library`")
        return bool(self.onto or self.library)


def run(request: FitRequest, sheet: Sheet) -> list[Answer]:
    """An answer for each character."""
    shown = sheet.shown(request.rules)
    if request.format == "json":
        return [_record(each, str(sheet.file), request.kind, request.explain) for each in shown]
    return [_page(each, request.kind) for each in shown]


def _page(assessment: Assessment, kinds: Sequence[str]) -> Page:
    rows: list[Cells | Text] = []
    for fit in _fits_for(assessment, kinds):
        rows.append(Text([_title(fit)], style="cyan", hang=4))
        rows += (indented(_cells(fit, each)) for each in fit.best)
        rows.append(Text(_notes(fit), indent=2))
    return [
        Title(phrases.character_name(assessment)),
        paragraph(phrases.strength_line(assessment), joined=True),
        Table(indented(_HEADINGS), rows, "bold"),
        paragraph(_LEGEND),
    ]


def _record(assessment: Assessment, path: str, kinds: Sequence[str], explain: bool) -> FitRecord:
    record: FitRecord = {
        "path": path,
        "name": assessment.character.name,
        "edition": assessment.fighter.ruleset.edition,
        "kinds": [_kind_record(fit, explain) for fit in _fits_for(assessment, kinds)],
    }
    if explain:
        record["legend"] = _LEGEND
    return record


def _fits_for(assessment: Assessment, kinds: Sequence[str]) -> Iterator[Fit]:
    """With no `kinds`, it tries those that the character carries or has a skill for, and bows."""
    if not kinds:
        used = [k for k in WEAPON_KINDS if _skill_level(assessment, k) or _carried(assessment, k)]
        kinds = [*(used or WEAPON_KINDS), *BOW_LENGTHS_FT]
    for kind in KINDS if "all" in kinds else dict.fromkeys(kinds):
        pattern = _pattern(assessment, kind)
        if _keeps_stock(assessment, kind):
            yield Fit(kind, pattern, (), None, keeps_stock=True)
        else:
            yield Fit(kind, pattern, list(_best(assessment, kind)), _carried(assessment, kind))


def _pattern(assessment: Assessment, kind: str) -> str:
    return _PATTERNS.get(kind) or best_known(WEAPON_KINDS[kind].skills, assessment.character)


def _design(pattern: str, candidate: Candidate) -> DesignOfFit:
    weapon = candidate.weapon
    settings: dict[str, Any] = {"like": pattern, "length": f"{spelt_exactly(weapon.length_ft)} ft"}
    if candidate.rating:
        settings |= {"rating": candidate.rating, "composite": Feature.COMPOSITE in weapon.features}
        return {"kind": "bow", "settings": settings}
    settings |= {"weight": f"{spelt_exactly(weapon.weight_lb)} lb", "balance": str(weapon.balance)}
    return {"kind": "weapon", "settings": settings}


def keep_best(request: FitRequest, sheet: Sheet) -> tuple[Answer, Kept]:
    """Makes the first character's best weapon of one kind, and keeps it as `design` would."""
    assessment = sheet.assessments(request.rules)[0]
    if request.onto and request.onto.real_path != sheet.file.real_path:
        raise SettingError("the `onto` sheet is the wielder, so name no other")
    if request.kind[1:] or "all" in request.kind:
        raise SettingError("one weapon is kept at a time, so give one `kind`")
    skills = {kind: _skill_level(assessment, kind) or 0 for kind in KINDS}
    if not (request.kind or any(skills.values())):
        raise SettingError("they have no weapon skill to go by, so give a `kind`")
    kind = request.kind[0] if request.kind else max(skills, key=skills.__getitem__)
    usual = _USUAL_COCK_SECONDS if kind == "crossbow" else 0
    best = best_within(assessment, kind, usual if request.ready is None else request.ready)
    if best is None:
        raise GlaiveError(
            f"there is no {kind} to keep. {_notes(*_fits_for(assessment, [kind]))[0]}"
        )
    design = _design(_pattern(assessment, kind), best)
    given = request.given_among(KeepRequest.settings) | request.given_among(RulesRequest.settings)
    given |= {"wielder": sheet.file, "replace": bool(request.onto)}
    making = REQUESTS[design["kind"]](**design["settings"], **given)
    making.choose_rules(request.rules.known, request.rules.here)
    made, kept = design_job.run(making)
    if request.format == "json":
        record = _record(assessment, str(sheet.file), [kind], request.explain)
        return {"schema": SCHEMA, "sheets": [record], "errors": []}, kept
    return made, kept


def best_within(assessment: Assessment, kind: str, seconds: int) -> Candidate | None:
    """The hardest hitter that is ready, or cocked, in `seconds`; failing that, the quickest."""
    best = None
    for each in () if _keeps_stock(assessment, kind) else _best(assessment, kind):
        if best is None or each.seconds <= seconds:
            best = each
        if each.seconds >= seconds:
            break
    return best


def kind_of(mode: AssessedMode) -> str | None:
    return next((kind for kind in KINDS if _is_of_kind(mode, kind)), None)


def _keeps_stock(assessment: Assessment, kind: str) -> bool:
    return ATTACK_KINDS[_BOW_METHODS.get(kind, Method.MELEE)] in assessment.keep_stock


def _skill_level(assessment: Assessment, kind: str) -> int | None:
    skills = WEAPON_KINDS[kind].skills if kind in WEAPON_KINDS else (kind,)
    levels = map(assessment.character.skill_level, skills)
    return max(filter(None, levels), default=None)


def _best(assessment: Assessment, kind: str) -> Iterable[Candidate]:
    fighter, character = assessment.fighter, assessment.character
    if kind in WEAPON_KINDS:
        level = _skill_level(assessment, kind)
        return best_weapons(WEAPON_KINDS[kind], fighter.wielder, fighter.ruleset, level)
    # No crossbow beyond three times the archer's Load ST is cocked by hand.
    strongest = 1
    while rated_load_st(strongest, character, fighter.ruleset) <= 3 * fighter.wielder.load_st:
        strongest += 1
    ratings = range(1, strongest + 1, 1 + strongest // _MOST_RATINGS)
    load_sts = [(rating, rated_load_st(rating, character, fighter.ruleset)) for rating in ratings]
    return best_bows(kind, load_sts, fighter.wielder, fighter.ruleset)


def _carried(assessment: Assessment, kind: str) -> Carried | None:
    """Their hardest-hitting attack of this kind."""
    attacks = []
    for each in assessment.items:
        for stats in (mode.stats for mode in each.modes if _is_of_kind(mode, kind)):
            ready, draw, damage = stats.readying, stats.draw, stats.damage
            if damage:
                seconds = ready.seconds if ready else draw and draw.cock_seconds
                attacks.append(Carried(each.item.name, damage.dice.plus(-damage.bonus), seconds))
    return max(attacks, key=lambda each: (each.damage.mean, -(each.seconds or 0)), default=None)


def _is_of_kind(mode: AssessedMode, kind: str) -> bool:
    if kind in _BOW_METHODS:
        return mode.method is _BOW_METHODS[kind]
    skills = WEAPON_KINDS[kind].skills
    own_skill = mode.source.skills[0].casefold() if mode.source.skills else ""
    return mode.method is Method.MELEE and own_skill in map(str.casefold, skills)


def _kind_record(fit: Fit, explain: bool) -> KindRecord:
    record: KindRecord = {
        "kind": fit.kind,
        "carried": None,
        "best": [_candidate_record(fit, each) for each in fit.best],
        "keeps_stock": fit.keeps_stock,
    }
    if fit.carried:
        name, damage, seconds = fit.carried
        record["carried"] = {"name": name, "damage": str(damage), "seconds": seconds}
    if explain:
        table = Table(_HEADINGS, [_cells(fit, each) for each in fit.best])
        record["words"] = as_words([Title(_title(fit)), table, Text(_notes(fit))])
    return record


def _candidate_record(fit: Fit, candidate: Candidate) -> CandidateRecord:
    weapon, stats, gain = candidate.weapon, candidate.stats, fit.gain(candidate)
    record: CandidateRecord = {
        "weight_lb": figure(weapon.weight_lb),
        "length_ft": figure(weapon.length_ft),
        "attack": stats.attack.value,
        "grip": stats.grip.value,
        "damage": str(stats.damage.dice) if stats.damage else None,
        "gain": None if gain is None else to_decimal(gain),
        "design": _design(fit.pattern, candidate),
    }
    if stats.reach:
        record["balance"] = str(weapon.balance)
        record["ready_seconds"] = candidate.seconds
        record["reach"] = stats.reach.hexes
    if stats.flight and stats.draw:
        record["rating"] = candidate.rating
        record["bow_load_st"] = figure(stats.draw.bow_load_st)
        record["composite"] = Feature.COMPOSITE in weapon.features
        record["cock_seconds"] = stats.draw.cock_seconds
        record["half_damage_range_yd"] = stats.flight.half_damage_yd
        record["max_range_yd"] = stats.flight.max_yd
    return record


def _title(fit: Fit) -> str:
    kind = fit.kind.capitalize()
    if fit.best and fit.best[0].stats.reach:
        kind += f" ({fit.best[0].stats.grip} {fit.best[0].stats.attack})"
    if fit.carried is None:
        return kind
    name, damage, seconds = fit.carried
    return f"{kind}: carries {name}, {damage}" + ("" if seconds is None else f", {seconds} s")


def _notes(fit: Fit) -> list[str]:
    if fit.keeps_stock:
        return ["The settings keep stock figures for this kind."]
    return [] if fit.best else ["No weapon of this kind suits them."]


def _cells(fit: Fit, candidate: Candidate) -> tuple[str, ...]:
    weapon, stats, gain = candidate.weapon, candidate.stats, fit.gain(candidate)
    rated = candidate.rating and ", ".join((f"ST {candidate.rating}", *weapon.features))
    return (
        phrases.NOTHING if fit.kind == "bow" else f"{candidate.seconds} s",
        phrases.pounds(weapon.weight_lb),
        f"{format_number(weapon.length_ft)} ft",
        rated or str(weapon.balance),
        str(stats.damage.dice) if stats.damage else phrases.NOTHING,
        phrases.NOTHING if gain is None else phrases.signed(gain),
        format_reach(stats.reach.hexes) if stats.reach else phrases.range_text(stats),
    )
