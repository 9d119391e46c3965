"""The items on a sheet that `--onto` made, and taking up the request that made one."""

from collections.abc import Mapping
from typing import Any, TypedDict

from glaive_gcs.core.campaign.campaign import name_key
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.text.advice import shown, suggestion
from glaive_gcs.formats.gcs.document import GcsDocument
from glaive_gcs.formats.gcs.fields import table, text
from glaive_gcs.formats.gcs.made import Made, made_in
from glaive_gcs.formats.inert import inert
from glaive_gcs.jobs.design.request import DesignRequest, ItemRequest
from glaive_gcs.jobs.library.append import written
from glaive_gcs.jobs.request import FileSetting, SettingError
from glaive_gcs.jobs.roster.sheet import Sheet, open_sheet

_ELSEWHERE = {
    "gca5": "gear cannot be put on a GCA sheet; write a .gdf file with `library` in place of "
    "`onto`, load that as a data file in GCA, and add the item there",
    "gcs-xml": "gear cannot be put on a sheet in GCS's old XML; open and save it in GCS 4.20 to "
    "4.22, which makes it JSON, and try again",
}


class DesignedRecord(TypedDict):
    """A design on a sheet that can be reopened."""

    name: str
    job: str
    kind: str
    settings: dict[str, Any]
    """As keywords for the function that `job` names."""
    items: list[str]


class Designed(list[Made]):
    """The item that one request made, or the pieces of a suit."""

    @property
    def name(self) -> str:
        return text(self[0].data, "suit") or self[0].name

    @property
    def command(self) -> tuple[str, str]:
        return text(self[0].data, "job"), text(self[0].data, "kind")

    @property
    def settings(self) -> dict[str, Any]:
        return dict(table(self[0].data, "settings"))

    def is_called(self, name: str) -> bool:
        """A suit goes by its own name, and by that of any piece."""
        return key_of(name) in map(key_of, (self.name, *(item.name for item in self)))


def key_of(name: str) -> str:
    """The same for a name as it was typed, and as we wrote it."""
    return name_key(inert(name))


def designs_on(sheet: Sheet) -> list[Designed]:
    """In the sheet's order. Only GCS's JSON can have any."""
    found: dict[object, Designed] = {}
    for each in made_in(sheet.document.root) if isinstance(sheet.document, GcsDocument) else ():
        found.setdefault(text(each.data, "suit") or each.path, Designed()).append(each)
    return list(found.values())


def records_of_designs(sheet: Sheet) -> list[DesignedRecord]:
    return [
        {
            "name": each.name,
            "job": each.command[0],
            "kind": each.command[1],
            "settings": each.settings,
            "items": [item.name for item in each],
        }
        for each in designs_on(sheet)
    ]


def design_called(sheet: Sheet, name: str) -> Designed | None:
    found = [each for each in designs_on(sheet) if each.is_called(name)]
    if len(found) > 1:
        raise GlaiveError(f"it has {len(found)} designs called {shown(name)}; rename one in GCS")
    return found[0] if found else None


def json_document(sheet: Sheet) -> GcsDocument:
    if isinstance(sheet.document, GcsDocument):
        return sheet.document
    raise SettingError(_ELSEWHERE[sheet.document.generation])


def settings_of(request: ItemRequest, values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the values that describe the item, as JSON that the request can read again."""
    return {
        name: value if type(value) is int else written(name, value)
        for name, value in sorted(values.items())  # The order of the flags must not count.
        if value is not None and _describes_item(request, name)
    }


def _describes_item(request: ItemRequest, name: str) -> bool:
    setting = request.settings.get(name)
    return not (name in DesignRequest.settings or isinstance(setting, FileSetting | None))


def reopen(request: ItemRequest) -> None:
    """Gives the request its wielder, and what the item that it names was last asked to be."""
    assert request.onto
    is_another = request.wielder and request.wielder.real_path != request.onto.real_path
    if is_another or request.given_among(("st", "sm")):
        raise SettingError("the `onto` sheet is the wielder; drop `st`, `sm` and `wielder`")
    request.given["wielder"] = request.onto
    with open_sheet(request.onto) as sheet:
        json_document(sheet)
        name = request.reopen or request.name
        designed = design_called(sheet, name) if name else None
        if designed and not request.replace:
            _take_up(request, designed)
        elif request.reopen and not designed:
            names = [each.name for each in designs_on(sheet)]
            advice = suggestion(name, names) if names else "only gear that we put there can be"
            raise GlaiveError(f"it has no design called {shown(name)} to reopen; {advice}")


def _take_up(request: ItemRequest, designed: Designed) -> None:
    if designed.command != request.command:
        made_by = " ".join(designed.command)
        problem = f"{shown(designed.name)} was made by {shown(made_by)}"
        raise SettingError(f"{problem}; change it with that, or add `replace` to start afresh")
    passed_over = {*request.stated, *request.outdated()}
    for name, value in designed.settings.items():
        if _describes_item(request, name) and name not in passed_over:
            try:
                setattr(request, name, value)
            except SettingError as error:
                problem = f"{shown(designed.name)} holds a setting that we cannot read ({error})"
                raise SettingError(f"{problem}; give that one again, or add `replace`") from None
