"""A library for people to read: a spreadsheet, a wiki page, or a shop list for players."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from importlib.resources import files
from typing import NamedTuple

from glaive_gcs.core.assess.assessment import AssessedMode, figure
from glaive_gcs.core.catalog.profile import Kind, Skip
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.attack import AttackMode
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.melee import format_reach
from glaive_gcs.formats.gcs.fields import Row
from glaive_gcs.formats.older.encodings import reopen
from glaive_gcs.jobs.annotate.anyone import stand_ins
from glaive_gcs.jobs.design.price import ESTIMATED
from glaive_gcs.jobs.library.contents import Entry, Library, defense_bonus, full_price, is_estimated
from glaive_gcs.jobs.library.eqp.stock import stock_weapons
from glaive_gcs.views import phrases
from glaive_gcs.views.drawing import as_csv, as_html, as_markdown, unbracketed
from glaive_gcs.views.json import item_record
from glaive_gcs.views.page import Block, Page, Table, Text, Title, paragraph
from glaive_gcs.views.sheet import CSV_COLUMNS, item_rows, wide_tables

_OF_A_SHEET = ("path", "character", "combat_st", "load_st", "item", "stock_damage", "working")
# Other programs rely on these: add only at the end.
_COLUMNS = (
    *("item", "group", "wielder", "price", "page", "tech_level", "skill"),
    *(column for column in CSV_COLUMNS if column not in _OF_A_SHEET),
    "price_is_estimate",
)

_SHOP_TITLE = "Arms and armor for sale"
_SHOP_HEADINGS = ("Item", "Price", "Weight", "TL", "What it does")
_STOCK_COLUMNS = {
    "parry": "Parry",
    "rate_of_fire": "RoF",
    "shots": "shots",
    "bulk": "Bulk",
    "recoil": "Rcl",
}
_REPLACED_COLUMNS = {"accuracy": "Acc", "range": "range", "reach": "reach", "strength": "ST"}


class _Offer(NamedTuple):
    """A line of a shop list."""

    entry: Entry
    name: str
    does: str


def library_csv(library: Library) -> bytes:
    """It begins with a byte-order mark, without which Excel garbles accents."""
    rows: list[dict[str, object]] = []
    for entry in library.entries:
        item = entry.item
        listing = {
            "group": " / ".join(entry.shelf),
            "wielder": library.wielder_label,
            "edition": library.fighter.ruleset.edition,
            "price": figure(item.cost) if item.cost else None,
            "price_is_estimate": is_estimated(item) if item.cost else None,
            "page": item.page,
            "tech_level": item.tech_level,
        }
        record = item_record(entry.assessed, library.fighter)
        if entry.ware.ordinary:
            rows.append({**record, **listing, "item": item.name, "notes": entry.ware.ordinary})
        rows += (row | listing for row in item_rows(entry.assessed, record))
    return unbracketed(as_csv([Table.of_records(_COLUMNS, rows)])).encode("utf-8-sig", "replace")


def wiki_markdown(library: Library) -> bytes:
    shelves: defaultdict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for entry in library.entries:
        shelves[entry.shelf[:2]].append(entry)
    page: list[Block] = [Title("GLAIVE armory", 1), _whom(library)]
    for shelf, entries in shelves.items():
        page += [Title(": ".join(shelf)), *_tables(entries)]
    return _without_rolls(page).encode("utf-8", "replace")


def with_entry(existing: bytes | None, library: Library) -> tuple[bytes, bool]:
    """The page with the library's one entry, and whether that took the place of another."""
    (entry,), file = library.entries, reopen(existing or b"")
    if not file.encoding.startswith("utf"):
        raise GlaiveError("this page is not in UTF-8; save it so, or name another file")
    line_end = "\r\n" if "\r\n" in file.text else "\n"
    title = Title(f"{entry.item.name} (GLAIVE)")
    section = _without_rolls([title, _whom(library), *_tables([entry])])
    section = section.removesuffix("\n").replace("\n", line_end)
    # Format 1 left the brackets in a heading.
    headings = "|".join(re.escape(draw([title]).strip()) for draw in (_without_rolls, as_markdown))
    # Our own lines only, so that whatever was written below them stays.
    ours = rf"(?m)^(?:{headings})(?:\s*\n(?:\||Figures for )[^\r\n]*)+"
    if found := re.search(ours, file.text):
        text = file.text[: found.start()] + section + file.text[found.end() :]
        return file.encode(text), found[0] != section
    gap = line_end * (1 if file.text.endswith("\n") else 2) if file.text else ""
    return file.encode(file.text + gap + section + line_end), False


def _without_rolls(page: Page) -> str:
    """Markdown with no square brackets: a Foundry journal rolls even escaped ones."""
    return as_markdown(page).replace("\\[", "(").replace("\\]", ")")


def _whom(library: Library) -> Text:
    return paragraph(f"Figures for {library.wielder_label} ({library.rules_name}).")


def _tables(entries: Sequence[Entry]) -> Page:
    ordinary, prices = [], []
    for ware, item, *_ in entries:
        if ware.ordinary:
            ordinary.append((item.name, phrases.pounds(item.weight_lb), ware.ordinary))
        if item.cost or item.page or item.tech_level:
            label = " (estimate)" if is_estimated(item) else ""
            price = format_number(item.cost) + label if item.cost else ""
            prices.append((item.name, price, item.tech_level, item.page))
    jewelry = [
        (each.item.name, phrases.pounds(each.item.weight_lb), "; ".join(each.remarks))
        for each in entries
        if each.item.is_jewelry
    ]
    return [
        *wide_tables([entry.assessed for entry in entries]),
        Table(("Weapon", "Weight", "Attacks"), ordinary),
        Table(("Jewelry", "Weight", "Powers"), jewelry),
        Table(("Item", "Price", "TL", "Page"), prices),
    ]


def shop_markdown(library: Library) -> bytes:
    return _without_rolls(_shop_page(library)).encode("utf-8", "replace")


def shop_html(library: Library) -> bytes:
    head = (files(__package__) / "shop.html").read_text(encoding="utf-8")
    return f"{head}{as_html(_shop_page(library))}</html>".encode("utf-8", "replace")


def _shop_page(library: Library) -> Page:
    # One model of bow is one row, however many strengths it is made in.
    models: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in library.entries:
        models[id(entry.ware)].append(entry)
    wares = [_offer(entries, library) for entries in models.values()]
    for facts in (_particulars, _fine_print, _in_the_book):
        wares = _told_apart(wares, partial(facts, library=library))
    shelves: defaultdict[str, list[tuple[str, ...]]] = defaultdict(list)
    for entry, name, does in wares:
        depth = 1 if entry.assessed.profile.kind in (Kind.BOW, Kind.CROSSBOW) else 2
        price, item = full_price(entry), entry.item
        marked = (
            phrases.dollars(price) + (" est." if is_estimated(item) else "") if price else "ask"
        )
        row = (name, marked, phrases.pounds(item.weight_lb), item.tech_level, does)
        shelves[": ".join(entry.shelf[:depth])].append(row)
    about = f"Figures are for {library.wielder_label}, under GLAIVE ({library.rules_name})."
    if any(is_estimated(entry.item) for entry in library.entries):
        about += " A price marked est. is an estimate."
    page: list[Block] = [Title(_SHOP_TITLE, 1), paragraph(about)]
    for title, rows in shelves.items():
        page += [Title(title), Table(_SHOP_HEADINGS, list(dict.fromkeys(rows)))]
    return page


def _offer(entries: Sequence[Entry], library: Library) -> _Offer:
    entry = max(entries, key=_merit)
    name, does = entry.item.name, "; ".join((*dict.fromkeys(_uses(entry)), *entry.remarks))
    if len(entries) > 1:
        least, shown, most = (
            format_number(each.item.rated_st or 0) for each in (entries[0], entry, entries[-1])
        )
        name, does = f"{entry.shelf[-1]} (ST {least} to {most})", f"At ST {shown}: {does}"
        if shown != most and entry.assessed.profile.kind is Kind.BOW:
            # A dear bow's worth is that it can be made stronger.
            bow, hands = entries[-1], (library.assessor, library.fighter)
            _, drawn = next(stand_ins(*hands, bow.item, bow.assessed, bow.override))
            strongest = bow._replace(assessed=drawn)
            does += f". For an archer of ST {most}: {'; '.join(_uses(strongest))}"
    return _Offer(entry, name, does)


def _told_apart(offers: Sequence[_Offer], facts: Callable[[Entry], Iterable[str]]) -> list[_Offer]:
    """Wares that read alike but differ in price gain those of their `facts` that not all share."""
    alike: defaultdict[str, list[int]] = defaultdict(list)
    for place, offer in enumerate(offers):
        alike[offer.does].append(place)
    told = list(offers)
    for does, places in alike.items():
        if len({full_price(offers[place].entry) for place in places}) > 1:
            own = {place: dict.fromkeys(facts(offers[place].entry)) for place in places}
            shared = set.intersection(*map(set, own.values()))
            for place in places:
                telling = (fact for fact in own[place] if fact and fact not in shared)
                told[place] = offers[place]._replace(does="; ".join((does, *telling)))
    return told


def _particulars(entry: Entry, library: Library) -> Iterator[str]:
    """What a buyer may be paying for, besides the figures that every line has."""
    profile = entry.assessed.profile
    yield from entry.item.modifiers
    if entry.assessed.modes and profile.length_ft:
        yield f"{format_number(profile.length_ft)} ft"
    for (_, weapon), use in zip(stock_weapons(entry, library), profile.uses, strict=False):
        kept = _REPLACED_COLUMNS if isinstance(use, Skip) else {}
        yield from _columns(weapon, kept | _STOCK_COLUMNS)


def _fine_print(entry: Entry, library: Library) -> Iterator[str]:
    """Only a library's notes: those on a sheet or in a file of designs may be secrets."""
    if entry.ware.row and not entry.ware.one_rating:
        notes = (entry.item.notes, *(mode.usage_notes for mode in entry.item.modes))
        parts = (part.strip() for text in notes for part in text.split(";"))
        yield from (part for part in parts if part != ESTIMATED)
        if legality := entry.ware.row.get("legality_class"):
            yield f"LC {legality}"


def _in_the_book(entry: Entry, library: Library) -> Iterator[str]:
    """GLAIVE may make equals of two wares that the book priced by their stock figures."""
    if entry.ware.stock_known:
        for mode, (_, weapon) in zip(entry.item.modes, stock_weapons(entry, library), strict=False):
            yield _stock_attack(mode, known=True)
            yield from (f"{each} (stock)" for each in _columns(weapon, _REPLACED_COLUMNS))
    yield entry.item.page and f"see {entry.item.page}"


def _columns(weapon: Row, labels: Mapping[str, str]) -> Iterator[str]:
    return (f"{label} {weapon[key]}" for key, label in labels.items() if key in weapon)


def _merit(entry: Entry) -> tuple[Number, ...]:
    """Ranks a bow's ratings by how well this archer shoots each."""
    stats = entry.assessed.modes[0].stats if entry.assessed.modes else None
    if not (stats and stats.damage and stats.flight):
        return (False,)
    return (True, stats.skill_penalty, stats.damage.dice.mean, stats.flight.max_yd)


def _uses(entry: Entry) -> Iterator[str]:
    assessed = entry.assessed
    yield from (_attack(mode) for mode in assessed.modes if mode.stats.usable)
    if assessed.modes and not any(mode.stats.usable for mode in assessed.modes):
        yield f"Unusable: {assessed.modes[0].stats.unusable_because}"
    db = defense_bonus(entry) if assessed.profile.kind is Kind.SHIELD else 0
    if db:
        yield f"DB {format_number(db)}"
    if entry.ware.ordinary:
        yield entry.ware.ordinary
    elif armor := assessed.armor:
        # A house rule's own line gives the DR that replaces the sheet's.
        dr = ", ".join(armor.worn.piece.dr) if armor.in_play else phrases.worn_dr_text(armor)
        yield dr or f"{'attacks ' if db else ''}by the stock rules"
    else:
        uses = zip(entry.item.modes, assessed.profile.uses, strict=True)
        kept = (mode for mode, use in uses if isinstance(use, Skip))
        yield from (_stock_attack(mode, known=entry.ware.stock_known) for mode in kept)


def _stock_attack(mode: AttackMode, *, known: bool) -> str:
    """An attack that GLAIVE does not cover, as the books' tables write it: `sw+2 cut`."""
    is_roll = mode.st_damage or (mode.listed_damage and mode.listed_damage.number)
    roll = phrases.listed_roll(mode.st_damage, mode.listed_damage) if is_roll else ""
    damage = phrases.roll_text(roll or mode.unread_damage, mode) if known else ""
    words = (mode.usage.lower(), damage, "(stock)" if damage else "(see the book)")
    return " ".join(filter(None, words))


def _attack(mode: AssessedMode) -> str:
    stats = mode.stats
    facts = [phrases.damage_text(mode)]
    if stats.reach:
        facts.append(f"reach {format_reach(stats.reach.hexes)}")
    if stats.flight:
        facts.append(f"range {phrases.range_text(stats)}, Acc {stats.flight.acc}")
    if stats.readying and stats.readying.seconds:
        facts.append(f"ready {phrases.ready_text(stats.readying)}")
    hands = "2H " if stats.grip.two_handed and not mode.source.ranged else ""
    return f"{hands}{stats.attack} {', '.join((*facts, *phrases.costs(stats)))}"
