"""`forge`, `fields`, and what records carry for another front end."""

import json

import pytest

import glaive_gcs
from glaive_gcs import GlaiveError
from tests.cli.running import SIR_CHARGE, run_json

FORGINGS = {
    "melee": {"like": "Axe", "quality": "very-fine", "enhance": "perfect-balance", "price": 50},
    "ranged": {"like": "Longbow", "rating": 12, "quality": "fine", "time_bonus": 2},
    "armor": {"weight": "20lb", "dr": 4, "location": "torso,arm", "material": "steel"},
    "shield": {"weight": 15, "dr": 7, "db": 2, "material_skill": 0, "material": "bronze"},
}
KINDS = [("design", kind) for kind in ("weapon", "bow", "armor", "mini")]
KINDS += [("forge", kind) for kind in FORGINGS]


def flags(keywords):
    return [f"--{key.replace('_', '-')}={value}" for key, value in keywords.items()]


def form(job, kind, **keywords):
    return {field["key"]: field for field in glaive_gcs.fields(job, kind, **keywords)}


@pytest.mark.parametrize("kind", FORGINGS)
def test_forge_returns_what_the_command_prints(kind):
    keywords = {"skill": 20, "st": 13, **FORGINGS[kind]}
    printed = run_json("forge", kind, "--explain", *flags(keywords))
    assert glaive_gcs.forge(kind, explain=True, **keywords) == printed


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({}, "one of skill and smith"),
        ({"skill": 12, "smith": SIR_CHARGE}, "one of skill and smith"),
        ({"skill": "good"}, "skill: "),
        ({"skill": 12, "quality": "superb"}, "quality: "),
        ({"skill": 12, "power": "Flight"}, "is not a power"),
    ],
)
def test_forge_names_what_is_wrong(keywords, message):
    with pytest.raises(GlaiveError, match=message):
        glaive_gcs.forge("melee", like="Axe", **keywords)


def test_forge_refuses_a_keyword_of_another_ware():
    with pytest.raises(TypeError, match=r"forge\(\) got .* 'dr'"):
        glaive_gcs.forge("melee", like="Axe", skill=12, dr=3)


@pytest.mark.parametrize(("job", "kind"), KINDS)
def test_a_form_of_the_fields_is_taken_as_it_is(job, kind):
    fields = form(job, kind)
    given = {"like": fields["like"]["choices"][5]} if "like" in fields else {"weight": 3}
    given |= {"skill": 12} if job == "forge" else {}
    run = getattr(glaive_gcs, job)
    assert run(kind, **dict.fromkeys(fields, "") | given) == run(kind, **given)


def test_fields_have_limits_and_the_campaigns_own_patterns():
    mappings = b'format = 1\nweapons.Cleaver = { like = "Axe" }'
    fields = form("design", "weapon", config=[b'mappings = ["a.toml"]', ("a.toml", mappings)])
    assert (fields["length"]["most"], fields["length"]["unit"]) == (10_000, "ft")
    assert "Cleaver" in fields["like"]["choices"]
    assert "Longbow" not in fields["like"]["choices"]
    assert "Longbow" in form("forge", "ranged")["like"]["choices"]


def test_a_weapon_has_a_chart_for_each_grip_and_a_bow_has_none():
    sword = {"weight": 3, "length": 3, "st": 12, "chart": True}
    (chart,) = glaive_gcs.design("weapon", grip="one-hand", **sword)["charts"]
    assert "carried at 3 lb" in chart["html"]
    assert ">1d+2</text>" in chart["html"]
    assert len(glaive_gcs.design("weapon", **sword)["charts"]) == 2
    assert glaive_gcs.design("bow", chart=True)["charts"] == []


def test_a_design_says_what_was_chosen_for_it():
    assert glaive_gcs.design("bow", rating=9)["rated_st"] == 9
    assert glaive_gcs.design("armor", like="Mail Shirt", sm=2)["thickness"] == 2


def test_the_words_of_a_blow():
    words = glaive_gcs.hit("1d cr", dr=3, explain=True)["words"]
    assert "Chance to penetrate: 50%" in words["lines"]
    assert [bar["injury"] for bar in words["bars"]] == ["0", "1", "2", "3"]
    assert [bar["chance"] for bar in words["bars"]] == [1 / 2, 1 / 6, 1 / 6, 1 / 6]


def test_the_words_of_fit_have_a_row_for_each_weapon():
    (fits,) = glaive_gcs.fit(SIR_CHARGE, kind="axe", explain=True)
    (axe,) = fits["kinds"]
    headings, *rows = axe["words"]["rows"]
    assert [row[headings.index("Damage")] for row in rows] == [it["damage"] for it in axe["best"]]


def test_a_form_offers_what_the_sheets_have():
    blow = form("hit", "", wielder=SIR_CHARGE, target=SIR_CHARGE, weapon="Large Knife")
    assert "Large Knife" in form("hit", "", wielder=SIR_CHARGE, weapon=None)["weapon"]["choices"]
    assert {"vitals", "eye", "random"} <= set(blow["location"]["choices"])
    assert set(blow["mode"]["choices"]) == {"Swung", "Thrust", "Thrown"}
    for mode in blow["mode"]["choices"]:
        record = glaive_gcs.hit(SIR_CHARGE, weapon="Large Knife", mode=mode, explain=True)
        assert f"Large Knife: {mode}" in record["words"]["title"]


def test_every_choice_for_a_suit_and_of_a_power_is_taken():
    suit = form("design", "suit")
    for location in suit["locations"]["choices"]:
        assert glaive_gcs.design("armor", layers="quilt", locations=location, library="eqp")
    assert len(glaive_gcs.design("armor", layers=suit["layers"]["choices"])["layers"]) == 12
    for power in form("forge", "jewelry")["power"]["choices"]:
        assert len(glaive_gcs.forge("jewelry", skill=45, power=power)["powers"]) == 1


@pytest.mark.parametrize(
    ("kind", "like", "settings"),
    [
        ("bow", "Pistol Crossbow", {"crossbow": True, "pistol": True}),
        ("weapon", "Quarterstaff", {"weight": 4, "length": 6, "swing": "cr", "thrust": "cr"}),
        ("armor", "Mail Shirt", {"weight": 16, "dr": 4}),
    ],
)
def test_a_pattern_is_spelt_out_as_settings(kind, like, settings):
    spelt = form("design", kind)["like"]["choice_settings"][like]
    assert spelt.items() >= settings.items()
    own, known = glaive_gcs.design(kind, **spelt), glaive_gcs.design(kind, like=like)
    assert (own["kind"], own["weight_lb"]) == (known["kind"], known["weight_lb"])


def test_a_crossbow_is_forged_without_its_pattern():
    spelt = form("forge", "ranged")["like"]["choice_settings"]["Crossbow"]
    assert glaive_gcs.forge("ranged", skill=12, **spelt)["item"]["kind"] == "crossbow"


def test_two_powers_in_one_text_are_two():
    powers = "See Invisible=15, Unkillable=50"
    assert glaive_gcs.forge("melee", like="Axe", skill=42, power=powers)["power_points"] == 13


def test_a_shield_has_its_db():
    assert glaive_gcs.design("armor", like="Large Shield")["db"] == 3
    made = glaive_gcs.forge(
        "shield", like="Small Shield", skill=29, quality="very-fine", enhance="db"
    )
    assert made["db"] == 2
    assert "db" not in glaive_gcs.design("armor", like="Mail Shirt")


def test_a_library_that_is_given_is_added_to():
    first = glaive_gcs.design("weapon", like="Axe", library=("mine.eqp", b""))
    both = glaive_gcs.design("bow", like="Longbow", library=("mine.eqp", first))
    assert [row["description"] for row in json.loads(both)["rows"]] == ["Axe", "Longbow"]
