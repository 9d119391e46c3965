"""Reading a template or a library, whose gear and traits nobody holds yet."""

from collections.abc import Iterator
from functools import cached_property, reduce

from glaive_gcs.core.campaign.carried import RECORDED
from glaive_gcs.core.model.annotation import CarriedRules, Style
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.item import Item, unreadable
from glaive_gcs.core.rules.progressions import Progression, basic_lift
from glaive_gcs.formats.gcs import marks
from glaive_gcs.formats.gcs.attributes import Attributes
from glaive_gcs.formats.gcs.bonuses import Granted, Wielder
from glaive_gcs.formats.gcs.features import by_kind
from glaive_gcs.formats.gcs.fields import MalformedError, Row, table, tables
from glaive_gcs.formats.gcs.items import Context, find_gear, read_equipment, read_natural_weapon
from glaive_gcs.formats.gcs.rows import descendants, is_container, list_key, name_of, owners_in
from glaive_gcs.formats.gcs.sheet import Sheet, learned_attacks
from glaive_gcs.formats.gcs.skills import Skills, skill_owners
from glaive_gcs.formats.gcs.traits import enabled_traits

_ST = 10


class Unowned(Sheet):
    """An average human stands in for the wielder.

    No row lends that person its features, as nothing says which of the rows a player will take.
    """

    is_unowned = True

    def _read(self, root: Row, faults: list[str]) -> None:
        self.owners = []
        features, attributes = by_kind([]), Attributes({}, [])
        skills = Skills([], attributes, features)
        granted, strength = Granted(features, skills), attributes.strength()
        self.wielder = Wielder(
            strength, attributes, skills, [], granted, Progression.BASIC_SET, False
        )
        context = Context(self.attacks)
        found = (*self._gear(root, context), *self._attackers(root, context, faults))
        items = tuple(filter(None, found))
        has_ours = any(
            item.is_converted or "rules" in marks.stored(self.rows[item.key]) for item in items
        )
        self.outfitted = Character(
            "",
            _ST,
            _ST,
            _ST,
            _ST,
            basic_lift(_ST),
            items=items,
            faults=tuple(faults),
            style=Style.LIVE if has_ours else Style.PLAIN,
            warnings=tuple(faults),
            is_stand_in=True,
        )

    @cached_property
    def character(self) -> Character:
        return self.outfitted

    def _gear(self, root: Row, context: Context) -> Iterator[Item | None]:
        for gear in find_gear(tables(root, list_key(root, "equipment")), carried=False):
            self.owners.append(gear.owner)
            try:
                yield read_equipment(gear, len(self.owners), context)
            except MalformedError as error:
                yield unreadable(gear.owner.name, len(self.owners), error.problem)

    def _attackers(self, root: Row, context: Context, faults: list[str]) -> Iterator[Item | None]:
        """Traits that are switched off count too."""
        for kind in ("traits", "skills", "spells"):
            rows = descendants(tables(root, list_key(root, kind)))
            for row in (row for row in rows if "weapons" in row and not is_container(row)):
                try:
                    if kind == "traits":
                        (owner,), learned = enabled_traits([row | {"disabled": False}], []), None
                        owner.row = row
                    else:
                        alone = {kind: [row]}
                        ((owner, learned),) = learned_attacks(alone, skill_owners(alone))
                    self.owners.append(owner)
                    yield read_natural_weapon(owner, len(self.owners), context, learned)
                except MalformedError as error:
                    faults.append(f"{name_of(row)[:60]!r} is left out, as {error.problem}")


def rules_of_rows(root: Row) -> CarriedRules | None:
    """Each row of a converted template or library carries those that bear on it."""
    stored = (marks.stored(row) for _, row in owners_in(root))
    every = [table(data, "rules") for data in stored if "rules" in data]
    if not every:
        return None
    # Rows from several sources may be at odds. The first row's edition and house rules then hold.
    alike = (each for each in every if all(each.get(it) == every[0].get(it) for it in RECORDED))
    return CarriedRules(reduce(_joined, alike))


def _joined(first: Row, second: Row) -> Row:
    shared = (key for key in first if type(first[key]) is type(second.get(key)) is dict)
    return second | first | {key: _joined(first[key], second[key]) for key in shared}
