"""The lines of glaive.toml that would replace our guesses about an item."""

from fractions import Fraction

from glaive_gcs.assess.assessment import AssessedItem, Fighter
from glaive_gcs.campaign.snippet import override_lines
from glaive_gcs.catalog.overrides import ItemOverride
from glaive_gcs.catalog.profile import Basis, Kind


def correction_for(assessed: AssessedItem, fighter: Fighter) -> str | None:
    """TOML that holds what we guessed, for the user to edit; None if we guessed nothing."""
    profile = assessed.profile
    measured = (
        profile.basis is Basis.INFERRED and profile.kind is not Kind.NATURAL and assessed.modes
    )
    guesses = ItemOverride(
        length=profile.length_ft if measured else None,
        balance=profile.balance if measured and profile.kind is Kind.WEAPON else None,
        bow_st=Fraction(max(1, fighter.character.lifting_st)) if assessed.rating_assumed else None,
    )
    return override_lines(assessed.item.name, guesses) if guesses != ItemOverride() else None
