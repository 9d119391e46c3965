from collections.abc import Iterator

from glaive_gcs.campaign.campaign import Campaign, name_key
from glaive_gcs.checks.base import CampaignCheck, Census, SettingFault
from glaive_gcs.model.finding import CheckInfo, Severity

INFO = CheckInfo(
    "unused-override",
    Severity.NOTE,
    summary="A table in glaive.toml that matches nothing.",
    why="A misspelt or renamed item, character or path silently loses its corrections or "
    "limits. Unequipped gear counts as a match. This is judged only when every sheet "
    "under the `glaive.toml` was read, so checking a few files never reports it.",
    fix="Spell the name as the sheet does, or delete the table.",
)


_RESPELL = "spell it as the sheet does, or delete the table"


def _inspect(campaign: Campaign, census: Census) -> Iterator[SettingFault]:
    for name in (entry.character for entry in campaign.character_entries):
        if name_key(name) not in census.characters:
            yield SettingFault(("characters", name), name, None, "no sheet has this name", _RESPELL)
    for item, owner in ((entry.item, entry.character) for entry in campaign.item_entries):
        if owner is None and (None, name_key(item)) not in census.items:
            problem = "nobody has a weapon or armor of this name"
            yield SettingFault(("items", item), None, item, problem, _RESPELL)
        elif owner is not None and _lacks(census, name_key(owner), name_key(item)):
            problem = "they have no weapon or armor of this name"
            yield SettingFault(("characters", owner, "items", item), owner, item, problem, _RESPELL)
    for pattern in campaign.check.paths:
        if pattern not in census.path_tables:
            remedy = "give the path from this file's folder, or delete the table"
            yield SettingFault(
                ("check", "paths", pattern), None, None, f'no sheet is under "{pattern}"', remedy
            )


def _lacks(census: Census, owner: str, item: str) -> bool:
    """An unknown character is reported once, not again for each of their items."""
    return owner in census.characters and (owner, item) not in census.items


CHECK = CampaignCheck(INFO, _inspect)
