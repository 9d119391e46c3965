"""Whether a designed sword is light enough to fence with."""

from dataclasses import replace

from glaive_gcs.assess.assessment import AssessedItem, AssessedMode
from glaive_gcs.rules.terms import Grip
from glaive_gcs.rules.wield import fencing_ability

_FENCING_NOTES = {
    "full": "Light enough to fence with.",
    "no-parry": "Light enough to fence with, but not for the fencing parry.",
    "too-heavy": "Too heavy to fence with.",
}


def with_fencing_limits(assessed: AssessedItem) -> AssessedItem:
    """Says whether a one-handed sword of any skill could be a fencing weapon in these hands."""

    def judged(mode: AssessedMode) -> AssessedMode:
        stats = mode.stats
        sword = mode.source.skills[:1] in (("Shortsword",), ("Broadsword",))
        if not (sword and stats.usable and stats.unbalance == 1 and stats.grip is Grip.ONE_HAND):
            return mode
        ability = fencing_ability(stats.wield_st, stats.load_st)
        notes = (
            (*stats.notes, _FENCING_NOTES[ability]) if mode is assessed.modes[0] else stats.notes
        )
        return replace(mode, stats=replace(stats, fencing=ability, notes=notes))

    return replace(assessed, modes=tuple(map(judged, assessed.modes)))
