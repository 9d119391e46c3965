"""The names of the modifiers that record a build on a sheet, written and read."""

import re
from collections.abc import Iterable

from glaive_gcs.rules.smithing.quality import Quality, Ware

_ARMOR_LABELS = {
    Quality.FINE: "Fine Armor",
    Quality.VERY_FINE: "Very Fine Armor",
    Quality.VERY_FINE_LIGHT: "Very Fine Armor (light)",
}
# The whole name, since "Mail, Fine" is a weave and "Fine Balance" another thing.
_QUALITY = re.compile(r"(?:quality\W+)?(very[ -])?fine(?: quality| armor)?\s*([(,].*)?", re.I)
_POWER = re.compile(r"item of power\W*([0-9]{1,3})?\)?", re.I)


def quality_label(ware: Ware, quality: Quality, qualifier: str = "") -> str:
    if ware is Ware.ARMOR:
        return _ARMOR_LABELS[quality]
    return f"{'Very ' if quality.is_very_fine else ''}Fine Quality ({qualifier or ware})"


def labelled_quality(name: str) -> Quality | None:
    """What a modifier of ours, or a stock one such as `Fine Quality`, stands for."""
    match = _QUALITY.fullmatch(name.strip())
    if not match:
        return None
    if not match[1]:
        return Quality.FINE
    return Quality.VERY_FINE_LIGHT if (match[2] or "").lower() == "(light)" else Quality.VERY_FINE


def carries_dr(name: str) -> bool:
    """Our quality modifiers for armor give the sheet their DR. The stock ones give none."""
    return name.strip() in _ARMOR_LABELS.values()


def power_label(points: int) -> str:
    return f"Item of Power {points}"


def power_points_among(names: Iterable[str]) -> int:
    matches = (_POWER.fullmatch(name.strip()) for name in names)
    return sum(int(match[1] or 1) for match in matches if match)
