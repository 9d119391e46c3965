"""The estimate against published prices. With -s, this prints the figures for the manual."""

from statistics import median
from zlib import crc32

import pytest

import glaive_gcs
from glaive_gcs.house import HOUSE_RULES
from glaive_gcs.jobs.design.price import estimate_price
from glaive_gcs.jobs.library.job import empty_library, read_wares
from glaive_gcs.jobs.roster.choice import RuleChoice
from glaive_gcs.jobs.roster.request import WielderRequest
from glaive_gcs.workspace.search import OnDisk
from tests.outside import CORPUS, needs_corpus

pytestmark = needs_corpus


def priced(*books):
    """Each name once, with the first book's price."""
    library, found = empty_library(WielderRequest().under(RuleChoice(HOUSE_RULES))), {}
    for book in books:
        for ware in read_wares(OnDisk.named(CORPUS / "libraries" / f"{book}.eqp"), library):
            item = ware.item
            if item.cost and item.weight_lb and (item.modes or item.protection):
                assessed = library.assessor.assess_item(item, library.fighter, None)
                if assessed.computed:
                    found.setdefault(item.name, assessed)
    return found


@pytest.fixture(scope="module")
def basic_set():
    return priced("Basic Set Equipment")


@pytest.fixture(scope="module")
def later(basic_set):
    books = priced("Low Tech Equipment", "Martial Arts Equipment")
    return [each for name, each in books.items() if name not in basic_set]


@pytest.fixture(scope="module")
def held_out(later):
    """The rates were fitted to the Basic Set and to the other half."""
    return [each for each in of_kind(later, "weapon") if crc32(each.item.name.encode()) % 2]


def of_kind(gear, *kinds):
    return [each for each in gear if each.profile.kind in kinds]


def errors(label, gear, estimate):
    """The median error as a factor, and the share that is within × 1.5."""
    ratios = [float(estimate(each) / each.item.cost) for each in gear]
    factors = [max(ratio, 1 / ratio) for ratio in ratios]
    middle, near = median(factors), sum(factor <= 1.5 for factor in factors) / len(factors)
    print(f"\n{label}: {len(factors)} items, × {middle:.2f}, {near:.0%}")
    return middle, near


def as_listed(assessed):
    return estimate_price(assessed.item, assessed.profile).dollars


def as_designed(assessed):
    """With nothing but what a designer types: no name, skill or material."""
    profile, modes = assessed.profile, [mode.source for mode in assessed.modes]

    def worst(stroke):
        types = {mode.damage_type[:3].strip() for mode in modes if mode.st_damage == stroke}
        return next((each for each in ("cut", "imp", "cr") if each in types), "none")

    return glaive_gcs.design(
        "weapon",
        weight=float(profile.weight_lb),
        length=float(profile.length_ft),
        balance=str(profile.balance),
        swing=worst("swing"),
        thrust=worst("thrust"),
        thrown=next((mode.st_damage for mode in modes if mode.ranged), None),
        feature=[each for each in profile.features if "whip" in each],
    )["estimated_price"]


@pytest.mark.parametrize("estimate", [as_designed, as_listed])
def test_weapons_that_it_was_not_fitted_to(held_out, estimate):
    middle, near = errors(f"held out, {estimate.__name__}", held_out, estimate)
    assert len(held_out) >= 50
    assert middle <= 1.3
    assert near >= 0.65


def test_it_beats_one_rate_a_pound(held_out, basic_set):
    weapons = of_kind(basic_set.values(), "weapon")
    rate = median(each.item.cost / each.profile.weight_lb for each in weapons)
    flat, _ = errors("held out, one rate", held_out, lambda each: rate * each.profile.weight_lb)
    assert flat > errors("held out", held_out, as_listed)[0] + 0.2


def test_the_gear_that_it_was_fitted_to(basic_set, later):
    half = [each for each in later if crc32(each.item.name.encode()) % 2 == 0]
    low_tech = [each for each in basic_set.values() if each.item.tech_level in [*"01234"]]
    groups = {
        "weapons": of_kind([*basic_set.values(), *half], "weapon"),
        "bows": of_kind(low_tech, "bow", "crossbow", "sling"),
        "armor": of_kind(low_tech, "armor", "shield"),
    }
    for label, gear in groups.items():
        assert errors(f"fitted {label}", gear, as_listed)[0] <= 1.35


def test_bows_and_armor_that_it_was_not_fitted_to(later):
    """Low-Tech prices armor on a scale of its own, far above the Basic Set's."""
    assert errors("later bows", of_kind(later, "bow", "crossbow", "sling"), as_listed)[0] < 2
    assert errors("later armor", priced("Low Tech Instant Armor").values(), as_listed)[0] < 3
