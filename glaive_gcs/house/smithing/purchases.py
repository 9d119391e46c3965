"""What enhancement points buy, and reading such purchases from what people write."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from importlib.resources import files
from typing import NamedTuple, cast

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.grant import Figure
from glaive_gcs.house.smithing.materials import Ware


class Offer(NamedTuple):
    """A purchase's terms for one kind of item."""

    points: int
    """The enhancement points that each level costs."""
    summary: str
    """What it does, with a field for the amount."""
    step: int
    """The amount that each level gives."""
    figure: Figure | None
    """The figure on a sheet that the amount is added to, if there is one."""
    most: int | None = None
    least: int | None = None
    """Levels below 0 are flaws, which give their points back. None sets no limit of its own."""

    def effect(self, level: int) -> str:
        return self.summary.format(self.step * level)

    @property
    def terms(self) -> str:
        """For a list of what is on offer."""
        return f"{self.effect(1)} {self.points} EP{'' if self.most == 1 else ' a level'}."


class Purchase(NamedTuple):
    id: str
    name: str
    offers: dict[Ware, Offer]
    legendary: bool = False

    def label(self, level: int = 1) -> str:
        """Its name on a sheet: `Extra Reach +1`, `Less Weight -2`, `Perfect Balance`."""
        has_levels = any(offer.most != 1 for offer in self.offers.values())
        return f"{self.name} {level:+}" if has_levels or level != 1 else self.name


MOST_WEIGHT_CUT_PERCENT = dict.fromkeys(Ware, 90) | {Ware.ARMOR: 80}
MOST_DB = 3
PARRY_SCALE = ("No", "-1", "0U", "0", "+1")

LEGENDARY_SKILL = 20
LEGENDARY_ENCHANTMENT_POWER = 20
CRITICAL_UP_TO = {"deadly-weapon": 5, "lethal-weapon": 6, "fatal-weapon": 7}


def _read_table() -> dict[str, Purchase]:
    """Names and points are the article's, in its order. Wares on other terms take another row."""
    table = (files(__package__) / "purchases.csv").read_text(encoding="utf-8")
    found: dict[str, Purchase] = {}
    for row in csv.DictReader(table.splitlines()):
        most, least = (int(row[key]) if row[key] else None for key in ("most", "least"))
        step, figure = int(row["step"] or 1), cast(Figure | None, row["figure"] or None)
        offer = Offer(int(row["points"]), row["summary"], step, figure, most, least)
        new = Purchase(row["id"], row["name"], {}, legendary=bool(row["legendary"]))
        offers = found.setdefault(new.id, new).offers
        offers.update((Ware(each), offer) for each in row["wares"].split())
    return found


PURCHASES = _read_table()

_VERSION = re.compile(r" \([a-z][^()]*\)$")
"""What tells apart the versions of a modifier: the `(swings)` of `Extra Cutting Damage +1`."""
_LEVEL_AT_THE_END = re.compile(r"(?<![0-9])([+-]?[0-9]{1,3})\)?$")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


_BY_NAME = {_letters(purchase.name): purchase for purchase in PURCHASES.values()}
_BY_ID = {_letters(purchase.id): purchase for purchase in PURCHASES.values()}


def enhancements_among(names: Iterable[str]) -> dict[str, int]:
    """The levels, by id, that an item's modifiers name. Other modifiers are passed over.

    Only display names count here: ids such as `reach` would claim modifiers that are not ours.
    """
    levels: Counter[str] = Counter()
    for key, level in map(_split, names):
        if key in _BY_NAME:
            levels[_BY_NAME[key].id] += level
    return dict(levels)


def parse_enhancements(texts: Iterable[str], ware: Ware | None = None) -> dict[str, int]:
    """The levels, by id, that a user asked for, as in `reach`, `less-weight=-2`, `Extra DR +1`."""
    levels: Counter[str] = Counter()
    for text in texts:
        key, level = _split(text)
        purchase = _BY_ID.get(key) or _BY_NAME.get(key)
        if not purchase:
            known = [each.id for each in purchases_for(ware)] if ware else list(PURCHASES)
            close = get_close_matches(key[:40], known, 1)
            advice = f"did you mean {close[0]}?" if close else f"use one of {', '.join(known)}"
            raise GlaiveError(f"{text[:40]!r} is not an enhancement; {advice}")
        levels[purchase.id] += level
    return dict(levels)


def purchases_for(ware: Ware) -> list[Purchase]:
    return [purchase for purchase in PURCHASES.values() if ware in purchase.offers]


def _split(text: str) -> tuple[str, int]:
    text = _VERSION.sub("", text.strip().replace("−", "-"))
    match = _LEVEL_AT_THE_END.search(text)
    return (_letters(text[: match.start()]), int(match[1])) if match else (_letters(text), 1)
