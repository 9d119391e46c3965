"""`edges` in `hit`: a blow wounds by its sharpness, and pierces armor by its rating."""

from dataclasses import replace

from glaive_gcs.hits.order import HitOrder, HitRule
from glaive_gcs.hits.strike import Strike, Wounding
from glaive_gcs.house.edges.injury import InjuryMethod, edge_injury
from glaive_gcs.house.edges.rule import edge_of
from glaive_gcs.house.edges.settings import EdgeSettings
from glaive_gcs.house.edges.sharpness import (
    BLADED,
    Edge,
    Impaling,
    many_bladed,
    notation,
    require_a_blade,
    written_sharpness,
)
from glaive_gcs.model.character import Character
from glaive_gcs.rules.injury import Blow, DamageType, Injury, Target


class EdgeWounding(Wounding):
    method: InjuryMethod

    def __init__(self, edge: Edge, impaling: Impaling, method: InjuryMethod) -> None:
        self.edge, self.impaling, self.method = edge, impaling, method
        self.rolls_injury = method is InjuryMethod.ARMOR_AS_DICE

    def injury(self, blow: Blow, target: Target) -> Injury:
        return edge_injury(blow, target, self.edge, self.impaling, self.method)

    def as_dice(self, blow: Blow, target: Target) -> Injury | None:
        injury = edge_injury(blow, target, self.edge, self.impaling, InjuryMethod.ARMOR_AS_DICE)
        return None if injury.dice is None else injury

    def notation(self, blow: Blow) -> str:
        return notation(blow, self.edge, self.impaling)

    def bleeding_hp(self, blow: Blow) -> int | None:
        return self.edge.bleeding_hp(blow.damage_type, self.impaling)

    def notes(self, blow: Blow) -> list[str]:
        sharp_point = blow.damage_type is DamageType.IMPALING and self.edge.sharpness
        note = "Sharpness does nothing for a point unless --impaling is bleeding or size-matters."
        return [note] if sharp_point and self.impaling is Impaling.NOTHING else []


class EdgesInHit(HitRule):
    @staticmethod
    def implied_by(order: HitOrder) -> bool:
        given = (order.sharpness, order.piercing, order.method, order.impaling, _written(order))
        return order.many_bladed or any(each is not None for each in given)

    def usual_type(self, kind: DamageType) -> DamageType:
        order = self.order
        cuts = _written(order) is not None or (order.sharpness and not order.many_bladed)
        return DamageType.CUTTING if cuts else kind

    def strikes(self, strikes: list[Strike], attacker: Character | None) -> list[Strike]:
        """Sharpness that the user asks for narrows them to edges and points."""
        edged = list(map(self._edged, strikes))
        if attacker and self.order.sharpness is None:
            return edged
        require_a_blade(self._edge(edged[0]), (strike.blow.damage_type for strike in edged))
        return [strike for strike in edged if strike.blow.damage_type in BLADED] or edged

    def _edged(self, strike: Strike) -> Strike:
        order, settings = self.order, self.campaign.settings_of(EdgeSettings)
        wounding = EdgeWounding(
            self._edge(strike),
            Impaling(order.impaling or settings.impaling),
            InjuryMethod(order.method or settings.method),
        )
        blow = many_bladed(strike.blow) if order.many_bladed else strike.blow
        return replace(strike, blow=blow, wounding=wounding)

    def _edge(self, strike: Strike) -> Edge:
        order = self.order
        own = edge_of(*strike.origin) if strike.origin else Edge(_written(order))
        piercing = own.armor_piercing if order.piercing is None else abs(order.piercing)
        return Edge(order.sharpness or own.sharpness, piercing)


def _written(order: HitOrder) -> int | None:
    return written_sharpness(order.attack) if isinstance(order.attack, str) else None


RULE = EdgesInHit
