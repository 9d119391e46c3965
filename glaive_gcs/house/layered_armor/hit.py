"""`layered-armor` in `hit`: aiming at a gap. The target's DR is its sheet's `Layering`."""

from dataclasses import replace

from glaive_gcs.hits.order import HitOrder, HitRule
from glaive_gcs.hits.outcome import Fight
from glaive_gcs.hits.target import GapShot
from glaive_gcs.house.layered_armor.layering import GAP_PENALTY

_GAP_SHOT = GapShot(
    GAP_PENALTY,
    "there is no gap to aim at; that takes the layered-armor rule, and a target with plates on "
    "the chosen arm, leg or groin",
)


class LayersInHit(HitRule):
    @staticmethod
    def implied_by(order: HitOrder) -> bool:
        return order.gap

    def fight(self, fight: Fight) -> Fight:
        return replace(fight, aim=replace(fight.aim, at_gap=_GAP_SHOT)) if self.order.gap else fight


RULE = LayersInHit
