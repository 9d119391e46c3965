"""From a parsed sheet of any generation to a character.

Like GCS, this goes by the keys that are present and not by the version number.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.annotation import Style
from glaive_gcs.core.model.character import Character, Skill
from glaive_gcs.core.model.item import Item, Learned, Protection, dr_by_location, unreadable
from glaive_gcs.core.model.units import parse_length, parse_weight
from glaive_gcs.core.rules.progressions import Progression, basic_lift
from glaive_gcs.formats.gcs import marks
from glaive_gcs.formats.gcs.attributes import Attributes
from glaive_gcs.formats.gcs.body import Body, read_body
from glaive_gcs.formats.gcs.bonuses import Granted, Wielder
from glaive_gcs.formats.gcs.features import (
    UNKNOWN,
    Feature,
    Features,
    Owner,
    aims_at_weapons,
    by_kind,
    features_of,
    unknown_warnings,
)
from glaive_gcs.formats.gcs.fields import MalformedError, Row, flag, number, table, tables, text
from glaive_gcs.formats.gcs.items import (
    Context,
    Gear,
    equipped_rows,
    find_gear,
    is_library_modifier,
    read_equipment,
    read_natural_weapon,
    read_trinket,
)
from glaive_gcs.formats.gcs.our_attacks import OurAttacks
from glaive_gcs.formats.gcs.rows import (
    MOST_LEFT_OUT,
    descendants,
    enabled_modifiers,
    filled,
    is_container,
    name_of,
    stray_warnings,
    without_culprit,
)
from glaive_gcs.formats.gcs.skills import Skills, as_attacker, skill_beneath, skill_owners
from glaive_gcs.formats.gcs.traits import (
    arm_st_warnings,
    count_arms,
    enabled_traits,
    raise_levels,
    read_trait,
)
from glaive_gcs.formats.gcs.weights import weight_unit

MAX_LOGARITHMIC_ST = 1000

_LISTS = ("traits", "advantages", "skills", "spells", "equipment", "other_equipment")
_PROGRESSIONS = {progression.value: progression for progression in Progression}
_OLD_PROGRESSION_FLAGS = {
    "use_thrust_equals_swing_minus_2": Progression.THRUST_IS_SWING_MINUS_2,
    "use_reduced_swing": Progression.NO_SCHOOL_GROGNARD,
    "use_know_your_own_strength": Progression.KNOWING_YOUR_OWN_STRENGTH,
}
_basic_lift = lru_cache(maxsize=256)(basic_lift)
_height = lru_cache(maxsize=512)(partial(parse_length, bare_unit="in"))
_body_weight = lru_cache(maxsize=512)(parse_weight)


class Sheet:
    """Reads the equipment at once, and what only the body has when it is first asked for."""

    is_unowned = False

    def __init__(self, attacks: OurAttacks) -> None:
        self.attacks, root = attacks, attacks.root
        faults: list[str] = []
        while True:
            try:
                self._read(root, faults)
                return
            except MalformedError as error:
                if len(faults) == MOST_LEFT_OUT or not (found := without_culprit(root, error)):
                    raise
                root, culprit = found
                faults.append(f"{name_of(culprit)[:60]!r} is left out, as {error.problem}")

    def _read(self, root: Row, faults: list[str]) -> None:
        settings, warnings = table(root, "settings"), list(faults)
        containers: list[Owner] = []
        traits = enabled_traits(tables(root, "traits") or tables(root, "advantages"), containers)
        self._settings, self._carried = settings, tables(root, "equipment")
        gear = find_gear(self._carried, carried=True)
        gear += find_gear(tables(root, "other_equipment"), carried=False)
        skills = skill_owners(root)
        features = _active_features(root, traits + skills, containers, gear)
        warnings += (each for key in _LISTS for each in stray_warnings(tables(root, key)))
        raise_levels(traits, features["trait_bonus"])
        # What has attacks of its own warns of its own features.
        unarmed = (each for each in features[UNKNOWN] if not each.owner.row.get("weapons"))
        warnings += arm_st_warnings(traits)
        warnings += unknown_warnings(filter(aims_at_weapons, unarmed))

        progression = _progression(settings, warnings)
        attributes = Attributes(root, features["attribute_bonus"])
        known = Skills(skills, attributes, features)
        self.wielder = Wielder(
            strength=attributes.strength(),
            attributes=attributes,
            skills=known,
            traits=traits,
            granted=Granted(features, known),
            progression=progression,
            adds_become_dice=flag(settings, "use_modifying_dice_plus_adds"),
        )
        learned = list(learned_attacks(root, skills))
        self.owners = [one.owner for one in gear] + traits + [owner for owner, _ in learned]
        """Each item, trait, and skill or spell that attacks. A key is a place here, from 1."""
        self._learned = {id(owner): each for owner, each in learned}
        self._dr_features = features["dr_bonus"]
        self.outfitted: Character = self._outfitted(root, gear, warnings, faults)
        """The character without natural attacks, natural DR or a body plan."""

    def _outfitted(
        self, root: Row, gear: list[Gear], warnings: list[str], faults: list[str]
    ) -> Character:
        wielder, equipment = self.wielder, self._equipment(root, gear)
        profile, strength = table(root, "profile"), wielder.strength
        traits = [read_trait(one, key) for key, one in enumerate(wielder.traits, len(gear) + 1)]
        skills = [Skill(one.owner.name, one.specialty, one.level) for one in wielder.skills.all]
        return Character(
            name=filled(profile, "name", profile),
            st=strength.st,
            striking_st=strength.striking,
            lifting_st=strength.lifting,
            throwing_st=strength.throwing,
            basic_lift_lb=_rested_lift(strength.lifting, wielder.progression, self._settings),
            size_modifier=wielder.attributes.size_modifier,
            progression=wielder.progression,
            dx=wielder.attributes.score("dx"),
            height_ft=_measure(profile, "height", warnings),
            body_weight_lb=_measure(profile, "weight", warnings),
            arms=count_arms(traits),
            items=equipment,
            traits=tuple(traits),
            skills=tuple(skills),
            torso_covers_vitals=root.get("version") == 1,
            stored_digest=marks.stored_digest(root),
            style=_style(root),
            warnings=(*wielder.attributes.warnings, *warnings),
            faults=tuple(faults),
        )

    @cached_property
    def character(self) -> Character:
        own_dr = self.body.own_dr
        equipped = list(equipped_rows(self._carried))
        arms = {id(self.owners[item.key - 1].row) for item in self.outfitted.items}
        of_plan = [Protection(location, dr) for location, dr in own_dr.items() if dr]
        general, by_type = dr_by_location(of_plan + self.body.from_traits(self._dr_features))
        return replace(
            self.outfitted,
            items=(*self.outfitted.items, *filter(None, self._natural_weapons())),
            gear_names=tuple(row["description"] for row in equipped),
            trinkets=tuple(
                filter(None, (read_trinket(it) for it in equipped if id(it) not in arms))
            ),
            hit_locations=() if self.body.is_human else tuple(own_dr),
            inner_locations=self.body.inner,
            natural_dr={location: dr for location, dr in general.items() if dr},
            natural_dr_by_type=by_type,
        )

    @cached_property
    def rows(self) -> dict[int, Row]:
        """For the key of each item and trait, the very dict within the root that it came from."""
        return {key: owner.row for key, owner in enumerate(self.owners, 1)}

    @cached_property
    def items(self) -> dict[int, Item]:
        return {item.key: item for item in self.character.items}

    @cached_property
    def body(self) -> Body:
        return read_body(self.attacks.root)

    @cached_property
    def traits_dr(self) -> list[Protection]:
        return self.body.on_body(self._dr_features)

    def dr_of(self, key: int) -> tuple[Protection, ...]:
        """What GCS gives an item: its stock DR, and what one of our libraries has made of that."""
        if self.items[key].fault:
            return ()
        owner = self.owners[key - 1]
        ours = list(filter(is_library_modifier, enabled_modifiers(owner.row)))
        return self.body.protection(features_of(replace(owner, modifiers=owner.modifiers + ours)))

    def _natural_weapons(self) -> Iterator[Item | None]:
        context = Context(self.attacks, self.wielder)
        for key, owner in enumerate(self.owners, 1):
            if owner.is_trait and "weapons" in owner.row:
                try:
                    yield read_natural_weapon(owner, key, context, self._learned.get(id(owner)))
                except MalformedError as error:
                    yield replace(unreadable(owner.name, key, error.problem), natural=True)

    def _equipment(self, root: Row, gear: list[Gear]) -> tuple[Item, ...]:
        if not gear:
            return ()
        context = Context(self.attacks, self.wielder, self.body, weight_unit(self._settings))
        items = []
        for key, one in enumerate(gear, 1):
            try:
                items.append(read_equipment(one, key, context))
            except MalformedError as error:
                if without_culprit(root, error):
                    raise  # The fault is that of a trait or skill which the weapon draws on.
                items.append(read_equipment(one._replace(problem=error.problem), key, context))
        return tuple(filter(None, items))


def is_bare(root: Row) -> bool:
    """Whether a sheet has no equipment and no annotation. It must still have a ST."""
    if root.get("equipment") or root.get("other_equipment") or marks.stored(root):
        return False
    Attributes(root, []).strength()
    return True


def learned_attacks(root: Row, skills: list[Owner]) -> Iterator[tuple[Owner, Learned]]:
    for row in (skill.row for skill in skills if "weapons" in skill.row):
        yield as_attacker(row), Learned(skill_beneath(row))
    for row in descendants(tables(root, "spells")):
        if "weapons" in row and not is_container(row):
            yield as_attacker(row), Learned(is_spell=True)


def _style(root: Row) -> Style:
    """The rows themselves tell only where a program has dropped the sheet's hidden data."""
    stats = marks.stored(root).get("stats")
    if type(stats) is dict:
        return next((style for style in Style if stats.get(style) is True), Style.PLAIN)
    has_rows = any(map(marks.is_row_item, descendants(tables(root, "equipment"))))
    return Style.ROWS if has_rows else Style.PLAIN


def _active_features(
    root: Row, owners: list[Owner], containers: list[Owner], gear: list[Gear]
) -> Features:
    found: list[Feature] = []
    for owner in owners:
        if owner.modifiers or "features" in owner.row:
            found += features_of(owner)
    for container in containers:
        if container.modifiers:
            found += [feature for feature in features_of(container) if feature.modifier]
    for spell in descendants(tables(root, "spells")):
        if "features" in spell:
            level = number(table(spell, "calc"), "level")
            found += features_of(Owner(spell, text(spell, "name"), level, []))
    for one in gear:
        if one.equipped:
            found += one.features
    return by_kind(found)


def _progression(settings: Row, warnings: list[str]) -> Progression:
    name = text(settings, "damage_progression").lower()
    if not name:
        chosen = (value for key, value in _OLD_PROGRESSION_FLAGS.items() if flag(settings, key))
        return next(chosen, Progression.BASIC_SET)
    if name not in _PROGRESSIONS:
        warnings.append(f"the damage progression {name[:40]!r} is unknown; using the Basic Set's")
    return _PROGRESSIONS.get(name, Progression.BASIC_SET)


def _rested_lift(lifting_st: int, progression: Progression, settings: Row) -> Fraction:
    # The old flags could combine this lift with another progression's damage.
    if "damage_progression" not in settings and flag(settings, "use_know_your_own_strength"):
        progression = Progression.KNOWING_YOUR_OWN_STRENGTH
    if progression is Progression.KNOWING_YOUR_OWN_STRENGTH and lifting_st > MAX_LOGARITHMIC_ST:
        problem = f"ST {lifting_st} cannot be meant under Knowing Your Own Strength"
        raise GlaiveError(f"{problem}; correct it")
    return _basic_lift(lifting_st, progression)


def _measure(profile: Row, key: str, warnings: list[str]) -> Fraction | None:
    written, parse = text(profile, key), _height if key == "height" else _body_weight
    try:
        value = parse(written) if written.strip() else None
    except GlaiveError as error:
        warnings.append(f"the character's {key} is ignored: {error.problem}")
        return None
    return value if value is not None and value.numerator > 0 else None
