"""The conditions by which a feature picks the skills, traits or weapons that it reaches."""

from collections.abc import Callable

from glaive_gcs.adapters.gcs.features import Feature
from glaive_gcs.adapters.gcs.fields import Row, number, table, text
from glaive_gcs.adapters.gcs.rows import filled, tags
from glaive_gcs.rules.exact import Number

# Each comparison's test, and the result of that test that makes it a match.
_COMPARISONS: dict[str, tuple[Callable[[str, str], bool], bool]] = {
    "is": (str.__eq__, True),
    "is_not": (str.__eq__, False),
    "contains": (str.__contains__, True),
    "does_not_contain": (str.__contains__, False),
    "starts_with": (str.startswith, True),
    "does_not_start_with": (str.startswith, False),
    "ends_with": (str.endswith, True),
    "does_not_end_with": (str.endswith, False),
}


def matches(holder: Row, key: str, owner: Row, *values: str) -> bool:
    """Whether the criterion at `key` accepts one of the values (a negative one: all of them).

    An absent criterion accepts anything. `owner` fills the placeholders in it.
    """
    if key not in holder:
        return True
    criterion = table(holder, key)
    comparison = _COMPARISONS.get(text(criterion, "compare"))
    if comparison is None:
        return True
    test, wanted = comparison
    qualifier = filled(criterion, "qualifier", owner).lower()
    for value in values or ("",):
        if test(value.lower(), qualifier):
            return wanted
    return not wanted


def matches_tags(feature: Row, owner: Row, target: Row) -> bool:
    key = "tags" if "tags" in feature else "category"
    return key not in feature or matches(feature, key, owner, *tags(target))


def matches_level(feature: Row, level: Number | None) -> bool:
    """`level` is relative to the skill's attribute; None, for no training, is below any other."""
    criterion = table(feature, "level")
    qualifier = number(criterion, "qualifier")
    match text(criterion, "compare"):
        case "is":
            return level == qualifier
        case "is_not":
            return level != qualifier
        case "at_least":
            return level is not None and level >= qualifier
        case "at_most":
            return level is None or level <= qualifier
    return True


class ByName:
    """Features filed by their `name` criterion, so that none need be tried on every row."""

    def __init__(self, features: list[Feature]) -> None:
        self._exact: dict[str, list[Feature]] = {}
        self._loose: list[Feature] = []
        for feature in features:
            criterion = table(feature.row, "name")
            if criterion.get("compare") == "is":
                name = filled(criterion, "qualifier", feature.owner.row).lower()
                self._exact.setdefault(name, []).append(feature)
            else:
                self._loose.append(feature)

    def may_pick(self, name: str) -> list[Feature]:
        return self._exact.get(name.lower(), []) + self._loose
