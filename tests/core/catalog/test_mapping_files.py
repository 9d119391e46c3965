import subprocess
import sys
from fractions import Fraction

import pytest

from glaive_gcs.core.catalog.catalog import Catalog
from glaive_gcs.core.catalog.pattern import built_in_files
from glaive_gcs.core.catalog.profile import Basis, Kind
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.rules.weapon import Attack
from glaive_gcs.core.text.toml import read_toml
from glaive_gcs.workspace.search import OnDisk
from tests.core.catalog.gear import AXE, CATALOG, SWORD, item
from tests.outside import ROOT

FILES = built_in_files(armor=False) + built_in_files(armor=True)


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "ours.toml"
        path.write_bytes(text.encode(encoding))
        return Catalog.load([read_toml(OnDisk(path))])

    return load


def test_the_built_in_files_pass_as_a_users_and_mean_the_same():
    checked = Catalog.load([read_toml(OnDisk(each)) for each in FILES]).patterns
    assert all(pattern.file for pattern in checked)
    assert [pattern._replace(file=None) for pattern in checked] == list(CATALOG.patterns)


def test_no_built_in_entry_hides_another():
    tables = [read_toml(OnDisk(path)).data for path in FILES]
    entries = sum(
        len(data.get(key, ())) for data in tables for key in ("weapons", "shields", "armor")
    )
    suits = [suit for data in tables for suit in data.get("suits", {}).values()]
    assert len(CATALOG.patterns) == entries + sum(len(suit["pieces"].split()) for suit in suits)


def test_every_pattern_is_found_by_its_name_and_from_its_own_item():
    for pattern in CATALOG.patterns:
        found = CATALOG.profile(pattern.item())
        assert CATALOG.find(pattern.name) == pattern
        assert (found.pattern, found.kind) == (pattern.name, pattern.kind)
        assert (found.basis, found.warnings) == (Basis.MAPPING, ())


def test_the_articles_lengths_are_marked_as_its():
    lengths = {"Large Knife": 1, "Shortsword": 2, "Broadsword": 3, "Bastard Sword": 5}
    for name, length in {**lengths, "Quarterstaff": 6, "Halberd": 9}.items():
        assert (CATALOG.find(name).length_ft, CATALOG.find(name).source) == (length, "article")
    assert CATALOG.find("Bo").source == CATALOG.find("Axe").source == "estimated"


def test_a_pattern_records_its_attacks():
    attacks = [(a.attack, a.damage_type, a.skill, a.hands) for a in CATALOG.find("Spear").attacks]
    assert attacks == [
        (Attack.THRUST, "imp", "Spear", 1),
        (Attack.THRUST, "imp", "Spear", 2),
        (Attack.THROW, "imp", "Thrown Weapon", 1),
    ]


def test_a_piece_is_a_share_of_its_suit_and_padding_adds_to_it():
    coif = CATALOG.find("Mail, Fine Coif, Padded")
    assert (coif.weight_lb, coif.dr, coif.crushing_dr) == (Fraction("6.3"), 5, 3)
    assert ("skull", -2, "crushing", False) in coif.item().protection


def test_the_built_in_mappings_load_without_pydantic():
    code = (
        "import sys; from glaive_gcs.core.catalog.catalog import Catalog; "
        "assert Catalog.load().patterns and 'pydantic' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_the_manuals_example_loads(load):
    manual = (ROOT / "docs" / "reference" / "gear-files.md").read_text(encoding="utf-8")
    catalog = load(manual.split("```toml")[1].split("```")[0])
    assert catalog.find("Chitin Cuirass").kind is Kind.ARMOR
    assert catalog.find("Chitin Greaves").weight_lb == 7


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_users_entry_maps_items_with_or_without_a_byte_order_mark(load, encoding):
    catalog = load('format = 1\r\n[weapons."Épée Bâtarde"]\r\nlike = "Longsword"\r\n', encoding)
    found = catalog.profile(item("Grande epee batarde", 4, *SWORD))
    assert (found.pattern, found.origins["length"]) == ("Épée Bâtarde", "Épée Bâtarde in ours.toml")


def test_a_users_entry_replaces_ours_and_keeps_its_aliases(load):
    catalog = load('format = 1\n[weapons.axe]\nlike = "Axe"\nlength = 3')
    assert catalog.profile(item("Battle Axe", 4, *AXE)).length_ft == 3
    assert len(catalog.patterns) == len(CATALOG.patterns)
    assert Catalog.load().find("Axe").length_ft == Fraction(5, 2)


def test_a_users_alias_beats_ours(load):
    catalog = load('format = 1\n[weapons.Saif]\nlike = "Dao"\naliases = ["Scimitar"]')
    assert catalog.profile(item("Scimitar", 3, *SWORD)).pattern == "Saif"
    assert catalog.find("Scimitar").name == "Saif"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lenght = 3", "did you mean length?"),
        ('length = "3 lb"', "write it like 3 ft"),
        ("length = 0", "should be above 0"),
        ("weight = nan", "is not a weight"),
        ("weight = true", "should be a number"),
        ('balance = "unbalaced"', 'did you mean "unbalanced"?'),
        ('features = ["trowing"]', 'did you mean "throwing"?'),
        ('attacks = "swing cut"', "write it like 'Axe/Mace: swing cut'"),
        ('attacks = "Brodsword: swing cut"', "did you mean 'Broadsword'?"),
        ('attacks = "Broadsword: slash"', "write swing or thrust"),
        ('like = "Brodsword"', "did you mean 'Broadsword'"),
        ('like = "Mail Shirt"', "under [armor]"),
        ('aliases = ["?"]', "should have a word"),
    ],
)
def test_a_mistake_names_the_file_line_key_and_fix(load, line, message):
    with pytest.raises(GlaiveError) as raised:
        load(f"format = 1\n[weapons.Saif]\n{line}\n")
    error = raised.value
    assert (error.path.endswith("ours.toml"), error.line) == (True, 3)
    assert line.split()[0] in error.problem
    assert message in error.problem


SUIT = '[suits.Bone]\nweight = 9\ndr = 2\nmaterial = "bone"\npieces = "leggs"\n'
PIECES = '[pieces]\nlegs = { name = "Legs", share = 1, covers = "leg" }'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[weapons]", "format is missing"),
        ("format = 2", "reads format 1"),
        ("format = 1\n[weapons.Saif]\nweight = 3", "line 2: .*has no length, attacks"),
        ('format = 1\n[weapons."?"]\nlike = "Axe"', "line 2: .*is no name"),
        (f"format = 1\n{SUIT}{PIECES}", 'line 6: pieces: .*did you mean "legs"'),
        (f"format = 1\n{SUIT}", r"add a \[pieces\] table"),
    ],
)
def test_an_incomplete_file_is_refused(load, text, message):
    with pytest.raises(GlaiveError, match=message):
        load(text)
