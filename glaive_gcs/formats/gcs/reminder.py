"""The line on a live sheet that says when it must be annotated again, and is otherwise silent.

It is the notes of an item under Other Equipment. Foundry shows an item's notes as GCS resolved
them, but would show the code of a script in one of the sheet's own notes.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from glaive_gcs.core.model.annotation import PAGE_MARK, Annotation
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.grant import AS_FORGED
from glaive_gcs.core.rules.progressions import Progression
from glaive_gcs.formats.gcs import marks, notation
from glaive_gcs.formats.gcs.conversion import Conversion
from glaive_gcs.formats.gcs.features import Owner
from glaive_gcs.formats.gcs.fields import Row, json_number, text
from glaive_gcs.formats.gcs.rows import Placed, enabled_modifiers, fill, filled, notes_of, tags
from glaive_gcs.formats.gcs.scripts import FRESH, HAS_LOGARITHMIC_LIFT, OUTDATED, held_or, quoted
from glaive_gcs.formats.gcs.sheet import Sheet

_SILENCE = "\N{WORD JOINER}"
"""If the script gave no text at all, GCS would save no result and Foundry would show the code."""

# A script cannot see whether damage is based on ST, but a shield blocks and a gun recoils.
_SCRIPT = """const known = [{known}],
changes = [{changes}],
isNew = (owner, row) => !/[1-9]/.test(row.block ?? row.recoil) &&
  !known.includes(owner.name + ": " + row.usage),
isArmor = owner => {is_armor},
extrasOf = (owner, armor) => [...owner.activeModifiers]
  .filter(each => armor ? !/{ours}/.test(each.name) : [...each.tags].includes({tag}))
  .map(each => each.name)
  .concat(armor && owner.notes.match(/{fortify}/gi)?.pop() || [])
  .concat(armor && owner.name.match(/{fortify}|[+][0-9]/i) || []).join(),
isAltered = (start, extras) => !known.includes(start + extras) &&
  (extras || known.some(each => each.startsWith(start))),
needsUs = owner =>
  owner.equipped && isAltered(owner.name + {having}, extrasOf(owner, isArmor(owner))) ||
  {worn}[...owner.weapons ?? []].some(row => !row.hidden &&
  (row.usageNotes.includes({outdated}) || !row.usageNotes.includes({fresh}) && isNew(owner, row))),
gear = [...entity.findEquipment("", "")].filter(item => item.equipped),
owners = [...gear, ...entity.findTraits("", ""), ...entity.findSkills("", "", "")].filter(needsUs),
names = owners.map(owner => owner.name.replace(/[\\x5b-\\x60*<>|~]/g, " ")),
causes = [...new Set([...changes, ...names])].filter(Boolean);
causes.length ? "**Annotate this sheet again, for: " + causes.join("; ") + ".**" : {silence}"""
_HANDWEAR = "gauntlet|glove|mitt"
_NEW_GAUNTLETS = "owner.equipped && /{}/i.test(owner.name) && !known.includes(owner.name) ||\n  "
# A script cannot see DR, so it knows armor by a word in its name or its tags.
_ARMOR = (
    "armou?r|headgear|footwear|mail|plate|helm|coif|boots|sollerets|gloves|gauntlets|sleeves|"
    "leggings|greaves|bracers|corselet|cuirass|hauberk|brigandine|gambeson|jerkin"
)
_IS_ARMOR = f"owner.equipped && /{_ARMOR}/i.test([owner.name, owner.tags])"
_OUR_MODIFIER = f"^GLAIVE|^{AS_FORGED}$"
_FORTIFY = "fortify[ +(:]*[0-9]"
_HAVING = ", modified by: "
_NEW_ARMOR = """isArmor(owner) && !known.includes(owner.name) &&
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
        extras: list[tuple[str, str]] = []
        for path, owner in (each for each in owners if each[0][0] != "spells"):
            is_gear = "equipment" in str(path[0])
            for name, is_suspect in _unmarked(owner, conversions.get(id(owner)), is_gear=is_gear):
                names[name] = is_suspect or names.get(name, False)
            if not is_gear:
                continue
            name = fill(str(owner.get("description") or ""), owner)
            is_armor = annotation.converts_armor and _looks_like_armor(name, owner)
            extras.append((name + _HAVING, ",".join(_extras(name, owner, is_armor=is_armor))))
            is_handwear = has_punch and re.search(_HANDWEAR, name.lower())
            if is_handwear or (is_armor and id(owner) not in lined):
                names[name] = True
        # A plain item is listed only beside a namesake that has extras.
        modified = {start for start, said in extras if said}
        names |= {start + said: True for start, said in extras if start in modified}
        self._plain = {start for start, _ in extras} - modified
        changes = list(_changes(sheet.character, annotation.rests_on_st))
        if annotation.watched_traits:
            changes.append(_changed_traits(sheet.wielder.traits, annotation.watched_traits))
        script = _SCRIPT.format(
            known=", ".join(map(quoted, sorted(names))),
            changes=",\n  ".join(changes),
            worn=_NEW_GAUNTLETS.format(_HANDWEAR) * has_punch
            + _NEW_ARMOR * annotation.converts_armor,
            is_armor=_IS_ARMOR if annotation.converts_armor else "false",
            ours=_OUR_MODIFIER,
            fortify=_FORTIFY,
            having=quoted(_HAVING),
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
        had_extras = (
            quoted(start)[:-1] in present for start in self._plain if quoted(start) not in present
        )
        return any(had_extras) or not all(quoted(name) in present for name in self.suspects)


def _looks_like_armor(name: str, item: Row) -> bool:
    return bool(re.search(_ARMOR, f"{name} {item.get('tags') or item.get('categories')}".lower()))


def _extras(name: str, item: Row, *, is_armor: bool) -> list[str]:
    """As the script's `extrasOf`: what a house rule may read more into than GCS does."""
    modifiers = [(fill(text(it, "name"), item), it) for it in enabled_modifiers(item)]
    if not is_armor:
        return [label for label, each in modifiers if marks.TAG in tags(each)]
    # A script is given the modifiers and the item's own notes as one text.
    labelled = (*modifiers, ("", item))
    notes = " ".join(f"{label} {fill(notes_of(each), item)}" for label, each in labelled)
    return [
        *(label for label, _ in modifiers if not re.search(_OUR_MODIFIER, label)),
        *re.findall(_FORTIFY, notes, re.IGNORECASE)[-1:],
        *re.findall(f"{_FORTIFY}|[+][0-9]", name, re.IGNORECASE)[:1],
    ]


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
