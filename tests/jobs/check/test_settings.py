import pytest

from glaive_gcs.jobs.check.policy import covers
from tests.formats.gcs.builders import broadsword, homemade_sword, sheet
from tests.jobs.check.campaign import bastard_sword, ids, report, run, write

HEAVY, GUESSED = "skill-penalty", "inferred-profile"


@pytest.fixture(autouse=True)
def _roster(_in_a_scratch_folder):
    write("npcs/orc.gcs", sheet(bastard_sword(6), name="Orc"))
    write("party/ann.gcs", sheet(homemade_sword(), broadsword(equipped=False), name="Ann"))


@pytest.mark.parametrize(
    ("config", "options", "expected"),
    [
        ("", [], [HEAVY, GUESSED]),
        (f'select = ["{HEAVY}"]', [], [HEAVY]),
        (f'ignore = ["{HEAVY}"]', [], [GUESSED]),
        (f'ignore = ["{HEAVY}"]', ["--select", HEAVY], [HEAVY]),
        (f'ignore = ["{HEAVY}"]', ["--ignore", GUESSED], []),
        (f'paths.npcs.ignore = ["{HEAVY}", "{GUESSED}"]', [], [GUESSED]),
        (f'items.zorp.ignore = ["{HEAVY}", "{GUESSED}"]', [], [HEAVY]),
        (f'paths.npcs.items.Zorp.ignore = ["{GUESSED}"]', [], [HEAVY, GUESSED]),
        (f'paths."party/ann.gcs".items.Zorp.ignore = ["{GUESSED}"]', [], [HEAVY]),
    ],
)
def test_choosing_checks(config, options, expected):
    write("glaive.toml", f"[check]\n{config}")
    assert ids(".", *options) == expected


def test_grades_decide_the_exit_code():
    assert (run("check", ".").exit_code, run("check", ".", "--strict").exit_code) == (0, 1)
    assert run("check", "party", "--strict").exit_code == 0
    write("glaive.toml", f'check.paths.party.severity.{GUESSED} = "error"')
    assert run("check", "party").exit_code == 1


def test_a_later_path_replaces_only_the_limits_that_it_sets(monkeypatch):
    write(
        "glaive.toml",
        """check.limits = { max_damage = "1", require_annotations = true }
        check.paths."*".limits.max_damage = "2"
        check.paths.npcs.limits.max_damage = "9d"
        check.select = ["damage-limit", "missing-annotation"]""",
    )
    assert ids("party") == ["missing-annotation", "damage-limit"]
    monkeypatch.chdir("npcs")
    assert ids("orc.gcs") == ["missing-annotation"]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        *((each, True) for each in ("npcs", "NPCs/", "./npcs/**", "npcs\\old [1]", "**/orc*")),
        *((each, False) for each in ("npc", "*.gcs", "old [1]", "npcs/*.gcs", "x/**")),
    ],
)
def test_path_patterns(pattern, expected):
    assert covers(pattern, "npcs/old [1]/orc.gcs") is expected


def test_a_misspelt_check_is_refused_with_its_line():
    flag = run("check", ".", "--ignore", "skil-penalty")
    write("glaive.toml", '[check.paths.npcs]\n\nignore = ["skil-penalty"]')
    config = run("check", ".")
    assert (flag.exit_code, config.exit_code) == (2, 2)
    assert f"did you mean {HEAVY}?" in flag.stderr
    assert config.stderr.count("glaive.toml: line 3: there is no check") == 1


OVERRIDES = """[items.Broadsword]
[items.Braodsword]
[characters.Ann.items."Bastard Sword"]
[characters.Nobody.items.Zorp]
[check.paths.monsters]
"""


def unused(*paths):
    return [each["line"] for each in report(*paths, "--select", "unused-override")["findings"]]


def test_overrides_are_judged_against_the_whole_roster_stowed_gear_included():
    write("glaive.toml", OVERRIDES)
    write("other/glaive.toml", "")
    write("other/bob.gcs", sheet(broadsword("Braodsword")))
    assert unused(".") == unused("npcs/orc.gcs", "party") == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        ("[items.Braodsword]", "did you mean 'Broadsword'?"),
        ("[items.Bastard]", "did you mean 'Bastard Sword'?"),
        ("[characters.Anne]", "did you mean 'Ann'?"),
        ("[characters.Ann.items.Zorpp]", "did you mean 'Zorp'?"),
        ("[characters.Orc.items.Zorpp]", "spell it as the sheet does"),
    ],
)
def test_an_unused_override_suggests_the_nearest_name_that_it_could_apply_to(table, advice):
    write("glaive.toml", table)
    (finding,) = report(".", "--select", "unused-override")["findings"]
    assert finding["remedy"].startswith(advice)


def test_overrides_are_not_judged_on_part_of_the_roster():
    write("glaive.toml", OVERRIDES)
    assert unused("npcs") == []
    write("party/broken.gcs", "{")
    assert "unused-override" not in run("check", ".").stdout


def test_a_config_kept_apart_is_judged_only_by_a_search():
    write("rules/ours.toml", "[items.Braodsword]")
    assert unused(".", "--config", "rules/ours.toml") == [1]
    assert unused("npcs/orc.gcs", "--config", "rules/ours.toml") == []
