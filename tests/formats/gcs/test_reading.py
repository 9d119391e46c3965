from fractions import Fraction

import pytest

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.item import Protection
from glaive_gcs.core.rules.dice import Dice
from glaive_gcs.core.rules.weapon import Bonus
from glaive_gcs.formats.gcs.arithmetic import evaluate
from glaive_gcs.formats.gcs.items import Context, find_gear, read_equipment
from glaive_gcs.formats.gcs.our_attacks import OurAttacks
from tests.formats.gcs import builders as b


def first_item(*gear, **keys):
    return b.read(b.sheet(*gear, **keys)).items[0]


def test_st_bonuses_count_by_the_level_of_whatever_holds_them():
    each = b.attribute_bonus("st", 1, per_level=True)
    raises = {"type": "trait_bonus", "name": b.criterion("mighty"), "amount": 10}
    traits = [
        b.trait("Mighty", each, levels=2),
        b.trait("Blessed", raises),
        b.trait("Own", levels=9, modifiers=[b.modifier("A", each, levels=100)]),
        b.trait("Lent", levels=1000, modifiers=[b.modifier("B", each, use_level_from_trait=True)]),
        b.trait("Off", disabled=True, children=[b.trait("Inside", each, levels=7)]),
        b.trait("Asleep", each | {"switchable": True}, levels=7),
    ]
    ring = b.item("Ring", level=10_000, modifiers=[b.modifier("Might", each)])
    assert b.read(b.sheet(ring, traits=traits)).st == 10 + 12 + 100 + 1000 + 10_000


def test_size_arms_and_natural_dr_come_from_traits():
    traits = [
        b.trait("Gigantism", b.attribute_bonus("sm", 1)),
        b.trait("Extra Arm", levels=2),
        b.trait(
            "Hide", b.dr_bonus(3, "skull", "wing"), b.dr_bonus(9, "skull", specialization="fire")
        ),
    ]
    character = b.read(b.sheet(b.armor("Helm", "5 lb", 4, "skull"), sm=1, traits=traits))
    assert (character.size_modifier, character.arms, character.natural_dr) == (2, 4, {"skull": 5})


@pytest.mark.parametrize("base", ["entity.sizeModifier + 10", "$st + 1", "1 / 0"])
def test_st_from_a_script_uses_the_saved_value_or_is_refused(base):
    root = b.sheet(settings={"attributes": [{"id": "st", "base": base}]})
    with pytest.raises(GlaiveError, match="ST is unknown"):
        b.read(root)
    root["attributes"][0]["calc"] = {"value": 17}
    character = b.read(root)
    assert character.st == 17
    assert "script" in character.warnings[0]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("($dx + 11) / 4", Fraction(23, 4)),
        ("Math.floor($dx / 5) * -2", -4),
        ("max(1, round(2.5), 2)", 3),
        ("9**9**9", None),
        ("__import__('os')", None),
        ("$unknown", None),
        ("(" * 90 + "1", None),
    ],
)
def test_only_plain_arithmetic_is_evaluated(formula, value):
    assert evaluate(formula, {"dx": 12}.get) == value


def test_skill_levels_without_calc_follow_the_cost_table():
    kicking = b.skill(
        "Kicking", 2, "h", default={"type": "skill", "name": "Karate", "modifier": -2}
    )
    skills = [
        kicking,
        b.skill("Karate", 8, "dx/h"),
        b.skill("Sword!", 12, "dx/w"),
        b.skill("Bow", 0),
    ]
    talent = b.trait("Talent", {"type": "skill_bonus", "name": b.criterion("karate"), "amount": 1})
    character = b.read(b.sheet(dx=12, skills=skills, traits=[talent]))
    assert [skill.level for skill in character.skills] == [13, 14, 11, None]


def test_a_modes_skill_level_leaves_out_the_penalty_for_minimum_st():
    saved = b.item("Maul", "12 lb", b.melee(strength="13‡", calc={"level": 8}))
    unsaved = b.item("Maul", "12 lb", b.melee(strength="13‡"))
    items = b.read(b.sheet(saved, unsaved, skills=[b.skill("Broadsword", 4)])).items
    assert [item.modes[0].skill_level for item in items] == [11, 11]


def test_a_mode_names_the_skills_that_it_is_made_for():
    def skills(*defaults):
        rows = [{"type": "skill", "name": name, "modifier": by} for name, by in defaults]
        weapon = b.melee(defaults=rows)
        return first_item(b.item("X", "1 lb", weapon, replacements={"s": "Axe"})).modes[0].skills

    assert skills(("Rapier", -4), ("Sword!", 0), (b.criterion("@s@"), 0)) == ("Axe",)
    assert skills(("Flail", -4), ("Staff", -2), ("Spear", -2)) == ("Staff", "Spear")


def test_each_bonus_reaches_only_the_modes_that_it_names():
    master = b.weapon_bonus(2, "weapons_with_required_skill", per_die=True)
    master |= {"name": b.criterion("Broadsword"), "level": b.criterion(2, "at_least")}
    oil = b.weapon_bonus(1, "weapons_with_name", name=b.criterion("sword", "ends_with"))
    fine = b.modifier("Fine", b.weapon_bonus(1, specialization=b.criterion("Swung")))
    root = b.sheet(
        b.broadsword(modifiers=[fine]),
        b.item("Axe", "4 lb", b.melee(skill="Axe/Mace")),
        traits=[b.trait("Weapon Master", master), b.trait("Oil", oil)],
        skills=[b.skill("Broadsword", 8), b.skill("Axe/Mace", 20)],
        st=14,
    )
    sword, axe = b.read(root).items
    shared = (
        Bonus("Oil", 1, trait="Oil"),
        Bonus("Weapon Master", 2, "per-die", trait="Weapon Master"),
    )
    assert [mode.damage_bonuses for mode in sword.modes] == [(Bonus("Fine", 1), *shared), shared]
    assert (sword.modes[0].stock_damage, axe.modes[0].damage_bonuses) == ("2d+7", ())
    root["skills"][0]["points"] = 4
    assert b.read(root).items[0].modes[1].damage_bonuses == shared[:1]


def test_accuracy_and_range_bonuses_are_kept_apart_and_in_the_stock_figures():
    kinds = ("weapon_half_damage_range_bonus", "weapon_max_range_bonus")
    fine = b.modifier("Fine", *(b.weapon_bonus(20, kind=kind, percent=True) for kind in kinds))
    balanced = b.modifier("Balanced", b.weapon_bonus(1, kind="weapon_acc_bonus"))
    (mode,) = first_item(b.item("Bow", "3 lb", b.ranged(), modifiers=[fine, balanced])).modes
    assert mode.half_range_bonuses == mode.max_range_bonuses == (Bonus("Fine", 20, "percent"),)
    assert (mode.stock_accuracy, mode.stock_range, mode.reload_seconds) == (4, "180/240", 2)


def test_a_striker_is_natural_and_its_per_die_modifier_is_a_bonus():
    horns = b.melee(damage={"type": "imp", "st": "thr", "modifier_per_die": 1})
    item = first_item(traits=[b.trait("Horns", weapons=[horns])], st=20)
    assert item.natural
    assert item.modes[0].damage_bonuses == (Bonus("Horns", 1, "per-die"),)
    assert item.modes[0].stock_damage == "2d+1"


def test_scripted_damage_is_not_guessed():
    weapon = b.melee(None, "dice.from(2, 6)", calc={"damage": "2d(2) burn"})
    item = first_item(b.item("Wand", "1 lb", weapon))
    assert (item.modes[0].listed_damage, item.modes[0].stock_damage) == (None, "2d")
    assert "script" in item.warnings[0]


def test_hidden_modes_are_left_out_unless_equipment_has_no_other():
    hidden = b.melee("thr", hide=True)
    gear = (b.item("Knife", "1 lb", b.melee(), hidden), b.item("Pin", "1 lb", hidden))
    items = b.read(b.sheet(*gear, traits=[b.trait("Bite", weapons=[hidden])])).items
    assert [[mode.usage for mode in item.modes] for item in items] == [["Swung"], ["Thrust"]]


@pytest.mark.parametrize(
    ("keys", "reach", "parry"),
    [
        ({"reach": "C, 1", "parry": "-1"}, (0, 1), "normal"),
        ({"reach": "2-3*", "parry": "0U"}, (2, 3), "unbalanced"),
        ({"reach": "1,2", "parry": "+1f"}, (1, 2), "fencing"),
        ({"reach": "-", "parry": "Nein"}, None, None),
    ],
)
def test_reach_and_parry_spellings(keys, reach, parry):
    (mode,) = first_item(b.item("X", "1 lb", b.melee(**keys))).modes
    assert (mode.reach, mode.parry) == (reach, parry)


@pytest.mark.parametrize(
    ("written", "pounds", "warning"),
    [
        ("5 lbs", 5, "GCS reads it as 0 lb"),
        ("2,5 kg", 5, "GCS reads it as 50 lb"),
        ("5 stone", None, "'5 stone' is not a weight"),
        ("3-5 lb", None, "is not a number"),
        ("-2 lb", None, "negative"),
        ("1e99 lb", None, "too large"),
    ],
)
def test_a_doubtful_weight_is_warned_of(written, pounds, warning):
    item = first_item(b.broadsword(weight=written, calc={"weight": "0 lb"}))
    assert item.weight_lb == pounds
    assert warning in item.warnings[0]


def test_placeholders_are_filled_from_the_item():
    row = b.item("@Metal@ @Kind@", "@Weight@", b.melee(), modifiers=[b.modifier("Of @Metal@")])
    item = first_item(row | {"replacements": {"Metal": "Bronze", "Weight": "2 kg"}})
    assert (item.name, item.weight_lb, item.modifiers) == ("Bronze @Kind@", 4, ("Of Bronze",))


def test_non_breaking_spaces_in_names_are_spaces():
    item = first_item(b.item("Great\xa0Axe", "8 lb", b.melee(skill="Two-Handed\xa0Axe/Mace")))
    assert (item.name, item.modes[0].skills) == ("Great Axe", ("Two-Handed Axe/Mace",))


def test_old_locations_and_bonuses_without_one():
    old = [{"type": "dr_bonus", "location": name, "amount": 2} for name in ("feet", "legs")]
    item = first_item(
        b.item("Waders", features=old, modifiers=[b.modifier("Thick", b.dr_bonus(1))])
    )
    own, thick = item.protection[:2], item.protection[2:]
    assert own == (Protection("foot", 2), Protection("leg", 2))
    assert thick == (Protection("foot", 1, added=True), Protection("leg", 1, added=True))
    suit = first_item(b.armor("Suit", "9 lb", 1, "full_body_except_eyes"))
    assert len(suit.protection) == 10
    assert "eye" not in [one.location for one in suit.protection]


def test_a_library_row_is_read_without_a_wielder():
    (gear,) = find_gear([b.broadsword(features=[b.weapon_bonus(1)])], carried=True)
    swing, _ = read_equipment(gear, 1, Context(OurAttacks({}))).modes
    assert (swing.listed_damage, swing.damage_bonuses) == (Dice(0, 1), (Bonus("Broadsword", 1),))
    assert (swing.stock_damage, swing.skill_level) == ("", None)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_line_of_finds_where_items_and_traits_are_named(line_end):
    root = b.sheet(b.item("Pack", children=[b.broadsword()]), traits=[b.trait("Luck")])
    root["equipment"].append(b.broadsword())
    lines = b.to_bytes(root).decode().split("\n")
    document = b.document(line_end.join(lines).encode())
    (character,) = document.characters
    swords = [number for number, line in enumerate(lines, 1) if 'tion": "Broadsword"' in line]
    assert [document.line_of(item.key) for item in character.items] == swords
    assert '"name": "Luck"' in lines[document.line_of(character.traits[0].key) - 1]
