"""For a form: what the sheets offer `hit` to choose from."""

from glaive_gcs.core.assess.assessment import AssessedItem, Assessment
from glaive_gcs.core.campaign.campaign import name_key
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File
from glaive_gcs.core.model.physique import HUMANOID
from glaive_gcs.core.rules.injury import DamageType
from glaive_gcs.jobs.hit.strike import strikes_of
from glaive_gcs.jobs.hit.target import RANDOM
from glaive_gcs.jobs.roster.request import Choices
from glaive_gcs.jobs.roster.sheet import open_sheet


def hit_choices(attacker: Assessment | None, target: File | None, weapon: str) -> Choices:
    """The attacks are those of the `weapon`, or else of all that is equipped."""
    locations = list(HUMANOID)
    if target:
        with open_sheet(target) as sheet:
            locations = list(sheet.document.physique().locations)
    armed = [each for each in attacker.items if _attacks(each)] if attacker else []
    named = [each for each in armed if name_key(each.item.name) == name_key(weapon)]
    in_use = named or [each for each in armed if each.item.equipped]
    return {
        "weapon": [each.item.name for each in armed],
        "mode": [attack for each in in_use for attack in _attacks(each)],
        "type": list(map(str, DamageType)),
        "location": [*locations, RANDOM],
    }


def _attacks(assessed: AssessedItem) -> list[str]:
    try:
        strikes = strikes_of([assessed], assessed.item.name, "")
    except GlaiveError:  # It has none that can be worked out.
        return []
    return [each.name.rpartition(": ")[2] for each in strikes]
