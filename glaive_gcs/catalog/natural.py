"""Telling punches, kicks, strikers and bites apart."""

from glaive_gcs.catalog.names import words_of
from glaive_gcs.catalog.profile import Method, Skip, Use
from glaive_gcs.catalog.skills import INNATE_ATTACK, stock_reason
from glaive_gcs.model.attack import AttackMode

BITE = Skip("a bite keeps its own damage")
PUNCH, KICK, STRIKER = Use(Method.PUNCH), Use(Method.KICK), Use(Method.STRIKER)

# English, then German, French, Spanish, Portuguese and Italian.
_WORDS: dict[Use | Skip, str] = {
    BITE: "bite teeth tooth fang beak peck jaws chomp nibble "
    "biss zähne schnabel morsure mordisco mordedura mordida morso",
    KICK: "kick kicking hoof hooves trample stomp stamp knee hind boot "
    "tritt fusstritt huf hufe trampeln pied patada chute calcio",
    STRIKER: "striker horn antler tusk tail stinger butt headbutt hörner schwanz",
    PUNCH: "punch fist claw talon slash elbow "
    "schlag faustschlag faust klaue klauen kralle krallen poing puñetazo soco pugno",
}
_SIGNS = {use: frozenset(words_of(text)) for use, text in _WORDS.items()}


def limb_named(text: str) -> Use | Skip | None:
    words = words_of(text)
    return next((use for use, signs in _SIGNS.items() if not signs.isdisjoint(words)), None)


def natural_use(trait_name: str, mode: AttackMode) -> Use | Skip:
    """By the mode's name, else the trait's, else the dice: only a hand does less than thrust."""
    limb = limb_named(mode.usage) or limb_named(trait_name)
    trait = words_of(trait_name)
    if mode.ranged or (mode.st_damage is None and "innate" in trait):
        return INNATE_ATTACK
    if mode.st_damage is None:
        return BITE if limb is BITE else stock_reason(mode)
    if limb in (PUNCH, BITE) and "striker" in trait:
        return STRIKER
    if limb:
        return limb
    below_thrust = mode.listed_damage is not None and mode.listed_damage.mean < 0
    return PUNCH if mode.st_damage == "thrust" and below_thrust else STRIKER
