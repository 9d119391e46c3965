import pytest

from tests.cli.running import HROLDA, SIR_CHARGE, mode_of, named, run, run_json

SWORD = ("design", "weapon", "--weight", "5lb", "--length", "5ft")
AS_WRITTEN = ("--st", 14, "--edition", "3e")


def figures(mode):
    return mode["damage"], mode["recovery"], mode["ready_seconds"], mode["reach"]


def test_a_design_equals_the_same_weapon_on_a_sheet():
    carried = named(run_json("show", SIR_CHARGE)["sheets"][0]["items"], "Thrusting Bastard Sword")
    designed = run_json(*SWORD, "--for", SIR_CHARGE)
    assert designed.keys() == {*carried, "estimated_price"}
    for mode in carried["modes"]:
        assert figures(mode_of(designed, mode["attack"], mode["grip"])) == figures(mode)


def test_an_unbalanced_design():
    # Swing effect 6: 1d-1 + sqrt(60) is 3d, Recovery (60 + 10) × 1.5, Ready Penalty 7.5.
    swing = mode_of(run_json(*SWORD, "--balance", "unbalanced", *AS_WRITTEN), "swing", "one-hand")
    assert (*figures(swing), swing["skill"]) == ("3d", 105, 1, 2, "Axe/Mace")


@pytest.mark.parametrize(
    ("weight", "length"), [("2.5kg", "150cm"), ("80 oz", "60in"), ("5", "5'"), ("2,5 kg", "1.5 m")]
)
def test_unit_spelling_never_matters(weight, length):
    assert run_json("design", "weapon", "--weight", weight, "--length", length) == run_json(*SWORD)


@pytest.mark.parametrize(
    ("flags", "weight_lb", "length_ft"),
    [
        (("--sm", 2), 4 * 8, 12),
        (("--scale", "1/12"), 4 / 1728, 0.5),
        (("--scale", "1/12", "--length", "12ft"), 4 / 864, 1),
        (("--sm", 2, "--scale", 1), 4, 6),
    ],
    ids=["giant's spear", "faerie's spear", "faerie's pike", "human's spear for a giant"],
)
def test_scaling_a_pattern(flags, weight_lb, length_ft):
    spear = run_json("design", "weapon", "--like", "spear", "--st", 25, *flags)
    assert (spear["weight_lb"], spear["length_ft"]) == (
        pytest.approx(weight_lb, rel=1e-3),
        length_ft,
    )


def test_special_weapons_need_no_set_up():
    for name, rule in [
        ("Tonfa", "tonfa"),
        ("Whip", "whip"),
        ("Pick", "pick"),
        ("Quarterstaff", "staff"),
        ("Staff Sling", "staff-sling"),
        ("Atlatl", "spear-thrower"),
        ("Brass Knuckles", "fist-load"),
    ]:
        modes = run_json("design", "weapon", "--like", name, "--st", 14)["modes"]
        assert any(rule in mode["special"] for mode in modes), name


def test_a_design_names_its_skill_and_fencing_limit():
    swing = mode_of(run_json(*SWORD, *AS_WRITTEN), "swing", "one-hand")
    assert (swing["skill"], swing["fencing"]) == ("Broadsword", "too-heavy")
    too_long = run_json("design", "weapon", "--weight", 4, "--length", 9, "--grip", "one-hand")
    assert "no skill covers" in too_long["warnings"][0]


def test_four_hands():
    assert run_json(*SWORD, "--hands", 4, "--grip", "two-hand")["modes"][0]["special"] == [
        "extra-hands"
    ]


def test_the_articles_small_ballista():
    ballista = run_json(
        "design", "bow", "--crossbow", "--length", "1.5yd", "--rating", 35, *AS_WRITTEN
    )
    (shot,) = ballista["modes"]
    assert (ballista["kind"], ballista["weight_lb"], shot["damage"], shot["max_range_yd"]) == (
        "crossbow",
        21,
        "2d+2",
        1960,
    )
    assert (shot["cock_seconds"], shot["skill_penalty"]) == (4, -2)


@pytest.mark.parametrize(
    ("flags", "load_st"),
    [((), 14), (("--length", 3), 10), (("--crossbow", "--length", 4), 21), (("--pistol",), 14)],
)
def test_an_unrated_bow_is_made_for_its_archer(flags, load_st):
    assert run_json("design", "bow", *flags, *AS_WRITTEN)["modes"][0]["bow_load_st"] == load_st


def test_the_articles_giant_armor():
    human = ("design", "armor", "--weight", "10lb", "--dr", 4, "--sm", 3)
    thick, thin = run_json(*human), run_json(*human, "--thickness", 1.5)
    assert (thick["weight_lb"], thick["dr"]) == (270, {"torso": 12})
    assert (thin["weight_lb"], thin["dr"]) == (135, {"torso": 6})
    assert thin["fitted"]["proportional"]["weight_lb"] == 270


@pytest.mark.parametrize("output_format", ["table", "csv", "markdown"])
def test_other_formats(output_format):
    assert "2d+1" in run(*SWORD, *AS_WRITTEN, "--format", output_format).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("weapon --weight 0 --length 1", "--weight"),
        ("weapon --weight 1 --length -3ft", "--length"),
        ("weapon --weight NaN --length 1", "not a weight"),
        ("weapon --weight inf --length 1", "not a weight"),
        ("weapon --weight 1000000lb --length 1ft", "--weight"),
        ("weapon --weight 9000lb --length 1ft", "cube of gold"),
        ("weapon --weight 3ft --length 3ft", "not a weight"),
        ("weapon --weight 3", "needs a weight and a length"),
        ("weapon --weight 3 --length 3 --st 0", "--st"),
        ("weapon --weight 3 --length 3 --balance wonky", "semi"),
        ("weapon --weight 3 --length 3 --swing none --thrust none", "no attack"),
        ("weapon --like brodsword", "Broadsword"),
        ("weapon --like longbow", "design bow"),
        ("weapon --like axe --st 12 --for a.gcs", "--for"),
        ("bow --rating 0", "--rating"),
        ("armor --weight 3", "needs a weight and a DR"),
    ],
)
def test_nonsense_gets_a_clear_message(arguments, cause):
    result = run("design", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_an_unrated_bow_is_light_enough_to_hold():
    # Wield ST is 3 × length × Load ST / 15, and costs skill above 1.5 × 14. Firing ST is 28 from
    # Load ST 10 up, and only 27 at Load ST 9.
    (shot,) = run_json("design", "bow", "--length", 10, *AS_WRITTEN)["modes"]
    assert (shot["bow_load_st"], shot["firing_st"], shot["skill_penalty"]) == (10, 28, 0)
    (shot,) = run_json("design", "bow", "--like", "Longbow", "--for", HROLDA)["modes"]
    assert shot["skill_penalty"] == 0


def test_of_bows_that_hit_as_hard_the_more_accurate_is_chosen():
    # Load ST 11 weighs 4.4 lb, for Wield ST 13.2; Load ST 12 would pass 14 and halve Acc.
    assert run_json("design", "bow", "--length", 6, *AS_WRITTEN)["modes"][0]["bow_load_st"] == 11


@pytest.mark.parametrize(
    ("change", "skills"),
    [
        ("Broadsword --balance unbalanced", {"Axe/Mace"}),
        ("Broadsword --length 2ft", {"Shortsword"}),
        ("Halberd --length 4ft", {"Two-Handed Axe/Mace"}),
        ("Rapier --length 4ft", {"Rapier"}),
        ("Long-Spear --length 6ft", {"Spear"}),
        ("Cestus --balance unbalanced", {"Brawling"}),
    ],
)
def test_a_changed_pattern_takes_the_skill_that_it_now_falls_under(change, skills):
    modes = run_json("design", "weapon", "--like", *change.split())["modes"]
    assert {mode["skill"] for mode in modes} == skills


@pytest.mark.parametrize(
    ("arguments", "origins"),
    [
        ("design weapon --like Spear --length 9", ["9 ft: as given", "of the Spear, scaled"]),
        ("design weapon --like Broadsword", ["3 ft: Broadsword in the mappings (from the"]),
        ("design bow", ["the article's formula", "the usual length", "best for this archer"]),
        (
            "design armor --weight 9 --dr 2 --material hide --sm 1",
            ["as given, scaled", "hide: as given"],
        ),
        ("forge melee --weight 3 --skill 14", ["as forged", "estimated from its weight"]),
    ],
)
def test_the_working_says_where_a_designs_figures_came_from(arguments, origins):
    text = run(*arguments.split(), "--explain").stdout
    assert [origin for origin in origins if origin not in text] == []
    assert [
        source for source in ("the sheet", "your override", "the override") if source in text
    ] == []


@pytest.mark.parametrize(("like", "ignored"), [("Axe", True), ("Sling", False), ("Atlatl", False)])
def test_a_missile_weight_that_does_nothing_is_said_to(like, ignored):
    warnings = run_json("design", "weapon", "--like", like, "--missile-weight", "2oz")["warnings"]
    assert any("missile weight is ignored" in each for each in warnings) == ignored


@pytest.mark.parametrize(("whip", "weight_lb"), [("heavy-whip", 9), ("light-whip", 6)])
def test_a_whip_weighs_what_the_article_gives_for_its_length(whip, weight_lb):
    designed = run_json("design", "weapon", "--feature", whip, "--length", "3yd")
    assert designed["weight_lb"] == weight_lb
