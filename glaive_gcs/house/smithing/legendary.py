"""The supernatural features that enhancement points buy for a legendary weapon."""

from glaive_gcs.house.smithing.purchases import Offer, Purchase
from glaive_gcs.house.smithing.quality import Ware

LEGENDARY_SKILL = 20
LEGENDARY_ENCHANTMENT_POWER = 20
CRITICAL_UP_TO = {"deadly-weapon": 5, "lethal-weapon": 6, "fatal-weapon": 7}


def _power(
    name: str, points: int, summary: str, *, levels: bool = False, melee_only: bool = False
) -> Purchase:
    offer = Offer(points, summary, most=None if levels else 1, least=0)
    wares = (Ware.MELEE,) if melee_only else (Ware.MELEE, Ware.RANGED)
    return Purchase(name.lower().replace(" ", "-"), name, dict.fromkeys(wares, offer), True)


# Names and points are the article's, in its order.
LEGENDARY_POWERS = (
    _power(
        "Danger Warn",
        4,
        "Its bearer readies it, or feels the urge to, before any danger, seen or not.",
    ),
    _power(
        "Perfect Balance",
        4,
        "Never needs readying after an attack, however heavy it is.",
        melee_only=True,
    ),
    _power(
        "Focused Weapon",
        3,
        "Holds a Focus Point a level, up to half of the smith's own, rounded up.",
        levels=True,
    ),
    _power("Deadly Weapon", 5, "An attack roll of 5 or less is a critical hit."),
    _power("Lethal Weapon", 7, "An attack roll of 6 or less is a critical hit."),
    _power("Fatal Weapon", 9, "An attack roll of 7 or less is a critical hit."),
    _power(
        "Intuitive Parry",
        6,
        "Parries even bullets and unseen blows, with +2 against penalties to parry missiles.",
        melee_only=True,
    ),
    _power(
        "Killer Weapon",
        4,
        "Each level moves critical hit table rolls 1 outward, and critical miss rolls 1 toward 10.",
        levels=True,
    ),
    _power(
        "Treacherous Weapon",
        4,
        "Foes parry and block it at -1 a level; dodges are unaffected.",
        levels=True,
    ),
    _power(
        "Defending Weapon",
        4,
        "+1 to Parry a level. Better Parry must first have raised its Parry to +1.",
        levels=True,
        melee_only=True,
    ),
    _power(
        "Localized Damage", 4, "Ignores 1 DR a level, even seamless or magical DR.", levels=True
    ),
    _power("Spirit of the Masters", 4, "+1 to attack rolls a level.", levels=True),
    _power(
        "Presence of the Masters",
        6,
        "+1 a level to its wielder's cinematic skills and maneuvers.",
        levels=True,
    ),
    _power(
        "Loyal Weapon",
        5,
        "Finds its way back to its owner or a direct heir, unless given away or sold.",
    ),
    _power(
        "Enduring Weapon",
        2,
        "Never rusts, dulls or needs care. It can be broken, but mends as new.",
    ),
    _power(
        "Versatile Defense",
        2,
        "Each 2 FP buys an attack, at the usual penalties, during an All-Out Defense.",
    ),
    _power(
        "Bloodlust Weapon",
        2,
        "Each 1 FP buys a defense, at the usual penalties, after an All-Out Attack.",
    ),
    _power("Defender of the Gods", 15, "Roll 4d to defend and discard any one die."),
    _power("Perfect Weapon", 15, "Roll 4d to attack and discard any one die."),
    _power("Pushing Weapon", 5, "Its wielder can take a full Move and still attack normally."),
    _power(
        "Determination of Champions", 10, "Spares its wielder the loss of 1 FP each turn of combat."
    ),
    _power("Precise Weapon", 3, "Hit location penalties shrink by 1 a level.", levels=True),
    _power(
        "War Amulet",
        5,
        "Its wielder suffers no critical hit effects, even from Deadly, Lethal or Fatal weapons.",
    ),
    _power(
        "Magic Scourge",
        2,
        "Each level gives +1 Magic Resistance to harmful spells and 1 DR against magic.",
        levels=True,
    ),
    _power(
        "Clairvoyant Weapon", 4, "Attacks take no penalty for poor visibility or an unseen foe."
    ),
    _power(
        "Fleet Weapon", 2, "+1 initiative a level, from the moment it is taken up.", levels=True
    ),
    _power("Familiar Weapon", 3, "Any similar weapon skill wields it at no penalty."),
)
