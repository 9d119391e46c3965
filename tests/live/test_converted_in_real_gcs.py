"""The real GCS runs the scripts of every converted sheet in the corpus."""

import json
import warnings
from collections import Counter

import pytest

import glaive_gcs
from glaive_gcs.adapters.gcs import stock
from glaive_gcs.adapters.gcs.additions import equipment_paths, trait_paths
from glaive_gcs.adapters.gcs.items import attack_places
from glaive_gcs.live.wording import row_notes
from tests.adapters.gcs import builders as b
from tests.adapters.gcs import rollable
from tests.adapters.gcs.saved import corpus_sheets, resaved, saved_dice
from tests.outside import needs_corpus, needs_gcs

pytestmark = [needs_corpus, needs_gcs, pytest.mark.filterwarnings("ignore::UserWarning")]


def converted(data):
    with warnings.catch_warnings(action="ignore"):
        return glaive_gcs.annotate(data, live=True)


def stronger(data, by):
    root = json.loads(data)
    if "attributes" not in root:
        return b.to_bytes(root | {"ST": root["ST"] + by})
    st = next(each for each in root["attributes"] if each["attr_id"] == "st")
    st["adj"] = st.get("adj", 0) + by
    return b.to_bytes(root)


def owners(data):
    root = json.loads(data)
    return [row for _, row in (*equipment_paths(root), *trait_paths(root))]


@pytest.fixture(scope="module")
def sheets():
    """The name of each that this GCS opens, its bytes, and those converted."""
    found = ((name, data) for name, data in corpus_sheets() if json.loads(data)["version"] > 1)
    return [(name, data, converted(data)) for name, data in found]


def test_damage_and_notes_follow_st(sheets, tmp_path):
    saved = resaved(tmp_path / "live", [stronger(live, 3) for *_, live in sheets])
    counts, wrong = Counter(), []
    for (name, *_), data in zip(sheets, saved, strict=True):
        sheet = b.document(data)._sheet
        for each in rollable.assessed(data, unequipped=True).items:
            row = sheet.rows[each.item.key]
            places = attack_places(row, each.item.natural)
            for mode in each.modes if not each.item.library_entry else ():
                weapon, damage = row["weapons"][places[mode.source.position]], mode.stats.damage
                counts["attacks" if damage else "unusable"] += 1
                due = damage and stock.shown(damage.dice, sheet.wielder.adds_become_dice)
                if damage and saved_dice(weapon) != due:
                    wrong.append((name, each.item.name, saved_dice(weapon), due))
            for note in (
                one
                for one in row.get("modifiers", [])
                if "<script>if(" in one.get("local_notes", "")
            ):
                counts["notes"] += 1
                shown = note.get("calc", {}).get("resolved_notes", "")
                due = row_notes([mode.stats for mode in each.modes])
                # The level still holds the penalty of the weaker ST.
                if shown != due and "skill" not in shown + due:
                    wrong.append((name, each.item.name, shown, due))
    print(len(sheets), counts)
    assert wrong == []
    assert counts["attacks"] > 1500


def test_a_save_changes_nothing_but_the_attacks(sheets, tmp_path):
    before = resaved(tmp_path / "stock", [data for _, data, _ in sheets])
    # Saved once first, so that each starts from this release's own figures.
    written = [converted(data) for data in before]
    after = resaved(tmp_path / "live", written)
    wrong = []
    for (name, *_), original, live, saved in zip(sheets, before, written, after, strict=True):
        old, new = json.loads(original), json.loads(saved)
        if any(old.get(key) != new.get(key) for key in ("calc", "attributes", "skills")):
            wrong.append((name, "the character"))
        if [row.get("calc") for row in owners(original)] != [
            row.get("calc") for row in owners(saved)
        ]:
            wrong.append((name, "points, weights or costs"))
        if converted(saved) != saved:
            wrong.append((name, "a figure that we wrote"))
        if json.loads(glaive_gcs.strip(saved)) != old:
            wrong.append((name, "stripping"))
        if (
            glaive_gcs.show(saved) != glaive_gcs.show(original)
            or glaive_gcs.strip(live) != original
        ):
            wrong.append((name, "reading"))
    assert wrong == []
