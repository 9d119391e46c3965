"""The rules in force in one campaign, explained to its players."""

from collections.abc import Collection, Iterator
from pathlib import PurePath
from typing import NamedTuple

from glaive_gcs.core.campaign.campaign import Campaign
from glaive_gcs.core.campaign.keys import Limits
from glaive_gcs.core.campaign.stock import AttackKind
from glaive_gcs.core.rules.exact import Number, format_number
from glaive_gcs.core.rules.grip import GRIP_FACTORS, STRAINS, WIELD_ST_PER_LB
from glaive_gcs.core.rules.melee import CLUMSY_SECONDS, EXTENDED_REACH_PENALTY, PENALTY_PER_READY
from glaive_gcs.core.rules.ruleset import Options, Ruleset
from glaive_gcs.jobs.house_rule import HouseRules
from glaive_gcs.jobs.report.weights import ZONES
from glaive_gcs.views.page import Chapter, Table, Topic

_LOAD_ST = {"4e": "half of your Basic Lift", "3e": "your Lifting ST, scaled for your size"}
_IMPALING_LIMITS = {
    "simple": "A stab can go only as deep as its blade. Do not roll the limit: read it as the most "
    "that its dice can show. With “limit 2d” a roll above 12 counts as 12, and with “limit 1d-3” "
    "one above 3 counts as 3. Then subtract DR and multiply for impaling as usual. A limit that "
    "your dice cannot pass is not shown.",
    "advanced": "Roll a stab's full damage and subtract DR. The blade's length caps only the extra "
    "injury for impaling. Do not roll the limit: read it as the most that its dice can show, so "
    "“limit +1d” is +6 and “limit +1d-3” is +3. With that one, 5 points past DR wound for 8, not "
    "10. Double the limit in the vitals, for 11; the skull and eyes have none. A limit that your "
    "dice cannot pass is not shown.",
    "off": "There is none: a short blade stabs for its full damage.",
}


class Handout(NamedTuple):
    config: str
    """Its glaive.toml, after the name of that file's folder."""
    name: str
    chapters: list[Chapter]


def handout_of(campaign: Campaign, known: HouseRules) -> Handout:
    chapters = [
        *glaive_chapters(campaign.ruleset, campaign.keep_stock),
        Chapter("In this campaign", list(_limits(campaign))),
        *(rule.chapter(campaign) for rule in known if rule.name in campaign.house),
    ]
    file, name = campaign.file, campaign.ruleset.name_with(campaign.house)
    config = PurePath(file.real_path.parent.name, file.path.name).as_posix() if file else ""
    return Handout(config, name, [chapter for chapter in chapters if chapter.topics])


def glaive_chapters(ruleset: Ruleset, kept: Collection[AttackKind] = ()) -> list[Chapter]:
    return [
        Chapter("In a fight", list(_fighting(ruleset))),
        Chapter("Choosing your gear", list(_choosing(ruleset, kept))),
    ]


def _limits(campaign: Campaign) -> Iterator[Topic]:
    check, limits = campaign.check, campaign.check.limits
    if kinds := ", ".join(campaign.keep_stock):
        yield Topic("Unchanged", f"These kinds of attack keep your sheet's figures: {kinds}.")
    if limits.max_damage is not None:
        yield Topic("Damage", f"No attack may average more than {limits.max_damage}.")
    if limits.max_dr is not None:
        yield Topic("DR", f"At most {limits.max_dr} on any location, worn and natural together.")
    if limits.max_ready_seconds is not None:
        yield Topic("Readying", f"No weapon may need more than {limits.max_ready_seconds} s.")
    if limits.banned_items:
        names = (name.replace("*", "…") for name in limits.banned_items)
        yield Topic("Banned", f"{', '.join(names)}.")
    if limits.require_annotations:
        yield Topic("Your sheet", "It must have its GLAIVE figures written in.")
    if any(scope.limits != Limits() for scope in check.paths.values()):
        yield Topic("Exceptions", "Some characters have limits of their own; ask the GM.")


def _fighting(ruleset: Ruleset) -> Iterator[Topic]:
    options = ruleset.options
    yield Topic(
        "Damage",
        "Roll the large figure on your card; a sheet that is converted to GLAIVE shows the same. "
        "Your ST, the weapon and your bonuses are all in it. “Stock” is the figure without GLAIVE, "
        "and “avg” is how far the average has moved. Attacks under “Stock figures apply” are not "
        "GLAIVE's.",
    )
    yield Topic(
        "Skill",
        "A tag such as “skill -2” is a penalty to your rolls with that attack. Where your sheet "
        "says “included”, the level beside it has the penalty already.",
    )
    yield from _readying(options)
    yield Topic("Impaling limit", _IMPALING_LIMITS[options.impaling_limit])
    yield Topic("Reach", " ".join(_reach(options)))
    yield Topic("Range", " ".join(_range(ruleset)))


def _readying(options: Options) -> Iterator[Topic]:
    if options.readying == "simple":
        yield Topic(
            "Ready",
            "After an attack, take that many Ready maneuvers before you use the weapon again. "
            "At “0 s”, or with no figure, you can strike every turn.",
        )
    else:
        by_skill = options.skill_recovery == "ready-step"
        step = "a third of your skill, rounded up" if by_skill else PENALTY_PER_READY
        always = " Every weapon, even a fist, is left at -1 or worse."
        yield Topic(
            "Ready",
            "“1 s, -2” means that after an attack you must take one Ready maneuver, and can then "
            "attack or parry at -2. Take one more Ready to be rid of the penalty; until you do "
            f"it stays, but does not grow. Each Ready removes {step}."
            + (always if options.readying == "round-up" else ""),
        )
    axes = (
        "An axe or mace parries with its haft, and recovers as from a thrust."
        if options.haft_parry
        else "An axe or mace recovers as from a swing, and a sword or polearm as from a thrust."
    )
    yield Topic(
        "After a parry",
        f"Ready as after an attack, unless a tag “after parry” gives another figure. {axes}",
    )
    if options.slow_recovery:
        yield Topic(
            "Very slow weapons",
            f"At Ready {CLUMSY_SECONDS} s, roll for balance after each attack or fall, at +2 if "
            "you hit something heavy. If you try to attack with anything slower, you just fall.",
        )


def _reach(options: Options) -> Iterator[str]:
    yield "The farthest that you can strike, in yards; C is close combat."
    if options.extended_reach:
        yield f"Where your card offers it, stretch for more at {EXTENDED_REACH_PENALTY} to hit."
    if options.long_weapon_to_hit:
        yield "A very long weapon takes a range penalty, which its card gives."


def _range(ruleset: Ruleset) -> Iterator[str]:
    yield "In yards: damage is halved beyond the first figure, and the second is the farthest."
    if ruleset.options.indirect_fire:
        yield "Beyond the first you must arc the shot, at -1 to hit, or -2 near the farthest."
    yield "Add Acc when you Aim."
    if ruleset.edition == "3e":
        yield "With no Aim, you are at -4 if your adjusted skill is below the Snap Shot number, SS."
    yield "“Cock” is the time to draw a crossbow."


def _choosing(ruleset: Ruleset, kept: Collection[AttackKind]) -> Iterator[Topic]:
    grips = [(grip, _times(by.combat), _times(by.load)) for grip, by in GRIP_FACTORS.items()]
    yield Topic(
        "Your two strengths",
        "Combat ST, your Striking ST, sets your damage; a heavier weapon adds more. Load ST, "
        f"{_LOAD_ST[ruleset.edition]}, sets how well you handle it. Your grip multiplies both.",
        Table(("Grip", "Combat ST", "Load ST"), grips),
    )
    strains = [
        (zone, f"up to Load ST {_times(row.up_to)}", _times(row.recovery_factor))
        for zone, row in zip(ZONES, STRAINS, strict=False)
    ]
    yield Topic(
        "The gauge",
        f"A hand weapon's Wield ST is {WIELD_ST_PER_LB} × its weight in pounds. The marker shows "
        "it against your Load ST in that grip. Longer recovery means more Readies.",
        Table(("Gauge", "Wield ST", "Recovery"), [*strains, (ZONES[-1], "above that", "unusable")]),
    )
    yield Topic(
        "The stepped chart",
        "What the same weapon would do for you if it were lighter or heavier. The dot marks the "
        "one that you carry.",
    )
    yield Topic("Armor", " ".join(_armor(ruleset.options)))
    if counted := [text for applies, text in _counted(ruleset, kept) if applies]:
        yield Topic("Already in your figures", " ".join(counted))


def _times(factor: Number) -> str:
    return f"× {format_number(factor)}"


def _armor(options: Options) -> Iterator[str]:
    first, second = ("1.5", "2") if options.strict_armor_thickness else ("2", "5")
    yield "In the drawing, worn armor is blue and bare hide is brown."
    yield f"Armor × {first} as thick as suits your size costs -1 DX, and × {second} costs -2."
    if options.max_armor_thickness is not None:
        yield f"Beyond × {format_number(options.max_armor_thickness)} it cannot be worn."


def _counted(ruleset: Ruleset, kept: Collection[AttackKind]) -> list[tuple[bool, str]]:
    """Whether each option that is already in a player's figures applies, and its sentence."""
    options, hands = ruleset.options, ruleset.options.most_hands
    thrown, slings, bows = (kind not in kept for kind in ("thrown", "slings", "bows"))
    return [
        (options.sheet_height, "Your own height sets the length of your arm."),
        (options.basic_set_damage, "Everyone uses the Basic Set's damage table."),
        (options.detailed_damage, "A weapon's heft adds to your ST, not to your dice."),
        (options.specialized_thrust, "Spears and fencing blades thrust harder and swing worse."),
        (options.skill_recovery == "percent", "Skill above 10 speeds readying; below, it slows."),
        (options.skill_recovery == "ready-step", "The higher your skill, the more a Ready does."),
        (options.round_up_reach, "A weapon that nearly has reach 1 is given it."),
        (hands != Options.most_hands, f"Hands on one weapon: {hands} at most."),
        (thrown and options.lower_thrown_swing, "A thrown axe hits less hard than a swung one."),
        (thrown and ruleset.cuts_tiny_weapon_range, "Thrown weapons of 1 lb or less lose range."),
        (slings and options.simple_sling, "A sling's damage comes from your ST alone."),
        (bows and ruleset.caps_velocity, "A very strong bow gains range only slowly."),
        (bows and options.missile_weight, "An arrow's weight changes its damage."),
        (options.drag, "Air resistance shortens long shots."),
    ]
