"""An assessment as the records of `show --format json`."""

from collections.abc import Iterable, Mapping, Sequence

from glaive_gcs.core.assess.assessment import (
    ArmorStats,
    AssessedItem,
    AssessedMode,
    Assessment,
    Fighter,
    Fitted,
    HouseResult,
    figure,
)
from glaive_gcs.core.assess.protection import natural_dr
from glaive_gcs.core.catalog.profile import Kind, Method
from glaive_gcs.core.model.extra_damage import ExtraDamage
from glaive_gcs.core.rules.exact import Number, to_decimal
from glaive_gcs.core.rules.stats import Readying
from glaive_gcs.core.rules.working import Step
from glaive_gcs.views import phrases, records
from glaive_gcs.views.corrections import correction_for, guess_records
from glaive_gcs.views.records import ItemRecord, ModeRecord, SheetRecord


def sheet_record(assessment: Assessment, path: str, *, explain: bool = False) -> SheetRecord:
    fighter, character = assessment.fighter, assessment.character
    natural, by_type = natural_dr(character)
    record: SheetRecord = {
        "path": path,
        "name": character.name,
        "edition": fighter.ruleset.edition,
        "house_rules": list(assessment.house),
        "striking_st": character.striking_st,
        "lifting_st": character.lifting_st,
        "basic_lift_lb": figure(character.basic_lift_lb),
        "size_modifier": character.size_modifier,
        "combat_st": figure(fighter.wielder.combat_st),
        "load_st": figure(fighter.wielder.load_st),
        "arm_ft": figure(fighter.wielder.arm_ft),
        "hex_ft": figure(fighter.wielder.hex_ft),
        "natural_dr": _figures(natural),
        "natural_dr_by_type": {place: _figures(split) for place, split in by_type.items()},
        "items": [item_record(each, fighter, explain=explain) for each in assessment.items],
        "skipped": [
            {"name": item.name, "reason": reason, "usages": list(usages)}
            for item, reason, usages in assessment.skipped
        ],
        "warnings": list(character.warnings),
    }
    _extend(
        record, assessment.house_results, phrases.sheet_working(assessment) if explain else None
    )
    if explain:
        record["words"] = {
            "name": phrases.character_name(assessment),
            "strength": phrases.strength_line(assessment),
            "notes": list(phrases.notes_on(assessment)),
            "skipped": phrases.skipped_lines(assessment.skipped),
        }
    return record


def item_record(assessed: AssessedItem, fighter: Fighter, *, explain: bool = False) -> ItemRecord:
    item, profile, armor = assessed.item, assessed.profile, assessed.armor
    record: ItemRecord = {
        "name": item.name,
        "kind": profile.kind.value,
        "basis": profile.basis.value,
        "pattern": profile.pattern,
        "equipped": item.equipped,
        "weight_lb": _optional(profile.weight_lb),
        "length_ft": _optional(profile.length_ft),
        "material": profile.material,
        "modes": [_mode_record(mode, explain) for mode in assessed.modes],
        "stock_modes": [
            {
                "usage": source.usage,
                "stock_damage": source.stock_damage or None,
                "damage_type": source.damage_type,
                "reason": reason,
            }
            for source, reason in assessed.kept
        ],
        "warnings": list(assessed.warnings),
    }
    if armor:
        _add_armor(record, armor)
    if profile.kind is Kind.WEAPON:
        balance = profile.balance
        record["balance"] = str(balance) if isinstance(balance, str) else figure(balance)
    if correction := correction_for(assessed, fighter):
        record["correction"] = correction
    working = (
        (*phrases.item_working(assessed), *(armor.working if armor else ())) if explain else None
    )
    _extend(record, assessed.house_results, working)
    if explain:
        record["guesses"] = guess_records(assessed, fighter)
        if profile.rated_st:
            record["bow_st"] = figure(profile.rated_st)
        record["words"] = {
            "facts": phrases.item_facts(assessed),
            "measures": phrases.item_measures(assessed),
            "notes": list(phrases.notes_on(assessed)),
        }
        if armor:
            record["words"]["protection"] = phrases.protection_text(assessed, armor)
            record["words"]["protection_notes"] = list(phrases.fitting_notes(assessed))
        for of_mode, (label, mode) in zip(
            record["modes"], phrases.labelled(assessed.modes), strict=True
        ):
            of_mode["words"] = {
                "label": label,
                "damage": phrases.damage_text(mode),
                "remarks": list(phrases.remarks(mode.stats)),
                "notes": list(phrases.mode_notes(mode)),
            }
            if phrases.is_ranged(mode):
                of_mode["words"]["range"] = phrases.range_text(mode.stats)
            else:
                of_mode["words"]["ready"] = phrases.ready_text(mode.stats.readying)
                of_mode["words"]["reach"] = phrases.reach_text(mode.stats)
    return record


def _mode_record(mode: AssessedMode, explain: bool) -> ModeRecord:
    source, stats = mode.source, mode.stats
    damage, readying = stats.damage, stats.readying
    record: ModeRecord = {
        "usage": source.usage,
        "skill": source.skills[0] if source.skills else None,
        "attack": stats.attack.value,
        "grip": stats.grip.value,
        "unbalance": _optional(stats.unbalance),
        "usable": stats.usable,
        "unusable_because": stats.unusable_because,
        "wield_st": figure(stats.wield_st),
        "skill_penalty": stats.skill_penalty,
        "base_damage": str(damage.base) if damage else None,
        "damage_add": damage.add if damage else None,
        "bonus": damage.bonus if damage else None,
        "damage": str(damage.dice) if damage else None,
        "damage_type": source.damage_type,
        "armor_divisor": figure(source.armor_divisor),
        "stock_damage": source.stock_damage or None,
        "recovery": figure(readying.recovery) if readying else None,
        "ready_penalty": to_decimal(readying.penalty) if readying else None,
        "ready_seconds": readying.seconds if readying else None,
        "hasty_penalty": readying.hasty_penalty if readying else None,
        "reach": stats.reach.hexes if stats.reach else None,
        "special": list(stats.special),
        "notes": list(stats.notes),
    }
    (_add_ranged if phrases.is_ranged(mode) else _add_melee)(record, mode)
    if follow_ups := source.follow_ups:
        record["follow_ups"] = list(map(_extra_record, follow_ups))
    if fragmentation := source.fragmentation:
        record["fragmentation"] = _extra_record(fragmentation)
    _extend(record, mode.house_results, phrases.mode_working(mode) if explain else None)
    return record


def _extra_record(extra: ExtraDamage) -> records.ExtraDamageRecord:
    return {
        "damage": str(extra.dice),
        "damage_type": extra.damage_type,
        "armor_divisor": figure(extra.armor_divisor),
        "linked": extra.linked,
    }


def _add_melee(record: ModeRecord, mode: AssessedMode) -> None:
    stats = mode.stats
    if stats.after_parry:
        record["after_parry"] = _readying_record(stats.after_parry)
    if stats.end_to_end:
        record["end_to_end"] = _readying_record(stats.end_to_end.readying)
        record["end_to_end"]["reach"] = stats.end_to_end.reach
    if stats.reach and stats.reach.extended:
        record["extended_reach"] = stats.reach.extended
    if stats.reach and stats.reach.to_hit:
        record["full_reach_penalty"] = stats.reach.to_hit
    if stats.impaling_limit_dice is not None:
        record["impaling_limit_dice"] = figure(stats.impaling_limit_dice)
    if stats.fencing:
        record["fencing"] = stats.fencing


def _add_ranged(record: ModeRecord, mode: AssessedMode) -> None:
    flight, draw = mode.stats.flight, mode.stats.draw
    record["ss"] = flight.ss if flight else None
    record["acc"] = flight.acc if flight else None
    record["half_damage_range_yd"] = flight.half_damage_yd if flight else None
    record["max_range_yd"] = flight.max_yd if flight else None
    record["stock_range"] = mode.source.stock_range or None
    if flight and flight.steep_yd is not None:
        record["steep_range_yd"] = flight.steep_yd
    if draw:
        record["bow_load_st"] = figure(draw.bow_load_st)
        record["max_bow_load_st"] = figure(draw.max_load_st)
        record["rating_assumed"] = draw.rating_assumed
        record["firing_st"] = _optional(draw.firing_st)
        if mode.method is Method.CROSSBOW:
            record["cock_seconds"] = draw.cock_seconds


def _readying_record(readying: Readying) -> records.ReadyingRecord:
    return {
        "recovery": figure(readying.recovery),
        "ready_penalty": to_decimal(readying.penalty),
        "ready_seconds": readying.seconds,
        "hasty_penalty": readying.hasty_penalty,
    }


def _add_armor(record: ItemRecord, armor: ArmorStats) -> None:
    def fitted_record(fitted: Fitted) -> records.FittedRecord:
        return {
            "weight_lb": None if record["weight_lb"] is None else figure(fitted.piece.weight_lb),
            "dr": _figures(fitted.piece.dr),
            "dx_penalty": fitted.hindrance.dx_penalty,
            "wearable": fitted.hindrance.wearable,
        }

    record["dr"] = _figures(armor.worn.piece.dr)
    record["dr_by_type"] = {place: _figures(split) for place, split in armor.dr_by_type.items()}
    record["dx_penalty"] = armor.worn.hindrance.dx_penalty
    if armor.proportional and armor.human_thickness:
        record["fitted"] = {
            "proportional": fitted_record(armor.proportional),
            "human_thickness": fitted_record(armor.human_thickness),
        }


def _extend(
    record: records.Explained, house_results: Sequence[HouseResult], working: Iterable[Step] | None
) -> None:
    if house_results:
        record["house"] = {result.rule: result.record for result in house_results}
    if working is not None:
        record["working"] = records.step_records(working)


def _optional(value: Number | None) -> float | None:
    return None if value is None else figure(value)


def _figures(values: Mapping[str, Number]) -> dict[str, float]:
    return {key: figure(value) for key, value in values.items()}
