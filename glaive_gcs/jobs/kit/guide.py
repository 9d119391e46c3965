"""What a kit tells its readers: what to do with each file, and the rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from glaive_gcs.formats.document import Generation
from glaive_gcs.jobs.report.handout import Handout
from glaive_gcs.views.drawing import as_html
from glaive_gcs.views.page import Block, Title, paragraph

NAME, RULES, CARDS, PLAYERS = "Read me.txt", "Rules.html", "Cards.html", "Players"


class SheetKind(NamedTuple):
    suffix: str
    use: str
    libraries: str
    """What its owner can do with the shared folder's libraries."""


_FIXED = "The figures are fixed: when your ST or gear changes, send the sheet back to your GM."
_TOO_OLD = "Its libraries are for a GCS that cannot open a sheet this old; ask your GM for gear."
LIVE = SheetKind(
    ".gcs",
    "Open it in GCS 5.43 or later, and play from it. Its attacks roll GLAIVE's damage, which "
    "follows your ST. To refresh reach and range, or to convert a stock weapon that you add, send "
    "it back to your GM. For Foundry, save it in GCS and then import it.",
    "Take weapons and armor from its libraries, not the stock ones.",
)
ROWS = SheetKind(
    ".gcs",
    "Open it in the GCS that saved it. Roll the attacks whose names begin with GLAIVE, in place of "
    f"the stock ones beside them. {_FIXED}",
    _TOO_OLD,
)
_IN_NOTES = f"Its attacks are still the stock ones: roll GLAIVE's, from each item's notes. {_FIXED}"
XML = SheetKind(".gcs", f"Open it in the GCS that saved it. {_IN_NOTES}", _TOO_OLD)
GCA = SheetKind(
    ".gca5",
    f"Open it in GCA 5, and keep your original until you have seen it load. {_IN_NOTES}",
    "Of its libraries, only the .gdf is for GCA.",
)
KINDS: dict[Generation, SheetKind] = {"gcs": LIVE, "gcs-1": ROWS, "gcs-xml": XML, "gca5": GCA}

_INSTALL = "Copy it into the folder GCS/User Library{}, in your home folder."
_DRAG = f"{_INSTALL.format('')} Open it in GCS's Library Explorer, and drag"
_USES = {
    ".eqp": f"Weapons and armor, for GCS 5.43 or later. {_DRAG} an item onto your sheet. Its "
    "damage and notes follow whoever holds it; for reach, range and any skill penalty, go by the "
    "notes. When you are sent a new one, replace the file and use Sync with Source.",
    ".gdf": "Weapons and armor, for GCA 5. Add it to your library as a data file. Its figures are "
    "for ST 10, so send your sheet to your GM for your own.",
    ".eqm": f"For GCS: {{}}. {_DRAG} a modifier onto an item of yours.",
    ".adq": f"For GCS: {{}}. {_DRAG} a trait onto your sheet.",
    ".body": f"For GCS: {{}}, for a new character. {_INSTALL.format('/Settings')} Then choose it "
    "from the menu of the sheet's Body Type settings.",
}
_IN_PLACE = "with GLAIVE's attacks, to use in place of the stock one in GCS 5.43 or later."
NO_GEAR = {".adq": "trait", ".skl": "skill", ".spl": "spell"}
CONVERTED = {
    ".eqp": f"An equipment library {_IN_PLACE} {_DRAG} an item onto your sheet.",
    **{
        suffix: f"A {row} library {_IN_PLACE} {_DRAG} a {row} onto your sheet."
        for suffix, row in NO_GEAR.items()
    },
    ".gct": f"A template {_IN_PLACE} {_INSTALL.format('')} Open it, and apply it to your sheet.",
}
_RULES_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Rules in force</title>
<style>
body { font: 15px/1.35 Georgia, serif; max-width: 44em; margin: 1em auto; padding: 0 .6em }
h2, h3 { margin: .8em 0 0; break-after: avoid }
h3, p { font-size: 1em; margin-bottom: 0 }
p { margin-top: 0 }
th, td { padding: .1em .4em; text-align: left; border-bottom: 1px solid #ccc }
</style>
"""


def for_gm(groups: Sequence[str]) -> bytes:
    whom = "those whose own folder names it" if groups[1:] else "all the players"
    own = "Send each folder in it to that player alone: a sheet may hold secrets."
    return _listing([*((name, f"Send it to {whom}.") for name in groups), (PLAYERS, own)])


def for_player(sheet_name: str, kind: SheetKind, group: str) -> bytes:
    return _listing(
        [
            (sheet_name, f"Your character, with GLAIVE's figures. {kind.use}"),
            (CARDS, "Your weapons and armor as they are today, to print. Open it in a browser."),
            (f"The folder {group}", f"Your GM sends this too. {kind.libraries}"),
        ]
    )


def use_of(suffix: str, purpose: str) -> str:
    """What to do with a library that we generate."""
    return _USES.get(suffix, "For GCS: {}.").format(purpose)


def for_everyone(uses: Mapping[str, str]) -> bytes:
    """`uses` are those of the libraries, by name."""
    rules = f"The rules in force. Open it in a browser. Your cards are in your own {CARDS}."
    return _listing([(RULES, rules), *uses.items()])


def _listing(uses: Iterable[tuple[str, str]]) -> bytes:
    return "\n".join(f"{name}\n{use}\n" for name, use in uses).encode()


def rules_page(handout: Handout) -> bytes:
    page: list[Block] = [Title(f"Rules in force: GLAIVE {handout.name}", 1)]
    for title, topics, source in handout.chapters:
        page.append(Title(f"{title}, from {source}" if source else title))
        for term, text, table in topics:
            page += [Title(term, 3), paragraph(text), *filter(None, [table])]
    return f"{_RULES_HEAD}{as_html(page)}</html>\n".encode()
