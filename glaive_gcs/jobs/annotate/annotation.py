"""An assessment as the additions that `annotate` makes to a sheet."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

from glaive_gcs.core.assess.assessment import (
    AssessedItem,
    AssessedMode,
    Assessment,
    Fighter,
    house_lines,
    result_of,
)
from glaive_gcs.core.assess.assessor import Assessor
from glaive_gcs.core.assess.protection import Gaps, dr_in_play, dr_on_sheet
from glaive_gcs.core.campaign.carried import Settings
from glaive_gcs.core.catalog.profile import Basis, Kind
from glaive_gcs.core.model.annotation import (
    Annotation,
    AttackRow,
    Entries,
    HitTable,
    ItemAnnotation,
    Style,
    Summary,
    WeaponRows,
)
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.core.rules.ruleset import Edition
from glaive_gcs.core.rules.weapon import Attack
from glaive_gcs.jobs.annotate.anyone import for_anyone
from glaive_gcs.jobs.annotate.live import (
    attack_row,
    dropped_from,
    injury_tags,
    live_weapon,
    without_traits,
)
from glaive_gcs.jobs.annotate.wording import readying, snap_shot
from glaive_gcs.views import phrases
from glaive_gcs.views.json import sheet_record
from glaive_gcs.views.phrases import is_ranged, labelled

_HEADINGS = ("Weapon", "Attack", "Damage", "Stock", "Ready", "Reach or range", "Notes")
_LIVE_NOTICE = "Damage and readying follow ST in GCS 5.43 or later ({})."
_VERBS = {Attack.SWING: "sw ", Attack.THRUST: "thr ", Attack.THROW: "thrown ", Attack.SHOOT: ""}

# What is stored. The digests cover these figures and no wording, so that a release which only
# rewords a line leaves annotations fresh; a key added here makes every one of them stale.
_SHEET_KEYS = (
    "edition",
    "house_rules",
    "combat_st",
    "load_st",
    "basic_lift_lb",
    "size_modifier",
    "house",
)
_ITEM_KEYS = (
    "kind",
    "basis",
    "weight_lb",
    "length_ft",
    "dr",
    "dr_by_type",
    "dx_penalty",
    "fitted",
    "house",
)
_MODE_KEYS = (
    *("usage", "attack", "grip", "usable", "skill_penalty", "damage", "damage_type"),
    *("armor_divisor", "stock_damage", "ready_seconds", "hasty_penalty", "reach", "special"),
    *("impaling_limit_dice", "ss", "acc", "half_damage_range_yd", "max_range_yd"),
    *("rating_assumed", "cock_seconds", "follow_ups", "fragmentation", "house"),
)


def annotation_of(
    assessment: Assessment, assessor: Assessor, style: Style, entries: Entries
) -> Annotation:
    """`assessment` is of the equipped gear. Live attacks are ready for when the rest is ticked."""
    fighter, is_live = assessment.fighter, style is Style.LIVE
    if fighter.character.is_stand_in:
        return _for_anyone(assessor, fighter, style)
    character, house = fighter.character, assessor.house_rules if is_live else ()
    traits = tuple(each for rule in house for each in rule.trait_changes(character))
    listed = {item.key: item for item in character.items}
    keys = {each.key for each in traits if each.drops_damage}
    dropped = {trait.name for trait in character.traits if trait.key in keys}
    in_gcs = {key: without_traits(item, dropped) for key, item in listed.items()}
    # These are written even if all their attacks stay stock.
    touched = {key for key, item in listed.items() if item.is_entry or in_gcs[key] is not item}
    touched |= {it.key for it, (mode, _) in assessment.kept if dropped_from(in_gcs[it.key], mode)}
    live = {
        key
        for key, item in listed.items()
        if is_live or ((item.is_entry or item.is_converted) and entries is not Entries.UNDO)
    }
    assessed = {each.item.key: each for each in assessment.items}
    unseen = (key for key in live - assessed.keys() if key in touched or not listed[key].equipped)
    stowed = {key: assessor.assess_item(listed[key], fighter) for key in sorted(unseen)}
    gear = [each for key, each in sorted((assessed | stowed).items()) if key in live]
    gauntlets = list(dict.fromkeys(it.name for it in assessor.gauntlets(character))) if live else []
    converted = tuple(
        live_weapon(in_gcs[each.item.key], each, fighter, gauntlets)
        for each in gear
        if each.modes or each.item.key in touched or (each.kept and not each.item.equipped)
    )
    warnings = [
        f"{each.item.name}: {text}"
        for each in stowed.values()
        if each.computed and is_live
        for text in each.warnings
    ]
    annotation = _live(assessment, gear) if is_live else _fixed(assessment, style)
    if not is_live:
        kept = {it.item.key: _with_features(it) for it in gear if it.item.is_converted}
        for each in annotation.items:
            ours = kept.get(each.key, each)
            kept[each.key] = replace(each, protection=ours.protection, grants=ours.grants)
        annotation = replace(annotation, items=tuple(kept.values()))
    return replace(
        annotation,
        rules=assessor.settings_for(character),
        converted=converted,
        entries=entries,
        warnings=tuple(warnings),
        traits=traits,
        watched_traits="|".join(filter(None, (rule.reads_traits for rule in house))),
    )


def _for_anyone(assessor: Assessor, fighter: Fighter, style: Style) -> Annotation:
    """Of a template or a library, whose items are each taken alone."""
    items = fighter.character.items if style is Style.LIVE else ()
    gear = [assessor.assess_item(item, fighter) for item in items]
    converted = tuple(
        for_anyone(assessor, fighter, item, each)
        for item, each in zip(items, gear, strict=True)
        if each.modes or item.is_entry
    )

    def rules_for(*some: Item) -> Settings:
        return assessor.settings_for(replace(fighter.character, items=some))

    return Annotation(
        items=tuple(map(_with_features, gear)),
        summary=Summary(""),
        digest="",
        data={},
        rules=rules_for(*items),
        item_rules={0: rules_for()} | {item.key: rules_for(item) for item in items},
        style=style,
        converted=converted,
        warnings=tuple(
            f"{each.item.name}: {text}" for each in gear if each.modes for text in each.warnings
        ),
    )


def _with_features(assessed: AssessedItem) -> ItemAnnotation:
    """With no digest, it adds a line only where the rules change what GCS works out."""
    line = "; ".join(dict.fromkeys(house_lines(assessed)))
    return ItemAnnotation(
        assessed.item.key, line, "", {}, dr_in_play(assessed), assessed.item.lacking
    )


def _fixed(assessment: Assessment, style: Style) -> Annotation:
    record, rows = sheet_record(assessment, ""), style is Style.ROWS
    items, digests = [], []
    for assessed, item in zip(assessment.items, record["items"], strict=True):
        data = _stored(item, _ITEM_KEYS)
        if item["modes"]:
            data["modes"] = [_stored(mode, _MODE_KEYS) for mode in item["modes"]]
        figures: list[object] = [item["name"], data]
        if rows and assessed.modes:
            figures.append([mode.source.skill_level for mode in assessed.modes])
        digests.append(_digest(figures))
        if not assessed.item.natural:
            line = stat_line(assessed, assessment.fighter.ruleset.edition)
            items.append(ItemAnnotation(assessed.item.key, line, digests[-1], data))
    data = _stored(record, _SHEET_KEYS) | ({"rows": True} if rows else {})
    # Sorted, because dragging an item up the list changes no figure.
    digest = _digest([data, sorted(digests)])
    weapons = _weapons(assessment) if rows else ()
    return Annotation(
        tuple(items), _summary(assessment), digest, data, style=style, rollable=weapons
    )


def _live(assessment: Assessment, gear: Sequence[AssessedItem]) -> Annotation:
    """Only what the attacks' own rows cannot say."""
    items = []
    for each in gear:
        line = "; ".join(dict.fromkeys(_item_remarks(each)))
        if not each.item.natural and (line or each.armor):
            digest = _digest(line) if line else ""
            dr, grants = dr_on_sheet(each, assessment.character), each.item.lacking
            items.append(ItemAnnotation(each.item.key, line, digest, {}, dr, grants))
    results = assessment.house_results
    steady = tuple(each for each in results if each.when_live is None)
    record = sheet_record(replace(assessment, items=(), skipped=(), house_results=steady), "")
    data = _stored(record, ("edition", "house_rules", "house")) | {"live": True}
    rules = assessment.fighter.ruleset.name_with(assessment.house)
    house = [line for result in results for line in result.live_lines]
    return Annotation(
        tuple(items),
        Summary("weapon stats", (_LIVE_NOTICE.format(rules), *house)),
        _digest(data),
        data,
        style=Style.LIVE,
        rests_on_st=any(_rests_on_cocking(mode) for each in gear for mode in each.modes),
        hit_table=result_of(assessment, HitTable),
        converts_armor=result_of(assessment, Gaps) is not None,
    )


def _rests_on_cocking(mode: AssessedMode) -> bool:
    """Whether a house rule has worked from the time to cock a crossbow, which follows ST."""
    is_cocked = mode.stats.draw and mode.stats.draw.cock_seconds
    return bool(is_cocked) and any("ready_turns" in each.record for each in mode.house_results)


def stat_line(assessed: AssessedItem, edition: Edition) -> str:
    """`sw 2d+1 cut (ready 1 s); thr 1d+2 imp; 2H sw 2d+2 cut; reach 2`."""
    reaches = {mode.stats.reach.hexes for mode in assessed.modes if mode.stats.reach}
    melee = [mode for mode in assessed.modes if not is_ranged(mode)]
    parts = [_attack_phrase(mode, edition, with_reach=len(reaches) > 1) for mode in melee]
    if len(reaches) == 1:
        parts.append(f"reach {format_reach(*reaches)}")
    parts += (_attack_phrase(mode, edition) for mode in assessed.modes if is_ranged(mode))
    if armor := assessed.armor:
        if armor.in_play is None:
            parts.append(phrases.worn_dr_text(armor))
        parts += phrases.fitting_notes(assessed)
    if assessed.profile.kind is Kind.SHIELD:
        parts.append("attacks as listed")
    parts += house_lines(assessed)
    if assessed.rating_assumed:
        parts.append("bow ST assumed")
    if assessed.profile.basis is Basis.INFERRED and assessed.modes:
        parts.append("build inferred")
    return "; ".join(dict.fromkeys(filter(None, parts)))


def _item_remarks(assessed: AssessedItem) -> Iterator[str]:
    """What a live sheet shows nowhere else."""
    if assessed.armor and (hindrance := phrases.hindrance_text(assessed.armor.worn)):
        yield f"as worn: {hindrance}"
    lines = (line for result in assessed.house_results for line in result.live_lines)
    yield from (line for line in lines if line not in assessed.item.notes)


def _attack_phrase(mode: AssessedMode, edition: Edition, *, with_reach: bool = False) -> str:
    stats = mode.stats
    hands = "2H " if stats.grip.two_handed and stats.attack is not Attack.SHOOT else ""
    phrase = f"{hands}{_VERBS[stats.attack]}{phrases.damage_text(mode)}"
    if not stats.usable:
        return phrase
    details = []
    if stats.flight:
        details += [
            f"{phrases.range_text(stats)} yd",
            *snap_shot(stats, edition),
            f"Acc {stats.flight.acc}",
        ]
    details += readying(stats)
    if stats.reach and with_reach:
        details.append(f"reach {format_reach(stats.reach.hexes)}")
    details += phrases.costs(stats)
    details += house_lines(mode)
    return f"{phrase} ({', '.join(details)})" if details else phrase


def _weapons(assessment: Assessment) -> tuple[WeaponRows, ...]:
    edition = assessment.fighter.ruleset.edition
    weapons = (WeaponRows(each.item.key, (*_rollable(each, edition),)) for each in assessment.items)
    return tuple(weapon for weapon in weapons if weapon.rows)


def _rollable(assessed: AssessedItem, edition: Edition) -> Iterator[AttackRow]:
    """An unusable attack has no row: the stat line says why."""
    for label, mode in labelled(assessed.modes):
        if mode.stats.usable and mode.stats.damage:
            usage = f"2H {label}" if _needs_2h(label, mode) else label
            yield attack_row(mode, usage, "; ".join(_row_notes(mode, edition)))


def _needs_2h(label: str, mode: AssessedMode) -> bool:
    is_said = any(word in label.lower() for word in ("two", "2h", "2 h", "2-h"))
    return mode.stats.grip.two_handed and not (is_ranged(mode) or is_said)


def _row_notes(mode: AssessedMode, edition: Edition) -> Iterator[str]:
    """What no column of a weapon table holds."""
    stats = mode.stats
    yield from (*mode.source.follow_up_notes, *injury_tags(mode))
    yield from readying(stats)
    yield from snap_shot(stats, edition)
    for remark in phrases.remarks(stats):
        # Or a player would take the penalty off the level again.
        yield f"{remark} included" if remark == f"skill {stats.skill_penalty}" else remark
    if stats.draw and stats.draw.rating_assumed:
        yield "bow ST assumed"
    yield from (note.removesuffix(".") for note in phrases.mode_notes(mode))


def _summary(assessment: Assessment) -> Summary:
    rows = tuple(dict.fromkeys(row for each in assessment.items for row in _summary_rows(each)))
    paragraphs = (phrases.strength_line(assessment), *house_lines(assessment))
    return Summary("weapon stats", paragraphs, (_HEADINGS, *rows) if rows else ())


def _summary_rows(assessed: AssessedItem) -> Iterator[tuple[str, ...]]:
    for label, mode in labelled(assessed.modes):
        stats = mode.stats
        yield (
            assessed.item.name,
            f"{label} (2H)" if _needs_2h(label, mode) else label,
            phrases.damage_text(mode),
            mode.source.stock_damage or phrases.NOTHING,
            phrases.ready_text(stats.readying),
            format_reach(stats.reach.hexes) if stats.reach else phrases.range_text(stats),
            "; ".join((*phrases.remarks(stats), *phrases.mode_notes(mode))),
        )


def _stored(record: Mapping[str, object], keys: tuple[str, ...]) -> dict[str, object]:
    """Without empty values, which only make a sheet longer."""
    return {key: record[key] for key in keys if record.get(key) not in (None, [], {})}


def _digest(figures: object) -> str:
    return sha256(json.dumps(figures, sort_keys=True).encode("ascii")).hexdigest()[:16]
