"""An XML sheet or library as the first JSON generation, which was a transcription of it."""

import re
from xml.etree.ElementTree import Element

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.formats.blocks import without_blocks
from glaive_gcs.formats.gcs.fields import Row
from glaive_gcs.formats.gcs.marks import NAMESPACE
from glaive_gcs.formats.gcs_xml import additions
from glaive_gcs.formats.xml.parse import XmlFile
from glaive_gcs.formats.xml.tree import child, children, one_line, tagged, text

MAX_TEXT = 200

_NUMBER = r"[0-9]{1,5}(?![0-9.])"
_TERM = re.compile(
    rf" ?(?P<sign>[+-]?) ?(?:(?P<basis>thrust|thr|th|swing|sw)(?![a-z])"
    rf"|(?P<count>{_NUMBER})(?P<dice>d(?P<sides>[1-9][0-9]?)?(?![a-wyz0-9]))?)",
    re.IGNORECASE,
)
_TAIL = re.compile(
    rf"(?: ?: ?(?P<per_die>[+-]{_NUMBER}))?(?: ?[x×*] ?(?P<times>[1-9][0-9]{{0,4}})(?![0-9.]))?"
    r"(?: ?\((?P<divisor>[0-9]{0,5}\.?[0-9]{1,4}|∞)\))?(?P<type>.*)"
)
_SHORT_TYPE = re.compile(r"(?:cr|cut|imp|pi|burn)\b")
_COMMA_BEFORE_TYPE = re.compile(rf"^(\S+), ?(?={_SHORT_TYPE.pattern})")
_MORE_ARITHMETIC = re.compile(r" ?(?:[-+:×*] ?\w|x? ?[0-9])")
_BETWEEN_ATTACKS = re.compile(r" / | or |/(?=thr|sw)")
_ADD_LAST = re.compile(rf"(thr|sw) ([a-z]+) ?([+-] ?{_NUMBER})", re.IGNORECASE)


def read_damage_text(written: str) -> list[Row]:
    """A `damage` object for each attack in the text. What is not dice is left whole in `base`."""
    text = " ".join(written.replace("−", "-").replace("–", "-").split())
    if len(text) <= MAX_TEXT:
        attacks = [_damage(part.strip()) for part in _BETWEEN_ATTACKS.split(text)]
        if all(attacks):
            return list(filter(None, attacks))
        if whole := _damage(text):
            return [whole]
    return [{"base": text}]


def _damage(text: str) -> Row | None:
    text = _COMMA_BEFORE_TYPE.sub(r"\1 ", text)
    if typed_last := _ADD_LAST.fullmatch(text):
        text = typed_last.expand(r"\1\3 \2")
    terms: list[re.Match[str]] = []
    position = 0
    while (term := _TERM.match(text, position)) and (term["sign"] or not terms):
        terms.append(term)
        position = term.end()
    tail = _TAIL.match(text, position)
    assert tail
    bases = [term for term in terms if term["basis"]]
    sides = {int(term["sides"] or 6) for term in terms if term["dice"]} or {6}
    if not terms or len(bases) > 1 or len(sides) > 1 or not _ends_in_a_type(tail):
        return None
    if bases and (bases[0]["sign"] == "-" or sides != {6}):
        return None
    times = int(tail["times"] or 1)
    dice = Dice(_sum(terms, dice=True), _sum(terms, dice=False), min(sides), times)
    damage: Row = {"type": tail["type"].strip(), "base": str(dice)}
    if bases:
        damage["st"] = "sw" if bases[0]["basis"].lower().startswith("sw") else "thr"
    if tail["per_die"]:
        damage["modifier_per_die"] = int(tail["per_die"])
    if tail["divisor"] and tail["divisor"] != "∞":
        damage["armor_divisor"] = tail["divisor"]
    return damage


def _ends_in_a_type(tail: re.Match[str]) -> bool:
    """Not `+R` or the `mm` of `40mm`, which would mean that we misread the dice."""
    rest = tail["type"]
    set_apart = rest[:1] in ("", " ", "[") or tail["divisor"] or _SHORT_TYPE.match(rest)
    return bool(set_apart) and not _MORE_ARITHMETIC.match(rest)


def _sum(terms: list[re.Match[str]], *, dice: bool) -> int:
    counted = (term for term in terms if term["count"] and bool(term["dice"]) == dice)
    return sum(int(term["sign"] + term["count"]) for term in counted)


LAST_VERSION = 5

_FEATURES = ("attribute_bonus", "dr_bonus", "skill_bonus", "skill_point_bonus", "weapon_bonus")
_WEAPONS = ("melee_weapon", "ranged_weapon")
_MODIFIERS = ("modifier", "modifier_container", "eqp_modifier", "eqp_modifier_container")
_ROWS = {
    "advantages": ("advantage_list", ("advantage", "advantage_container")),
    "skills": ("skill_list", ("skill", "skill_container", "technique")),
    "spells": ("spell_list", ("spell", "spell_container", "ritual_magic_spell")),
    "equipment": ("equipment_list", additions.EQUIPMENT),
    "other_equipment": ("other_equipment_list", additions.EQUIPMENT),
}
_RENAMED = {"will": "will_adj", "perception": "per_adj"}
_OLD_UNITS = {"lbs": "lb", "ft in": "in", "ft_in": "in"}
_IDS = ("attribute", "location", "selection_type")
# Early files kept these attacks as three switches: usage, damage, reach, parry, skill modifier.
_BUILT_IN_ATTACKS = {
    "include_punch": ("Punch", "-1", "C", "0", 0),
    "include_kick": ("Kick", "0", "C,1", "No", -2),
    "include_kick_with_boots": ("Kick w/Boots", "1", "C,1", "No", -2),
}


def equipment_library(file: XmlFile) -> Row:
    """An `equipment_list` file, with its items under `rows`."""
    rows = Converter(file).rows(file.root, additions.EQUIPMENT)
    return {"type": "equipment_list", "version": 1, "rows": rows}


class Converter:
    """Numbers stay text, as in the Java releases' JSON; the JSON reader checks them."""

    def __init__(self, file: XmlFile) -> None:
        self._file = file
        self._elements: dict[int, tuple[Row, Element]] = {}

    def element_of(self, row: Row | None) -> Element:
        """Where a row came from; the root for one that we made up."""
        return self._elements.get(id(row), (row, self._file.root))[1]

    def sheet(self) -> Row:
        root = self._file.root
        if additions.file_version(root) > LAST_VERSION:
            raise GlaiveError("no release of GCS wrote this version of its XML; check the file")
        if not text(root, "ST"):
            raise GlaiveError("this sheet has no ST; open it in GCS and save it again")
        sheet: Row = self._leaves(root) | {"type": "character", "version": 1}
        profile = child(root, "profile")
        sheet["profile"] = self._leaves(root if profile is None else profile)
        sheet["settings"] = {e.tag: _setting(e) for e in children(root, "settings/*")}
        for key, (name, kinds) in _ROWS.items():
            sheet[key] = [row for each in children(root, name) for row in self.rows(each, kinds)]
        sheet["advantages"] += _natural_attacks(root)
        return sheet | _with_digest(additions.summary_digest(root))

    def rows(self, parent: Element, kinds: tuple[str, ...]) -> list[Row]:
        return [self._row(element, kinds) for element in tagged(parent, *kinds)]

    def _row(self, element: Element, kinds: tuple[str, ...]) -> Row:
        if (ancient := child(element, "weapon")) is not None:
            raise GlaiveError(
                "this weapon is in the form of GCS 2; open the file in GCS 4 and save it",
                line=self._file.line_of(ancient),
            )
        row = self._leaves(element) | _switches(element)
        row |= {"type": element.tag, "version": 1}
        lists = {
            "children": self.rows(element, kinds),
            "modifiers": [] if kinds is _MODIFIERS else self._modifiers(element),
            "features": [self._feature(each) for each in tagged(element, *_FEATURES)],
            "weapons": [w for each in tagged(element, *_WEAPONS) for w in self._weapons(each)],
            "categories": [one_line(e.text or "") for e in children(element, "categories/*")],
        }
        row |= {key: found for key, found in lists.items() if found}
        for part in tagged(element, "default", "defaulted_from"):
            if part.tag == "defaulted_from" or element.tag == "technique":
                row[part.tag] = self._leaves(part)
        for notes in children(element, "notes"):
            row["notes"] = without_blocks(notes.text or "").strip()
        digest = additions.item_digest(element) if element.tag in additions.EQUIPMENT else None
        row |= _with_digest(digest)
        return self._linked(row, element)

    def _modifiers(self, owner: Element) -> list[Row]:
        found = tagged(owner, *_MODIFIERS)
        return [self._row(e, _MODIFIERS) for e in found if not additions.is_stat_line(e)]

    def _feature(self, element: Element) -> Row:
        feature = self._leaves(element) | {"type": element.tag}
        for part in element:
            if "compare" in part.attrib:
                compare, qualifier = _id(part.get("compare")), feature.get(part.tag)
                feature[part.tag] = self._linked({"compare": compare, "qualifier": qualifier}, part)
            elif part.tag in _IDS:
                feature[part.tag] = _id(part.text)
            if "limitation" in part.attrib:
                feature["limitation"] = _id(part.get("limitation"))
            if _is_set(part.get("per_level")):
                feature["per_level"] = True
        return self._linked(feature, element)

    def _weapons(self, element: Element) -> list[Row]:
        weapon = self._leaves(element) | {"type": element.tag}
        weapon["defaults"] = [self._leaves(each) for each in children(element, "default")]
        written = child(element, "damage")
        if text(element, "damage"):
            damages = read_damage_text(text(element, "damage"))
        else:
            damages = [{} if written is None else {str(k): v for k, v in written.items()}]
        damages = [self._linked(damage, element) for damage in damages]
        return [self._linked(weapon | {"damage": damage}, element) for damage in damages]

    def _leaves(self, element: Element) -> Row:
        leaves: Row = {}
        for leaf in element:
            if not len(leaf) and leaf.tag != "portrait" and (value := one_line(leaf.text or "")):
                key, unit = _RENAMED.get(leaf.tag, leaf.tag), leaf.get("units", "")
                leaves[key] = f"{value} {_OLD_UNITS.get(unit, unit)}".strip()
                if "weight_type" in leaf.attrib:
                    leaves["weight_type"] = _id(leaf.get("weight_type"))
                if _is_set(leaf.get("half_level")):
                    leaves[leaf.tag] += ".5"
        return self._linked(leaves, element)

    def _linked(self, row: Row, element: Element) -> Row:
        # Holding the row keeps its id from being used again.
        self._elements[id(row)] = row, element
        return row


def _id(written: str | None) -> str:
    return "_".join((written or "").lower().split())


def _is_set(written: str | None) -> bool:
    return _id(written) in ("yes", "true", "on", "1")


def _setting(element: Element) -> bool | str:
    is_switch = element.tag.startswith(("use_", "base_"))
    return _is_set(element.text) if is_switch else _id(element.text)


def _switches(element: Element) -> Row:
    switches: Row = {
        "disabled": _is_set(element.get("disabled")) or not _is_set(element.get("enabled", "yes")),
        "equipped": _is_set(element.get("equipped")) or _id(element.get("state")) == "equipped",
    }
    return switches | ({"limit": element.get("limit")} if "limit" in element.attrib else {})


def _with_digest(digest: str | None) -> Row:
    return {} if digest is None else {"third_party": {NAMESPACE: {"digest": digest}}}


def _natural_attacks(root: Element) -> list[Row]:
    weapons = []
    for switch, (usage, add, reach, parry, modifier) in _BUILT_IN_ATTACKS.items():
        if _is_set(text(root, switch)):
            skills = ["Boxing"] * (usage == "Punch") + ["Brawling", "Karate"]
            defaults = [{"type": "DX"}, *({"type": "Skill", "name": name} for name in skills)]
            weapon: Row = {"type": "melee_weapon", "usage": usage, "reach": reach, "parry": parry}
            weapon["damage"] = {"type": "cr", "st": "thr", "base": add}
            weapon["defaults"] = [default | {"modifier": str(modifier)} for default in defaults]
            weapons.append(weapon)
    return [{"type": "advantage", "name": "Natural Attacks", "weapons": weapons}] if weapons else []
