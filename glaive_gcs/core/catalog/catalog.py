"""The mappings, ours and a campaign's, and the profile that they give an item."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property, lru_cache

from glaive_gcs.core.catalog.gear import ItemOverride
from glaive_gcs.core.catalog.names import words_of
from glaive_gcs.core.catalog.pattern import Pattern, built_in_patterns
from glaive_gcs.core.catalog.profile import Basis, Kind, Profile, SizeHints, size_hints
from glaive_gcs.core.catalog.profiler import Profiler, natural_profile
from glaive_gcs.core.catalog.ranking import Identity, NameIndex, identify_armor, identify_weapon
from glaive_gcs.core.catalog.typed_bonus import PLUS
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.item import Item
from glaive_gcs.core.text.toml import TomlFile

_NO_OVERRIDE = ItemOverride()


class Catalog:
    """The built-in weapons are read from disk when first needed, and so is the armor."""

    def __init__(self, extra: Sequence[Pattern] = ()) -> None:
        """A pattern in `extra` replaces any earlier one of its name, and takes over its aliases."""
        self._extra = tuple(extra)

    @classmethod
    def load(cls, extra_files: Iterable[TomlFile] = ()) -> "Catalog":
        """The built-in mappings, then each file's; a later entry wins."""
        catalog = _BUILT_IN
        for file in extra_files:
            # It imports pydantic, which takes 60 ms and which most runs never need.
            from glaive_gcs.core.catalog.user_files import read_patterns

            catalog = cls([*catalog._extra, *read_patterns(file, catalog.pattern)])
        return catalog

    def needed_for(self, profiled: Iterable[tuple[Item, int, ItemOverride]]) -> list[Pattern]:
        """The campaign's own patterns without which these items would be profiled otherwise."""
        needed: list[Pattern] = []
        for item, size_modifier, override in profiled if self._extra else ():
            due = self.profile(item, size_modifier, override)
            own = [each for each in self.patterns if each.file and each not in needed]
            # One may also be needed for hiding a pattern of ours, or for a dart that it describes.
            tried = [each for each in own if each.name == due.pattern]
            for more in ([], *([each] for each in own), own):
                trial = _with(tuple(dict.fromkeys((*needed, *tried, *more))))
                if trial.profile(item, size_modifier, override) == due:
                    needed = list(trial._extra)
                    break
        return needed

    @property
    def patterns(self) -> tuple[Pattern, ...]:
        """Weapons and shields, then armor."""
        return self._weapons.patterns + self._armor.patterns

    def find(self, name: str) -> Pattern | None:
        """The pattern with this name or alias, whatever the case, accents and word order."""
        return self._weapons.find(name) or self._armor.find(name)

    def pattern(self, name: str) -> Pattern:
        """As `find`, but an unknown name is an error that suggests known ones."""
        if pattern := self.find(name):
            return pattern
        name = name[:60]
        labels = (label for each in self.patterns for label in (*each.aliases, each.name))
        known = {label.casefold(): label for label in labels}
        close = [known[label] for label in get_close_matches(name.casefold(), known)]
        close = close or [match.pattern.name for match in self._weapons.matches(name)][:3]
        advice = "use a name from the Basic Set, such as 'Broadsword' or 'Mail Shirt'"
        if close:
            advice = f"did you mean {' or '.join(map(repr, close))}?"
        raise GlaiveError(f"no mapping is called {name!r}; {advice}")

    def profile(
        self, item: Item, size_modifier: int = 0, override: ItemOverride = _NO_OVERRIDE
    ) -> Profile:
        """What `item` physically is, in the hands of a wielder of this size."""
        if item.natural:
            return natural_profile(item, override)
        if item.is_jewelry:  # Its name might be taken for armor's, as in ring mail.
            return Profile(
                Kind.JEWELRY, Basis.OVERRIDE, (), weight_lb=item.weight_lb, override=override
            )
        made_for = size_modifier if override.made_for_sm is None else override.made_for_sm
        size = size_hints(item, made_for)
        found = self._identify(item, size, override.like)
        return Profiler(item, found, size, override, self.find).profile()

    def _identify(self, item: Item, size: SizeHints, like: str | None) -> Identity:
        if like:
            return Identity(self.pattern(like))
        if "+" in item.name:  # A Round Mace +1 has a whole name, whatever its numbers now fit.
            item = replace(item, name=PLUS.sub("", item.name))
        if not (item.modes or item.protection):
            named = identify_weapon(self._weapons, item, size).pattern
            return Identity(named or self._armor.find(item.name))
        # Weapons go first, as a sword may guard the hand, and a shield or cloak anything.
        weapon = identify_weapon(self._weapons, item, size) if item.modes else Identity()
        if weapon.pattern or not item.protection:
            return weapon
        return identify_armor(self._armor, item, size)

    @cached_property
    def _weapons(self) -> NameIndex:
        return self._index(armor=False)

    @cached_property
    def _armor(self) -> NameIndex:
        return self._index(armor=True)

    def _index(self, *, armor: bool) -> NameIndex:
        patterns = {words_of(each.name): each for each in built_in_patterns(armor=armor)}
        for pattern in self._extra:
            name = words_of(pattern.name)
            if bool(pattern.locations) != armor:
                patterns.pop(name, None)
            else:
                inherited = patterns[name].aliases if name in patterns else ()
                aliases = tuple(dict.fromkeys(pattern.aliases + inherited))
                patterns[name] = pattern._replace(aliases=aliases)
        return NameIndex(patterns.values())


_BUILT_IN = Catalog()


@lru_cache(maxsize=64)
def _with(patterns: tuple[Pattern, ...]) -> Catalog:
    return Catalog(patterns) if patterns else _BUILT_IN
