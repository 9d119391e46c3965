"""Everything that a smith sells, by each route onto a sheet, against the article's own figures.

A case lists what must differ from the ordinary item. Nothing else may.
"""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

import pytest

import glaive_gcs
from glaive_gcs.house.smithing.materials import GRADES, MATERIALS
from glaive_gcs.house.smithing.purchases import PURCHASES
from tests.cli.running import run, save
from tests.formats.gcs.builders import dr_bonus, item, melee, ranged, sheet, skill
from tests.house.modifiers import flattened, picked
from tests.outside import needs_gcs, resave_with_gcs


class Case(NamedTuple):
    like: str
    bought: str
    """What `--enhance` takes, or a quality or a metal."""
    modifier: str
    price: float
    """As a multiple of the ordinary item's, or for an enhancement of the very fine one's."""
    changes: Mapping = {}
    words: str = ""


BLADE, AXE, BOW, MAIL, SHIELD = (
    "Thrusting Broadsword",
    "Axe",
    "Longbow",
    "Mail Shirt",
    "Medium Shield",
)
MACE = "Mace"
QUALITIES = [
    Case(BLADE, "fine", "Fine Quality (sword)", 4, {"swing": 1, "thrust": 1}),
    Case(MACE, "fine", "Fine Quality (crushing or impaling)", 3, {"swing": 1}),
    Case(AXE, "fine", "Fine Quality (other melee)", 10, {"swing": 1}),
    Case(BLADE, "very-fine", "Very Fine Quality (melee)", 20, {"swing": 2, "thrust": 2}),
    Case(BOW, "fine", "Fine Quality (ranged)", 4, {"range": 20}),
    Case(BOW, "very-fine", "Very Fine Quality (ranged)", 20, {"range": 20, "shot": 2}),
    Case(MAIL, "fine", "Fine Armor", 5, {"dr": 1, "weight": -25}),
    Case(MAIL, "very-fine", "Very Fine Armor", 20, {"dr": 2, "weight": -25}),
    Case(MAIL, "very-fine-light", "Very Fine Armor (light)", 20, {"dr": 1, "weight": -50}),
    Case(SHIELD, "fine", "Fine Quality (shield)", 4, words=r"DR 8, HP 50|\+1 DR, \+10 HP"),
    Case(
        SHIELD, "very-fine", "Very Fine Quality (shield)", 20, words=r"DR 9, HP 60|\+2 DR, \+20 HP"
    ),
]
METALS = [
    Case(MAIL, name, name.title(), 1, {"weight": percent})
    for name, percent in [
        *[("copper", 50), ("brass", -10), ("bronze", 0)],
        *[("lead", 75), ("steel", 0), ("adamantium", -20)],
    ]
]
ENHANCEMENTS = [
    Case(BLADE, "cutting-damage=2", "Extra Cutting Damage +2", 2, {"swing": 2}),
    Case(BLADE, "cutting-damage=-1", "Extra Cutting Damage -1", 0.5, {"swing": -1}),
    Case(BLADE, "impaling-damage=1", "Extra Impaling Damage +1", 1.5, {"thrust": 1}),
    Case(BLADE, "impaling-damage=-1", "Extra Impaling Damage -1", 0.5, {"thrust": -1}),
    Case(MACE, "crushing-damage=3", "Extra Crushing Damage +3", 1.75, {"swing": 3}),
    Case(MACE, "crushing-damage=-3", "Extra Crushing Damage -3", 0.25, {"swing": -3}),
    Case(BLADE, "reach=1", "Extra Reach +1", 1.5, {"reach": 1}),
    Case(BLADE, "parry=1", "Better Parry +1 (from 0 to +1)", 1.5, {"parry": 1}),
    Case(BLADE, "parry=-1", "Better Parry -1 (from 0 to 0U)", 0.5, {"unbalanced": 1}),
    Case(AXE, "parry=1", "Better Parry +1 (from 0U to 0)", 1.5, {"unbalanced": -1}),
    Case(AXE, "parry=2", "Better Parry +2 (from 0U to +1)", 2, {"unbalanced": -1, "parry": 1}),
    Case(AXE, "parry=-1", "Better Parry -1 (from 0U to -1)", 0.5, {"unbalanced": -1, "parry": -1}),
    Case(BOW, "less-weight=2", "Less Weight +2", 1.5, {"weight": -30}),
    Case(BOW, "less-weight=-1", "Less Weight -1", 0.75, {"weight": 15}),
    Case(BLADE, "lower-st=2", "Lower Minimum ST +2", 1.5, {"st": -2}),
    Case(BOW, "damage=1", "Extra Missile Damage +1", 1.5, {"shot": 1}),
    Case(BOW, "damage=-1", "Extra Missile Damage -1", 0.5, {"shot": -1}),
    Case(BOW, "accuracy=2", "Extra Accuracy +2", 1.5, {"accuracy": 2}),
    Case(BOW, "accuracy=-1", "Extra Accuracy -1", 0.75, {"accuracy": -1}),
    Case(BOW, "range=2", "Extra Range +2", 1.5, {"range": 40}),
    Case(BOW, "range=-1", "Extra Range -1", 0.75, {"range": -20}),
    Case(BOW, "rate-of-fire=1", "Extra Rate of Fire +1", 1.5, {"rate_of_fire": 1}),
    Case(BOW, "shots=1", "Faster Loading +1", 1.25, {"reload": -1}),
    Case(BOW, "shots=-1", "Faster Loading -1", 0.75, {"reload": 1}),
    Case(BOW, "bulk=2", "Better Bulk +2", 1.5, {"bulk": 2}),
    Case(MAIL, "dr=2", "Extra DR +2", 2, {"dr": 2}),
    Case(MAIL, "dr=-1", "Extra DR -1", 0.5, {"dr": -1}),
    Case(MAIL, "less-weight=3", "Less Weight +3", 1.75, {"weight": -24}),
    Case(SHIELD, "db=1", "Extra DB +1", 1.75, {"db": 1}),
    Case(SHIELD, "db=-1", "Extra DB -1", 0.25, {"db": -1}),
    Case(SHIELD, "dr=3", "Extra DR +3", 1.75, words=r"DR 12|\+3 DR"),
    Case(SHIELD, "hp=2", "Extra HP +2", 1.5, words=r"HP 180|\+200% HP"),
    Case(SHIELD, "less-weight=2", "Less Weight +2", 1.5, {"weight": -30}),
    Case(MAIL, "tolerance=2", "Tolerance +2", 2.5, words="among up to 2 items"),
    Case(BLADE, "spirit-of-the-masters=2", "Spirit of the Masters +2", 3, {"skill": 2}),
    Case(BOW, "spirit-of-the-masters=1", "Spirit of the Masters +1", 2, {"skill": 1}),
    Case(
        BLADE,
        "parry=1,defending-weapon=2",
        "Better Parry +1 (from 0 to +1),Defending Weapon +2",
        3.5,
        {"parry": 3},
    ),
]
# Its name, its enhancement points, and words that must be on the item.
LEGENDS = [
    ("Danger Warn", 4, "before any danger"),
    ("Perfect Balance", 4, "Never needs readying"),
    ("Focused Weapon +2", 6, "Focus Points: 2"),
    ("Deadly Weapon", 5, "5 or less is a critical"),
    ("Lethal Weapon", 7, "6 or less is a critical"),
    ("Fatal Weapon", 9, "7 or less is a critical"),
    ("Intuitive Parry", 6, "Parries even bullets"),
    ("Killer Weapon +2", 8, "take 2 from a roll of 10 or less"),
    ("Treacherous Weapon +2", 8, "parry and block it at -2"),
    ("Localized Damage +2", 8, "Ignores 2 DR"),
    ("Presence of the Masters +2", 12, r"\+2 to its wielder's cinematic skills"),
    ("Loyal Weapon", 5, "way back to its owner"),
    ("Enduring Weapon", 2, "Never rusts"),
    ("Versatile Defense", 2, "2 FP buys an attack"),
    ("Bloodlust Weapon", 2, "1 FP buys a defense"),
    ("Defender of the Gods", 15, "4d to defend"),
    ("Perfect Weapon", 15, "4d to attack"),
    ("Pushing Weapon", 5, "full Move"),
    ("Determination of Champions", 10, "1 FP each turn"),
    ("Precise Weapon +2", 6, "penalties shrink by 2"),
    ("War Amulet", 5, "no critical hit effects"),
    ("Magic Scourge +2", 4, r"\+2 Magic Resistance.*\+2 DR"),
    ("Clairvoyant Weapon", 4, "poor visibility"),
    ("Fleet Weapon +2", 4, r"\+2 initiative"),
    ("Familiar Weapon", 3, "similar weapon skill"),
]
ENHANCEMENTS += [
    Case(BLADE, name.lower().replace(" +", "=").replace(" ", "-"), name, 1 + points / 4, {}, words)
    for name, points, words in LEGENDS
]
POWERS = [Case(BLADE, "See Invisible=15", "Item of Power 3 (@Advantage@)", 1, {}, "See Invisible")]

WARES = {
    BLADE: "melee",
    AXE: "melee",
    MACE: "melee",
    BOW: "ranged",
    MAIL: "armor",
    SHIELD: "shield",
}
GROUPS = {
    "melee": "Melee weapons",
    "ranged": "Ranged weapons",
    "armor": "Armor",
    "shield": "Shields",
}
FACES = "to Dodge, Parry & Block against attacks from the front or shield side"


def stock(like):
    def blow(st, base, kind, name, usage, parry):
        return melee(st, base, kind, name, usage=usage, strength="10", reach="1", parry=parry)

    columns = {"accuracy": "3", "rate_of_fire": "1", "shots": "1(2)", "bulk": "-8"}
    swung = blow("sw", "1", "cut", "Broadsword", "Swung", "0")
    bash = melee("thr", "0", "cr", "Shield", usage="Bash", block="0", parry="No")
    guard = {"type": "conditional_modifier", "situation": FACES, "amount": 2}
    row = {
        BLADE: item(like, "3 lb", swung, blow("thr", "2", "imp", "Broadsword", "Thrust", "0")),
        AXE: item(like, "4 lb", blow("sw", "2", "cut", "Axe/Mace", "Swung", "0U")),
        MACE: item(like, "5 lb", blow("sw", "3", "cr", "Axe/Mace", "Swung", "0U")),
        BOW: item(like, "3 lb", ranged(range="x15/x20", **columns), rated_strength=20),
        MAIL: item(like, "16 lb", features=[dr_bonus(4, "torso", "vitals")]),
        SHIELD: item(like, "15 lb", bash, local_notes="DR 7, HP 40", features=[guard]),
    }[like]
    return row | {"base_value": "100"}


class Order(NamedTuple):
    like: str
    quality: str = "good"
    metal: str = "iron"
    enhancements: tuple = ()
    powers: tuple = ()
    modifiers: tuple = ()

    def entry(self, **more):
        own = {BOW: {"rating": 20, "weight": 3}, SHIELD: {"dr": 7, "hp": 40}}.get(self.like, {})
        wanted = {"quality": self.quality, "material": self.metal, "enhance": self.enhancements}
        library = glaive_gcs.forge(
            WARES[self.like],
            **wanted | own | more,
            like=self.like,
            power=self.powers,
            skill=50,
            focus=4,
            price=100,
            library="eqp",
        )
        return json.loads(library)["rows"][0]

    def with_modifiers(self, row):
        modifiers = [*row.get("modifiers", ()), *picked(GROUPS[WARES[self.like]], *self.modifiers)]
        answers = row.get("replacements", {}) | {"Advantage": "See Invisible"}
        return row | {"modifiers": modifiers, "replacements": answers}

    def with_keys(self):
        keys = {"quality": self.quality, "metal": self.metal}
        keys |= {"enhancements": self.enhancements, "powers": self.powers}
        return "".join(f'items."{self.like}".{k} = {json.dumps(v)}\n' for k, v in keys.items())


def orders(case):
    """The item without what the case buys, and with it."""
    plain, names = Order(case.like), tuple(case.modifier.split(","))
    if case in ENHANCEMENTS:
        label = {MAIL: "Very Fine Armor"}.get(case.like, f"Very Fine Quality ({WARES[case.like]})")
        plain = Order(case.like, "very-fine", modifiers=(label,))
    bought = {"quality": case.bought} if case in QUALITIES else {"metal": case.bought}
    if case in ENHANCEMENTS or case in POWERS:
        bought = {"powers" if case in POWERS else "enhancements": tuple(case.bought.split(","))}
    return plain, plain._replace(**bought, modifiers=plain.modifiers + names)


def wielding(row):
    return sheet(row, st=20, skills=[skill(name, 8) for name in ("Broadsword", "Axe/Mace", "Bow")])


def converted(root, config=""):
    data = glaive_gcs.annotate(json.dumps(root).encode(), live=True, config=config.encode())
    return json.loads(data)


ON = 'house = ["smithing"]\n'


def added_later(order):
    root = converted(wielding(stock(order.like)), ON)
    return root | {"equipment": [order.with_modifiers(root["equipment"][0])]}


def through_a_library(row, config=""):
    source = json.dumps({"version": 5, "rows": [row]}).encode()
    rows = json.loads(glaive_gcs.library([source], config=config.encode()))["rows"]
    return next(
        each for each in reversed(flattened(rows)) if row["description"] in each["description"]
    )


ROUTES = {
    "entry": lambda order: wielding(order.entry()),
    "entry for one ST": lambda order: wielding(order.entry(st=20)),
    "entry, converted": lambda order: converted(wielding(order.entry())),
    "entry, converted under the rule": lambda order: converted(wielding(order.entry()), ON),
    "modifier": lambda order: wielding(order.with_modifiers(stock(order.like))),
    "modifier, converted": lambda order: converted(ROUTES["modifier"](order)),
    "modifier, converted under the rule": lambda order: converted(ROUTES["modifier"](order), ON),
    "modifier on a converted item": added_later,
    "modifier, converted again": lambda order: converted(added_later(order), ON),
    "modifier, through a library": lambda order: wielding(
        through_a_library(order.with_modifiers(stock(order.like)), ON)
    ),
    "keys, through a library": lambda order: wielding(
        through_a_library(stock(order.like), ON + order.with_keys())
    ),
    "keys": lambda order: converted(wielding(stock(order.like)), ON + order.with_keys()),
}
CASES = [*QUALITIES, *METALS, *ENHANCEMENTS, *POWERS]


def numbers(text):
    return [int(each) for each in re.findall(r"[-+]?\d+", text.replace(",", " "))]


def features_of(row):
    return [it for each in (row, *row.get("modifiers", ())) for it in each.get("features", ())]


def figures(root):
    """What GCS saved of the one item."""
    row, parts = root["equipment"][0], root["settings"]["body_type"]["locations"]
    found = {"dr": next(it for it in parts if it["id"] == "torso")["calc"]["dr"].get("all", 0)}
    found["db"] = sum(it["amount"] for it in features_of(row) if it.get("situation") == FACES)
    found["weight"] = float(row["calc"]["weight"].removesuffix(" lb"))
    for weapon in (it for it in row.get("weapons", ()) if "Throw" not in it.get("usage", "")):
        shown = weapon | weapon["calc"]
        count, add = [*numbers(shown["damage"].replace("d", " ")), 0][:2]
        kind = {"Sw": "swing", "Th": "thrust"}.get(shown.get("usage", "")[:2], "shot")
        found |= {kind: 3.5 * count + add, "skill": shown.get("level", 0)}
        found["unbalanced"] = "U" in shown.get("parry", "")
        columns = {key: key for key in ("parry", "accuracy", "rate_of_fire", "bulk", "reach")}
        shown["range"] = shown.get("range", "").replace(",", "")
        shown["reach"] = shown.get("reach", "").replace("-", ",")
        shown["reload"] = shown.get("shots", "").partition("(")[2]
        for key, column in (
            columns | {"st": "strength", "range": "range", "reload": "reload"}
        ).items():
            if listed := numbers(shown.get(column, "")):
                found[key] = listed[-1]
    return found


def words_on(row):
    texts = [row["calc"].get("resolved_notes") or row.get("local_notes", "")]
    texts += (f"{it['name']} {it.get('local_notes', '')}" for it in row.get("modifiers", ()))
    return " ".join(texts).replace("@Advantage@", "See Invisible")


def faults(case, route, plain, forged, ordinary):
    before, after, usual = figures(plain), figures(forged), figures(ordinary)
    for key, was in before.items():
        due = case.changes.get(key, 0)
        if key in ("weight", "range"):
            due *= usual[key] / 100
        if key == "weight" and route == "keys":  # We never change what a sheet's gear weighs.
            due = 0
        if abs(after.get(key, 0) - was - due) > (1.5 if key == "range" and due else 0.001):
            yield f"{key} went from {was} to {after.get(key)}, not by {due}"
    # A converted row has no minimum ST, and a mapping gives no Bulk or loading time.
    if unseen := case.changes.keys() - before.keys() - {"st", "bulk", "reload"}:
        yield f"it shows no {unseen}"
    (was,), (row,) = plain["equipment"], forged["equipment"]
    if "keys" not in route and row["calc"]["value"] != pytest.approx(
        was["calc"]["value"] * case.price
    ):
        yield f"it costs {row['calc']['value']}, not {case.price} × {was['calc']['value']}"
    if not re.search(case.words, words_on(row)):
        yield f"it does not say {case.words!r}"


def test_the_table_is_whole():
    bought = {each.partition("=")[0] for case in CASES for each in case.bought.split(",")}
    assert bought >= {*PURCHASES, *(each.name for each in MATERIALS[1:])}
    graded = {(WARES[case.like], case.bought) for case in QUALITIES}
    assert graded == {key for key in GRADES if key[1] != "good" and key[0] != "jewelry"}


@needs_gcs
@pytest.mark.parametrize("route", ROUTES)
def test_gcs_gives_each_effect_once_at_its_price(tmp_path, route):
    paths = {}
    for order in (it for case in CASES for it in (Order(case.like), *orders(case))):
        if order not in paths:
            paths[order] = save(tmp_path / "pcs" / f"{len(paths)}.gcs", ROUTES[route](order))
    resave_with_gcs(tmp_path / "pcs")
    saved = {order: json.loads(path.read_bytes()) for order, path in paths.items()}
    found = [
        f"{case.like}, {case.bought}: {fault}"
        for case in CASES
        for fault in faults(case, route, *map(saved.get, (*orders(case), Order(case.like))))
    ]
    assert not found, "\n".join(found)
    if "converted" in route and "on a" not in route:
        checked = run("check", *paths.values(), "--format", "json").stdout
        assert "stale" not in checked


# From GCS's source, in model/gurps/enums/feature.
FEATURES = {
    "weapon_bonus": ("swing", "thrust", "shot"),
    "weapon_max_reach_bonus": ("reach",),
    "weapon_parry_bonus": ("parry",),
    "weapon_min_st_bonus": ("st",),
    "weapon_acc_bonus": ("accuracy",),
    "weapon_half_damage_range_bonus": ("range",),
    "weapon_max_range_bonus": ("range",),
    "weapon_rof_mode_1_shots_bonus": ("rate_of_fire",),
    "weapon_reload_time_bonus": ("reload",),
    "weapon_bulk_bonus": ("bulk",),
    "skill_bonus": ("skill",),
    "weapon_switch": ("unbalanced",),
    "dr_bonus": ("dr",),
    "conditional_modifier": ("db",),
}


def amounts(features):
    return {
        it["type"]: it.get("amount", 1 if it.get("switch_type_value") else -1) for it in features
    }


def due_from(case):
    due = {
        kind: case.changes[k] for kind, keys in FEATURES.items() for k in keys if k in case.changes
    }
    # Two levels of skill would raise Parry by one.
    return due | ({"weapon_parry_bonus": -1} if case.changes.get("skill") == 2 else {})


@pytest.mark.parametrize(
    "case", [it for it in CASES if "," not in it.bought], ids=lambda it: it.modifier
)
def test_a_modifier_has_the_features_of_its_effect(case):
    (row,) = picked(GROUPS[WARES[case.like]], case.modifier)
    assert amounts(row.get("features", ())) == due_from(case)
    assert row.get("weight", "+0%") == f"{case.changes.get('weight', 0):+}%"
    price = f"x{case.price}" if case in QUALITIES else f"{round(100 * case.price - 100):+}%"
    assert row.get("cost", "+0%") == price


LEFT_TO_GCS = {"parry", "unbalanced", "rate_of_fire", "reload", "bulk", "db"}


@pytest.mark.parametrize(
    "route", ["entry", "entry, converted", "keys", "modifier, converted again"]
)
def test_what_is_left_to_gcs_is_told_to_it_once(route):
    for case in (it for it in CASES if it.changes and it.changes.keys() <= LEFT_TO_GCS):
        (row,) = ROUTES[route](orders(case)[1])["equipment"]
        usage = row["weapons"][0].get("usage", "")
        total = {}
        for feature in features_of(row | {"features": []}):
            if feature.get("specialization", {}).get("qualifier", usage) == usage:
                ((kind, amount),) = amounts([feature]).items()
                total[kind] = total.get(kind, 0) + amount
        due = {kind: n for kind, n in total.items() if FEATURES[kind][0] in LEFT_TO_GCS}
        assert due == due_from(case), case.bought
