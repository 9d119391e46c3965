"""What `hit` assumed, capped or left out, for the very blow that it worked out."""

import re
from collections.abc import Iterable, Iterator

from glaive_gcs.core.assess.assessment import AssessedItem, house_lines
from glaive_gcs.core.assess.protection import (
    applies,
    cover_by_location,
    dr_from,
    meets_a_damage_type,
)
from glaive_gcs.core.catalog.profile import Kind
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.injury import IGNORES_DR, DamageType
from glaive_gcs.jobs.hit.job import Landing, Outcome
from glaive_gcs.jobs.hit.sources import describes, multiplier_of
from glaive_gcs.jobs.hit.strike import Strike
from glaive_gcs.jobs.hit.target import RANDOM, Defender

# Traits and modifiers that we do not model, by what they bear on.
_ANY_BLOW = (
    "supernatural durability|injury reduction|insubstantiality|etherealness|fragile|brittle"
    "|damage reduction.*limited"
)
_A_LIMB = "unbreakable bones|independent body parts|extra arm|extra legs"
_A_HEAD = "extra head|born biter"
_BY_TYPE = {
    DamageType.TOXIC: "(?:immun|resist).*(?:poison|metabolic|toxi|disease)|sealed|doesn.t breathe",
    DamageType.FATIGUE: "immun.*metabolic|machine|not subject to fatigue|doesn.t breathe",
    DamageType.CORROSION: "sealed|immun.*(?:acid|corrosi)",
    DamageType.BURNING: "immun.*(?:fire|heat|cold|electr|burn)",
}
_BEING_HIT = r"invisibility|obscure .vision|^blindness|luck\b|precognitive parry|^berserk|warp\b"
_DEFENSES = "enhanced (?:dodge|parry|block|time sense)|reduced dodge|combat reflexes|defense bonus"
_HITTING = r"^blindness|bad sight|one eye|no depth|bad grip|extra attack|higher purpose|luck\b"
_SHOOTING = "heroic archer|gunslinger"
_ON_AN_ATTACK = (
    "follow-up|link|cyclic|resistible|side effect|symptoms|onset|[a-z]+ agent"
    "|sense-based|cosmic|malediction|aura|rapid fire|bombardment|homing|guided|blockable|overhead"
    "|fragmentation|incendiary|surge|radiation|hazard|affects insubstantial|flaming|poison"
)
_FOLLOW_UP = re.compile(r"\b(?:follow[- ]?up|linked)\b[^.;\n]{0,80}", re.IGNORECASE)
_CRITICAL_HITS = "(?:deadly|lethal|fatal|killer) weapon"
_WARDS = "war amulet|intuitive parry"
_IF_SO = ' If the blow is of that kind, give `--type` "{} {}".'
_HEAVY = 3
"""A weapon may break if it parries one of this many times its weight."""


def notes_on(outcome: Outcome) -> Iterator[str]:
    strike, landing = outcome.strike, outcome.landing
    if landing:
        yield from _on_landing(strike, landing)
    yield from _on_the_attack(outcome)
    if limit := strike.blow.binding_limit:
        what = "the point's extra injury" if limit.on_extra_injury else "the roll"
        vitals = ", or twice that in the vitals" if limit.on_extra_injury else ""
        yield f"The impaling limit caps {what} at {limit.most}{vitals}."
    if defender := outcome.fight.aim.defender:
        yield from _on_the_body(outcome, defender)
        yield from _on_unused_dr(outcome, defender)
        yield from _on_sources(outcome, defender)
        yield from _on_the_traits(outcome, defender)
    elif any(each.target.is_limb for each in outcome.wounds):
        yield spelled("With no `--target` there are no HP, so injury to a limb has no cap.")
    yield from strike.wounding.notes(strike.blow)


def _on_the_body(outcome: Outcome, defender: Defender) -> Iterator[str]:
    aim, physique = outcome.fight.aim, defender.physique
    yield from physique.assumptions
    if physique.hp is None:
        yield "The sheet gives no HP, so nothing is crippled and injury to a limb has no cap."
    struck = dict.fromkeys(each.spot.location for each in outcome.wounds)
    if unknown := [at for at in struck if not physique.locations[at].part]:
        yield f"Wounded like the torso, having no rule of its own: {', '.join(unknown)}."
    target = aim.target_at(outcome.wounds[0].spot)
    if aim.location != RANDOM and not unknown and target.wounded_as != target.location:
        yield f"By Injury Tolerance, the {aim.location} is wounded like the {target.wounded_as}."


def _on_unused_dr(outcome: Outcome, defender: Defender) -> Iterator[str]:
    """Warns of DR that no damage type brings in, such as DR against cold."""
    blow, cover = outcome.strike.blow, cover_by_location(defender.assessment)
    covers = [cover[spot.location] for spot, *_ in outcome.wounds if spot.location in cover]
    natural = {against: dr for each in covers for against, dr in each.natural_by_type.items()}
    split = {against: dr for each in covers for against, dr in each.by_type.items()} | natural
    for against, dr in split.items():
        by_type = meets_a_damage_type(against)
        if not (by_type or applies(against, blow.damage_type, blow.qualifiers)):
            whose = "Natural" if against in natural else "The armor's"
            yield (
                f"{whose} DR {format_number(dr)} against {against} is not counted."
                + spelled(_IF_SO).format(blow.damage_type, against)
            )


def _on_landing(strike: Strike, landing: Landing) -> Iterator[str]:
    defense = landing.defense
    if defense.estimate:
        yield (
            f"The sheet states no figure for this defense, so it is estimated from "
            f"{defense.estimate}. " + spelled("Give the true one with `--defense`.")
        )
    if strike.ranged:
        yield spelled(
            "This is one shot, within half-damage range. The skill leaves out range and aiming: "
            "give it with those by `--skill`."
        )
    elif strike.attacker and strike.attacker.size_modifier and defense.name:
        yield spelled(
            f"The attacker's own SM {strike.attacker.size_modifier:+} is not counted. If your "
            "table goes by the difference in size, take it off with `--skill`."
        )
    if (guard := defense.guard) and guard.cover is None:
        yield (
            f"The sheet gives no DR for {guard.name}, so nothing goes through it. "
            'To count that, put its figures in its notes, as in "DR 7, HP 40".'
        )
    elif guard and guard.shield.hp is None:
        yield f"The sheet gives no HP for {guard.name}, so its DR alone is its cover."
    parrying = defense.item if defense.name.startswith("Parry") else None
    weight_lb = strike.origin and strike.origin.assessed.profile.weight_lb
    if weight_lb and parrying and parrying.weight_lb and weight_lb >= _HEAVY * parrying.weight_lb:
        yield f"Not counted: {parrying.name} may break in parrying so heavy a weapon."


def _on_the_attack(outcome: Outcome) -> Iterator[str]:
    strike = outcome.strike
    if fragments := strike.fragments:
        damage = fragments._replace(damage_type=fragments.damage_type or "cut")
        advice = spelled("Work out each that hits as {}, with `--location` random.").format(damage)
        yield f"Not counted: fragments. {advice}"
    if strike.blow.spreads:
        yield "This is a direct hit on one location, not the large-area injury of one caught in it."
    unmodelled = [f'"{each}"' for each in strike.remarks]
    if strike.origin and strike.attacker:
        item, attack = strike.origin.assessed.item, strike.origin.attack
        if attack.pellets > 1:
            unmodelled.append(f"all but one of the {attack.pellets} pellets in a shot")
        if not attack.follow_ups:
            told = _FOLLOW_UP.findall(f"{attack.usage_notes}\n{item.notes}")
            unmodelled += (f'"{each.strip()}"' for each in told)
            unmodelled += (
                f'its row "{each.usage}"'
                for each in item.modes
                if each.is_follow_up and each is not attack
            )
        unmodelled += _among(item.modifiers, _ON_AN_ATTACK)
        if strike.blow.armor_divisor == 1:
            unmodelled += _among(item.modifiers, "armor divisor|penetrating")
        if item.natural:
            others = (it for it in strike.attacker.items if it.natural and it.key != item.key)
            unmodelled += (
                f"{each.name}, if this attack carries it"
                for each in others
                if _among(
                    (each.name, *each.modifiers, *(it.usage for it in each.modes)), "follow-up|link"
                )
            )
        if outcome.landing:
            unmodelled += _named_on(strike.origin.assessed, _CRITICAL_HITS)
            traits = [each.name for each in strike.attacker.traits]
            unmodelled += _among(traits, _HITTING, _SHOOTING if strike.ranged else "")
    yield from _not_counted("the attack", unmodelled)


def _on_the_traits(outcome: Outcome, defender: Defender) -> Iterator[str]:
    physique, landing = defender.physique, outcome.landing
    parts = {each.target.location for each in outcome.wounds}
    unmodelled = _among(
        physique.traits,
        _ANY_BLOW,
        _A_LIMB if outcome.injury.chance_to_cripple is not None else "",
        _A_HEAD if parts & {"skull", "face", "eye", "neck"} else "",
        _BEING_HIT if landing else "",
        *(_BY_TYPE.get(each.damage_type, "") for each in outcome.strike.blows),
    )
    if landing and landing.defense.name:
        unmodelled += _among(physique.idle_traits, _DEFENSES)
        for gear in defender.assessment.items:
            unmodelled += _named_on(gear, _WARDS)
        unmodelled += (
            f"the DB of {each.item.name}"
            for each in defender.assessment.items
            if each.item.shield_db and each.profile.kind is not Kind.SHIELD
        )
    unmodelled += (
        f"{layer.name} ({', '.join(layer.toughness.unmodelled)}), taken as plain DR"
        for each in outcome.wounds
        for layer in each.spot.layers
        if layer.toughness.unmodelled
    )
    yield from _not_counted("the target", unmodelled)


def _on_sources(outcome: Outcome, defender: Defender) -> Iterator[str]:
    """What holds only against some attacks."""
    strike, character = outcome.strike, defender.assessment.character
    blow, gear = strike.blow, strike.gear_words
    kind = blow.damage_type
    for each in defender.physique.vulnerabilities:
        what = f"Vulnerability to {each.to or 'something that the sheet does not name'}"
        found = ((it, multiplier_of(each, it, gear if it is blow else ())) for it in strike.blows)
        counted = [(one, multiplier) for one, multiplier in found if multiplier > 1]
        for one, multiplier in counted:
            yield f"{what} multiplies the wound from {one} by {format_number(multiplier)}."
        if not counted:
            yield f"{what} is not counted.{_if_so(kind, each.to)}"
    struck = [each.spot.location for each in outcome.wounds]
    for name, protection, toughness in defender.physique.hides:
        if not any(dr_from(protection, character, at, kind, blow.qualifiers) for at in struck):
            continue
        if (only := toughness.only_against) and not describes(only, blow, gear):
            yield f"{name} is Limited to {only}, and is not counted.{_if_so(kind, only)}"
        if bane := toughness.bane:
            verdict = "is not counted" if describes(bane, blow, gear) else "is counted"
            yield f"{name} fails against {bane}, and {verdict}."
        if toughness.hardened and not strike.wounding.effective_dr(blow, IGNORES_DR):
            yield f"{name} has Hardened, which is not counted against what ignores armor."
        elif toughness.hardened and strike.wounding.divisor(blow) > 1:
            yield f"{name} has Hardened {toughness.hardened}, which lowers the armor divisor."


def _if_so(kind: DamageType, source: str) -> str:
    """No advice where the words are a damage type, which this blow plainly is not."""
    word = re.split("[,/&]", source)[0].strip().lower()
    if not word or DamageType.named_by(word):
        return ""
    return spelled(_IF_SO).format(kind, word)


def _among(names: Iterable[str], *patterns: str) -> list[str]:
    wanted = re.compile(rf"\b(?:{'|'.join(filter(None, patterns))})", re.IGNORECASE)
    return [name for name in names if wanted.search(name)]


def _named_on(assessed: AssessedItem, pattern: str) -> list[str]:
    """Among its modifiers, and in what a house rule says of it."""
    said = "; ".join((*assessed.item.modifiers, *house_lines(assessed)))
    return re.findall(pattern, said, re.IGNORECASE)


def _not_counted(whose: str, things: Iterable[str]) -> Iterator[str]:
    if listed := "; ".join(dict.fromkeys(things)):
        yield f"Not counted, of {whose}: {listed}."
