"""The enhancements that act on GLAIVE's results: reach, readying, loading, a shield's DR."""

from dataclasses import replace

from glaive_gcs.assess.assessment import AssessedItem, AssessedMode, Bearer
from glaive_gcs.assess.attacks import attack_stats
from glaive_gcs.assess.house.addenda import with_addendum
from glaive_gcs.assess.house.loading import listed_turns, ready_turns
from glaive_gcs.assess.protection import SHIELD_LOCATION, armor_stats
from glaive_gcs.catalog.profile import Profile, Use
from glaive_gcs.model.item import Protection
from glaive_gcs.rules.reach import format_reach
from glaive_gcs.rules.smithing.effects import Effects
from glaive_gcs.rules.stats import AttackStats, Readying
from glaive_gcs.rules.working import Step

RULE = "smithing"


def with_effects(assessed: AssessedItem, effects: Effects, bearer: Bearer) -> AssessedItem:
    modes = (_mode(mode, effects, assessed.profile, bearer) for mode in assessed.modes)
    assessed = replace(assessed, modes=tuple(modes))
    dr = assessed.armor.worn.piece.dr.get(SHIELD_LOCATION) if assessed.armor else None
    if dr is None or not effects.dr or assessed.profile.override.as_forged:
        return assessed
    shield = replace(
        assessed.item, protection=(Protection(SHIELD_LOCATION, max(dr + effects.dr, 0)),)
    )
    return replace(assessed, armor=armor_stats(shield, assessed.profile, bearer))


def _mode(mode: AssessedMode, effects: Effects, profile: Profile, bearer: Bearer) -> AssessedMode:
    if effects.never_unready and mode.stats.readying:
        mode = replace(mode, stats=_always_ready(mode, profile, bearer))
    if effects.reach:
        mode = replace(mode, stats=_reaching(mode.stats, effects.reach))
    turns = listed_turns(mode)
    if not effects.ready_turns or turns is None:
        return mode
    mode = replace(mode, source=replace(mode.source, reload_seconds=turns + effects.ready_turns))
    if (ready := ready_turns(mode)) is None:
        return mode
    step = Step("Turns to ready", ready, "with Faster Loading {}", (-effects.ready_turns,))
    return with_addendum(mode, RULE, [f"loads in {ready} s"], {"ready_turns": ready}, [step])


def _always_ready(mode: AssessedMode, profile: Profile, bearer: Bearer) -> AttackStats:
    stats, ruleset = mode.stats, bearer.ruleset
    if "slow-recovery" in stats.special:
        # That option may have forbidden the attack for a readying which it no longer needs.
        lenient = replace(ruleset, options=replace(ruleset.options, slow_recovery=False))
        stats = attack_stats(
            mode.source, Use(mode.method), profile, replace(bearer, ruleset=lenient)
        )

    def ready(readying: Readying | None) -> Readying | None:
        return readying and readying._replace(seconds=0, hasty_penalty=0)

    return replace(
        stats,
        readying=ready(stats.readying),
        after_parry=ready(stats.after_parry),
        end_to_end=None,
        special=(*stats.special, "perfect-balance"),
        working=(*stats.working, Step("Seconds to ready", 0, "Perfect Balance")),
    )


def _reaching(stats: AttackStats, hexes: int) -> AttackStats:
    if (reach := stats.reach) is None:
        return stats
    farther = max(reach.hexes + hexes, 0)
    step = Step("Reach", format_reach(farther), "{} with Extra Reach {}", (reach.hexes, hexes))
    return replace(
        stats,
        reach=reach._replace(hexes=farther, extended=reach.extended and farther + 1),
        special=(*stats.special, "extra-reach"),
        working=(*stats.working, step),
    )
