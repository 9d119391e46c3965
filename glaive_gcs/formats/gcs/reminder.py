"""The line on a live sheet that says when it must be annotated again, and is otherwise silent.

It is the notes of an item under Other Equipment. Foundry shows an item's notes as GCS resolved
them, but would show the code of a script in one of the sheet's own notes.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from glaive_gcs.core.model.annotation import PAGE_MARK, Annotation
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.rules.progressions import Progression
from glaive_gcs.formats.gcs import marks, notation
from glaive_gcs.formats.gcs.conversion import Conversion
from glaive_gcs.formats.gcs.features import Owner
from glaive_gcs.formats.gcs.fields import Row, json_number
from glaive_gcs.formats.gcs.rows import Placed, enabled_modifiers, fill, filled, tags
from glaive_gcs.formats.gcs.scripts import FRESH, HAS_LOGARITHMIC_LIFT, OUTDATED, held_or, quoted
from glaive_gcs.formats.gcs.sheet import Sheet

_SILENCE = "\N{WORD JOINER}"
"""If the script gave no text at all, GCS would save no result and Foundry would show the code."""

# A script cannot see whether damage is based on ST, but a shield blocks and a gun recoils.
_SCRIPT = """const known = [{known}],
changes = [{changes}],
isNew = (owner, row) => !/[1-9]/.test(row.block ?? row.recoil) &&
  !known.includes(owner.name + ": " + row.usage),
isNewModifier = (owner, modifier) => [...modifier.tags].includes({tag}) &&
  !known.includes(owner.name + ": " + modifier.name),
needsUs = owner => [...owner.activeModifiers ?? []].some(each => isNewModifier(owner, each)) ||
  {worn}[...owner.weapons ?? []].some(row => !row.hidden &&
  (row.usageNotes.includes({outdated}) || !row.usageNotes.includes({fresh}) && isNew(owner, row))),
gear = [...entity.findEquipment("", "")].filter(item => item.equipped),
owners = [...gear, ...entity.findTraits("", ""), ...entity.findSkills("", "", "")].filter(needsUs),
names = owners.map(owner => owner.name.replace(/[\\x5b-\\x60*<>|~]/g, " ")),
causes = [...new Set([...changes, ...names])].filter(Boolean);
causes.length ? "**Annotate this sheet again, for: " + causes.join("; ") + ".**" : {silence}"""
_HANDWEAR = "gauntlet|glove|mitt"
_NEW_GAUNTLETS = "owner.equipped && /{}/i.test(owner.name) && !known.includes(owner.name) ||\n  "
_ARMOR_TAGS = "armou?r|headgear|gloves|footwear"
_NEW_ARMOR = f"""owner.equipped && /{_ARMOR_TAGS}/i.test(owner.tags) &&
  !known.includes(owner.name) &&
  ![...owner.activeModifiers].some(each => /^GLAIVE/.test(each.name)) ||
  """
_TRAITS = """[...entity.findTraits("", "")].filter(it => !it.container && /{}/i.test(it.name))
  .map(it => [it.name, ...[...it.activeModifiers].map(each => each.name), it.level || 0]
  .filter(word => !/^GLAIVE/.test(word)).join().replace(/[^!-~]/g, "")).sort().join() != {} &&
  "its advantages\""""
_KNOWN = re.compile(r"const known = \[.*")


class Reminder:
    def __init__(
        self,
        sheet: Sheet,
        owners: Iterable[Placed],
        conversions: Mapping[int, Conversion],
        lined: Collection[int],
        annotation: Annotation,
    ) -> None:
        """`conversions`, and the items that get a stat line, go by the `id` of their row."""
        rows = (row for weapon in annotation.converted for row in weapon.rows)
        has_punch = any(row.live and row.live.hardened != row.live.combat for row in rows)
        names: dict[str, bool] = {}
        for path, owner in (each for each in owners if each[0][0] != "spells"):
            is_gear = "equipment" in str(path[0])
            for name, is_suspect in _unmarked(owner, conversions.get(id(owner)), is_gear=is_gear):
                names[name] = is_suspect or names.get(name, False)
            names |= dict.fromkeys(_tagged_modifiers(owner), True)
            if has_punch and re.search(_HANDWEAR, str(owner.get("description")).lower()):
                names[fill(str(owner["description"]), owner)] = True
            if annotation.converts_armor and id(owner) not in lined and _is_tagged_as_armor(owner):
                names[fill(str(owner.get("description")), owner)] = True
        changes = list(_changes(sheet.character, annotation.rests_on_st))
        if annotation.watched_traits:
            changes.append(_changed_traits(sheet.wielder.traits, annotation.watched_traits))
        script = _SCRIPT.format(
            known=", ".join(map(quoted, sorted(names))),
            changes=",\n  ".join(changes),
            worn=_NEW_GAUNTLETS.format(_HANDWEAR) * has_punch
            + _NEW_ARMOR * annotation.converts_armor,
            tag=quoted(marks.TAG),
            outdated=quoted(OUTDATED),
            fresh=quoted(FRESH),
            silence=quoted(_SILENCE),
        )
        heading = "// GLAIVE reminder, from glaive-gcs. It says nothing while all is well."
        self.script = f"<script>{heading}\n{held_or(script, _SILENCE)}</script>"
        self.suspects = [name for name, is_suspect in names.items() if is_suspect]
        """What it would name, had it not been told that GLAIVE leaves them as they are."""

    def item(self, identity: Row) -> Row:
        row = identity | {"description": marks.REMINDER, "reference": PAGE_MARK}
        calc = {"extended_value": 0, "extended_weight": "0 lb", "resolved_notes": _SILENCE}
        return row | {"local_notes": self.script, "quantity": 1, "calc": calc}

    def speaks_in(self, present: str) -> bool:
        """Whether the `present` script finds cause to speak that this one would not."""
        if _KNOWN.sub("", present) != _KNOWN.sub("", self.script):
            return True
        return not all(quoted(name) in present for name in self.suspects)


def _is_tagged_as_armor(item: Row) -> bool:
    return bool(re.search(_ARMOR_TAGS, str(item.get("tags") or item.get("categories")).lower()))


def _unmarked(
    owner: Row, conversion: Conversion | None, *, is_gear: bool
) -> Iterator[tuple[str, bool]]:
    """The name of each row with no script in its notes, and whether it could pass for stock."""
    rows = owner.get("weapons")
    if type(rows) is not list or marks.is_row_item(owner):
        return
    for place, row in enumerate(rows):
        converted = conversion.attacks.get(place) if conversion else None
        if type(row) is not dict or (converted and converted.notes_script) or row.get("hide"):
            continue
        name = fill(str(owner.get("description" if is_gear else "name") or ""), owner)
        usage = converted.change.values.get("usage") if converted else None
        name += f": {usage or fill(str(row.get('usage') or ''), owner)}"
        blocks = notation.defense(str(row.get("block")))
        yield name, not (blocks or re.search("[1-9]", str(row.get("recoil"))))


def _changed_traits(traits: Iterable[Owner], pattern: str) -> str:
    """The test for a change to the traits that house rules read: in name, modifiers or level."""
    present = []
    for trait in (each for each in traits if re.search(pattern, each.name, re.IGNORECASE)):
        words = (trait.name, *(filled(each, "name", trait.row) for each in trait.modifiers))
        said = ",".join(word for word in words if not word.startswith("GLAIVE"))
        present.append(re.sub("[^!-~]", "", f"{said},{json_number(trait.level)}"))
    return _TRAITS.format(pattern, quoted(",".join(sorted(present))))


def _tagged_modifiers(owner: Row) -> Iterator[str]:
    """Those from our library, which a house rule may give more than their features do."""
    for modifier in enabled_modifiers(owner):
        if marks.TAG in tags(modifier):
            yield f"{filled(owner, 'description', owner)}: {filled(modifier, 'name', owner)}"


def _changes(character: Character, rests_on_st: bool) -> Iterator[str]:
    """The tests for what the rows take as given."""
    yield f'entity.sizeModifier != {character.size_modifier} && "its size"'
    is_steep = character.progression is Progression.KNOWING_YOUR_OWN_STRENGTH
    sides = 3 if character.progression is Progression.PHOENIX_FLAME_D3 else 6
    lift = f"({HAS_LOGARITHMIC_LIFT}) != {str(is_steep).lower()}"
    yield f'({lift} || dice.sides(entity.thrustFor(10)) != {sides}) && "its damage progression"'
    if rests_on_st:
        striking = f"entity.strikingStrength != {character.striking_st}"
        yield f'({striking} || entity.liftingStrength != {character.lifting_st}) && "its ST"'
