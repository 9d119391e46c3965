"""One item's profile, from its pattern if it has one, its modes and the user's override."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from glaive_gcs.core.catalog import damage_types, names, skills
from glaive_gcs.core.catalog.build import (
    Shape,
    Wielding,
    foreign_rating,
    inferred_build,
    origin_of,
    written_out_rating,
)
from glaive_gcs.core.catalog.figures import fit_to, foreign_word, is_legible
from glaive_gcs.core.catalog.gear import Gear, ItemOverride
from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.catalog.pattern import Pattern, kind_for
from glaive_gcs.core.catalog.profile import (
    NO_MATERIAL,
    Basis,
    Kind,
    Method,
    Profile,
    SizeHints,
    Skip,
    Use,
    best_dr,
    size_bonus_sources,
)
from glaive_gcs.core.catalog.ranking import Identity
from glaive_gcs.core.catalog.typed_bonus import bears_name, typed_bonus, unclaimed_bonus
from glaive_gcs.core.catalog.uses import skill_used, use_of
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.rules.exact import format_number
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.core.rules.weapon import Balance

_Fact = TypeVar("_Fact")
_Uses = tuple[Use | Skip, ...]

_OVERRIDE = "your override"
_SETTLED = "estimated when its library was made"
_FACTS = ("like", "length", "balance", "features", "material", "bow_st", "thickness")
_UNKNOWN = (None, "")
_NEEDS_WEIGHT = (Method.MELEE, Method.FIST_LOAD, Method.THROWN, Method.BOW, Method.CROSSBOW)
_OWN_ADD = (Method.PUNCH, Method.KICK, Method.STRIKER)
_LAUNCHERS = (Method.BOW, Method.CROSSBOW, Method.SLING, Method.SPEAR_THROWER)
_LAUNCHED = {"dart": "Atlatl Dart", "javelin": "Javelin", "spear": "Spear"}


def natural_profile(item: Item, override: ItemOverride) -> Profile:
    uses = tuple(use_of(mode, item, skills.FIST) for mode in item.modes)
    pairs = zip(item.modes, uses, strict=True)
    words = (foreign_word(mode) for mode, use in pairs if isinstance(use, Use))
    warnings = tuple(
        f"its damage type {word[:20]!r} is not one that we know; assumed neither to cut nor impale"
        for word in dict.fromkeys(filter(None, words))
    )
    return Profile(Kind.NATURAL, Basis.INFERRED, uses, override=override, warnings=warnings)


class Profiler:
    """Makes one profile, and gathers the origin of each fact and any warnings on the way."""

    def __init__(
        self,
        item: Item,
        identity: Identity,
        size: SizeHints,
        override: ItemOverride,
        find: Callable[[str], Pattern | None],
    ) -> None:
        self._item, self._identity, self._pattern = item, identity, identity.pattern
        self._size, self._override, self._find = size, override, find
        self._origins: dict[str, str] = {}
        # A doubt is not worth a warning once the override states all that was in doubt.
        settled = override.states("length") and not any(map(foreign_word, item.modes))
        settled = settled or (not item.modes and override.made_for_sm is not None)
        self._warnings = [identity.doubt] if identity.doubt and not settled else []

    def profile(self) -> Profile:
        item, pattern, override = self._item, self._pattern, self._override
        # The stock attack that each mode is, if a skill or damage type has to be read from it.
        fit = None
        if pattern and not is_legible(item):
            fit = fit_to(pattern.name, item, self._size.size_modifier)
        stock = fit.attacks if fit else (None,) * len(item.modes)
        known = damage_types.stock_glossary(item, stock)
        self._item = item = damage_types.with_glossary(item, known)
        attacks = zip(item.modes, stock, strict=True)
        used = [skill_used(mode, item, pattern, attack) for mode, attack in attacks]
        kind = pattern.kind if pattern else _inferred_kind(item, used)
        pairs = list(zip(item.modes, used, strict=True))
        uses = tuple(self._use(mode, skill) for mode, skill in pairs)
        weight = self._weight(kind, uses)
        if weight is None:
            uses = tuple(_weightless(item, use) for use in uses)
        wielding = [pair for pair, use in zip(pairs, uses, strict=True) if isinstance(use, Use)]
        guessed = self._guessed_types(wielding)
        wielding = [(damage_types.with_meaning(mode, guessed), skill) for mode, skill in wielding]
        build = self._build(weight, wielding)
        is_weapon = kind is Kind.WEAPON
        quality = _named_quality(item) if is_weapon else 0
        uses = self._with_typed_bonus(uses, quality)
        basis = Basis.MAPPING if pattern and not self._identity.doubt else Basis.INFERRED
        scale = build.length_scale
        scaled = "" if scale == 1 else f", × {format_number(scale)} for its size"
        length = self._stated_or("length", build.length_ft, build.length_origin + scaled)
        balance = self._stated_or("balance", build.balance, build.balance_origin)
        return Profile(
            kind=kind,
            basis=Basis.OVERRIDE if any(map(override.states, _FACTS)) else basis,
            uses=uses,
            pattern=pattern.name if pattern else None,
            by_numbers=self._identity.by_numbers,
            glossary=known | guessed,
            pattern_weight_lb=pattern.weight_lb if pattern else None,
            pattern_dr=pattern.dr if pattern else None,
            pattern_length_ft=pattern.length_ft if pattern else None,
            human_lb=build.human_lb,
            size=self._size,
            made_at_scale=self._made_at_scale(scale),
            weight_lb=weight,
            length_ft=length,
            length_scale=Fraction(1) if override.length else scale,
            balance=balance or Balance.BALANCED,
            features=build.features if override.features is None else override.features,
            material=self._material(kind),
            rated_st=self._rating() if kind in (Kind.BOW, Kind.CROSSBOW) else None,
            named_quality=quality,
            replaced_bonuses=self._replaced_bonuses(wielding) if is_weapon else frozenset(),
            override=override,
            origins=self._origins,
            warnings=tuple(self._warnings),
        )

    def _guessed_types(self, wielding: Wielding) -> dict[str, DamageType]:
        glossary: dict[str, DamageType] = {}
        for mode, skill in wielding:
            if (word := foreign_word(mode)) and word not in glossary:
                glossary[word] = kind = damage_types.likely_type(mode, self._item, skill)
                self._warnings.append(f"its damage type {word[:20]!r} is assumed to mean {kind}")
        return glossary

    def _weight(self, kind: Kind, uses: _Uses) -> Fraction | None:
        """Armor may really weigh next to nothing; a weapon may not."""
        weight = self._item.weight_lb
        if self._override.weight is not None:
            self._origins["weight"] = _OVERRIDE
            return self._override.weight
        if weight is not None and (weight > 0 or (weight == 0 and kind is Kind.ARMOR)):
            self._origins["weight"] = "the sheet"
            return weight
        keeps_stock = kind is Kind.WEAPON and all(isinstance(use, Skip) for use in uses)
        if self._pattern is None or (uses and keeps_stock):
            return None
        self._origins["weight"] = f"{self._pattern.name} in {self._pattern.file or 'the mappings'}"
        stand_in = f"{format_number(self._pattern.weight_lb)} lb, as for {self._pattern.name}"
        given = self._item.weight_problem or self._item.listed_weight_lb
        lacking = "usable weight" if given else "weight"
        self._warnings.append(f"the sheet gives no {lacking}; using {stand_in}")
        return self._pattern.weight_lb

    def _with_typed_bonus(self, uses: _Uses, quality: int) -> _Uses:
        item, pattern = self._item, self._pattern
        blows = {
            at: use
            for at, use in enumerate(uses)
            if isinstance(use, Use) and use.method not in _OWN_ADD
            if item.modes[at].ranged or pattern is None or pattern.kind is Kind.WEAPON
        }
        modes = [item.modes[at] for at in blows]
        if any(mode.listed_damage and mode.listed_damage.multiplier != 1 for mode in modes):
            self._warnings.append("the multiplier that is typed into its damage is left out")
            return uses
        # `like` gives an item a build, and says nothing of the add that it should have.
        is_known = pattern and not self._identity.by_numbers
        if pattern and is_known and (not self._override.like or bears_name(item, pattern.name)):
            amount, warning = typed_bonus(item, modes, pattern.name, quality)
        else:
            amount, warning = 0, unclaimed_bonus(item) if blows else ""
        self._warnings += [warning] if warning else []
        raised = {at: use._replace(typed_bonus=amount) for at, use in blows.items() if amount}
        return tuple(raised.get(at, use) for at, use in enumerate(uses))

    def _replaced_bonuses(self, wielding: Wielding) -> frozenset[str]:
        """Damage Add replaces stock allowances for the weapon; the unusual ones get a warning."""
        if any(mode.listed_damage and mode.listed_damage.number for mode, _ in wielding):
            self._warnings.append(
                "Damage Add replaces the extra dice in its listed damage; "
                "if they are magic, add them to the roll"
            )
        if sources := size_bonus_sources(self._item):
            self._warnings.append(
                "its damage bonus for size is left out, as its weight covers that"
            )
        return sources

    def _use(self, mode: AttackMode, skill: skills.WeaponSkill) -> Use | Skip:
        use = use_of(mode, self._item, skill)
        if isinstance(use, Skip):
            return use
        if use.method is Method.FIST_LOAD and self._override.hard_fist is False:
            return Use(Method.PUNCH)
        named_first = mode.skills and skills.skill_named(mode.skills[0]) is skill
        if use.method is Method.MELEE and not named_first:
            return use._replace(likely_skill=skills.name_of(skill))
        return self._loaded(use.method, mode) if use.method in _LAUNCHERS else use

    def _loaded(self, method: Method, mode: AttackMode) -> Use:
        own = self._pattern.details if self._pattern else Gear()
        if method is Method.SPEAR_THROWER:
            words = " ".join(words_of(f"{mode.usage} {self._item.name}"))
            named = [it for it in words.replace("spear thrower", "").split() if it in _LAUNCHED]
            # The stock damage is swing-1 for a dart, swing+1 for a javelin, swing+3 for a spear.
            add = mode.listed_mean
            word = named[0] if named else "spear" if add >= 3 else "javelin" if add >= 1 else "dart"
            if (named or own.missile_weight is None) and (missile := self._find(_LAUNCHED[word])):
                return Use(method, missile.weight_lb, missile.length_ft)
        return Use(method, own.missile_weight, own.missile_length)

    def _build(self, weight: Fraction | None, wielding: Wielding) -> Shape:
        if (pattern := self._pattern) and pattern.length_ft:
            scale, origin = self._size.length_scale(weight, pattern.weight_lb), origin_of(pattern)
            build = pattern.length_ft * scale, scale, pattern.balance, pattern.features
            return Shape(*build, origin, origin, pattern.weight_lb)
        if not wielding:
            return Shape()
        return inferred_build(replace(self._item, weight_lb=weight), wielding, self._size)

    def _first(self, fact: str, *sources: tuple[_Fact | None, str]) -> _Fact | None:
        """The first value that is given, whose origin is noted."""
        for value, origin in sources:
            if value:
                self._origins[fact] = origin
                return value
        return None

    def _stated_or(self, key: str, built: _Fact | None, origin: str) -> _Fact | None:
        whose = _OVERRIDE if self._override.states(key) else _SETTLED
        return self._first(key, (getattr(self._override, key), whose), (built, origin))

    def _made_at_scale(self, by_weight: Fraction) -> Fraction:
        given_ft, human_ft = self._override.length, self._pattern and self._pattern.length_ft
        if given_ft and human_ft:
            return given_ft / human_ft if self._size.explain(given_ft / human_ft) else Fraction(1)
        return by_weight

    def _material(self, kind: Kind) -> str | None:
        """A weapon's name outranks its pattern, as in `Silver Spear`. Armor's does not."""
        pattern, words = self._pattern, words_of(self._item.name)
        mapped = (pattern.material, origin_of(pattern)) if pattern else _UNKNOWN
        if kind is Kind.ARMOR:
            named = None if mapped[0] else names.armor_material(words, best_dr(self._item))
        else:
            named = names.weapon_material(words)
        given = self._override.material, _OVERRIDE
        material = self._first("material", given, (named, "its name"), mapped)
        return None if material == NO_MATERIAL else material

    def _rating(self) -> Fraction | None:
        item = self._item
        rating = self._first(
            "rating",
            (self._override.bow_st, _OVERRIDE),
            (max(item.rated_st or 0, 0), "the sheet's rated ST"),
            (names.rating_in(item.name), "its name"),
            (written_out_rating(item), "its fixed dice and range"),
        )
        if not rating and (rating := self._first("rating", (foreign_rating(item), "its name"))):
            self._warnings.append(f"the {rating} in its name is assumed to be its rated ST")
        return Fraction(rating) if rating else None


def _weightless(item: Item, use: Use | Skip) -> Use | Skip:
    if isinstance(use, Skip) or use.method not in _NEEDS_WEIGHT:
        return use
    cause = "its modifiers leave it no weight" if item.listed_weight_lb else "it has no weight"
    return Skip(item.weight_problem or f"{cause}, and no mapping supplies one")


def _inferred_kind(item: Item, used: list[skills.WeaponSkill]) -> Kind:
    """A hand guard does not make a sword armor, and a gauntlet that punches is no weapon."""
    kind = kind_for(used)
    if kind is not Kind.WEAPON or not item.protection:
        return kind
    is_wielded = any(skill is not skills.FIST for skill in used)
    is_worn = any(each.location != "hand" for each in item.protection)
    return Kind.WEAPON if is_wielded and not is_worn else Kind.ARMOR


def _named_quality(item: Item) -> int:
    """The quality in its name, unless a bonus on the item or a modifier may already give it."""
    if not (quality := names.quality_in(item.name)):
        return 0
    sources = {bonus.source for mode in item.modes for bonus in mode.damage_bonuses}
    if item.name in sources or any(map(names.quality_in, sources.intersection(item.modifiers))):
        return 0
    return quality
