"""`edges` in `hit`: a blow wounds by its sharpness, and pierces armor by its rating."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import get_args

from glaive_gcs.core.catalog.gear import Quantity
from glaive_gcs.core.doors import spelled
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.injury import Blow, DamageType, Injury, Target
from glaive_gcs.core.rules.working import Working
from glaive_gcs.house.edges.declarations import EdgeSettings, Impaling, InjuryMethod
from glaive_gcs.house.edges.injury import (
    BLADED,
    Edge,
    edge_injury,
    many_bladed,
    notation,
    pierced_dr,
    piercing_divisor,
    require_a_blade,
    sharpness_in_percent,
    why_rolled_first,
    written_sharpness,
)
from glaive_gcs.house.edges.rule import edge_of
from glaive_gcs.jobs.hit.request import HitRequest, HitRule
from glaive_gcs.jobs.hit.strike import Strike, Wounding
from glaive_gcs.jobs.request import Choice, Request, Switch, Whole


class EdgeFlags(Request):
    edge: Whole = Whole(Quantity(1, 10, 4), "sharpness per 2d. The type defaults to cut.")
    piercing: Whole = Whole(Quantity(-7, 7, 2), "DR removed per 2d.")
    many_bladed: Switch = Switch("a crushing weapon set with blades.")
    method: Choice[InjuryMethod | None] = Choice(get_args(InjuryMethod), "how armor is subtracted.")
    impaling: Choice[Impaling | None] = Choice(get_args(Impaling), "what a sharp point does.")


@dataclass(unsafe_hash=True)  # So that like strikes are worked out once.
class EdgeWounding(Wounding):
    edge: Edge
    impaling: Impaling
    method: InjuryMethod

    def method_for(self, blow: Blow) -> InjuryMethod:
        return "percentage" if why_rolled_first(blow) else self.method

    def injury(self, blow: Blow, target: Target) -> Injury:
        return edge_injury(blow, target, self.edge, self.impaling, self.method)

    def divisor(self, blow: Blow) -> Number:
        return blow.armor_divisor * (piercing_divisor(self.edge.armor_piercing) or 1)

    def effective_dr(self, blow: Blow, dr: Number) -> int:
        return pierced_dr(dr, blow.armor_divisor, self.edge.armor_piercing, Working())

    def notation(self, blow: Blow) -> str:
        return notation(blow, self.edge, self.impaling, self.method)

    def bleeding_hp(self, blow: Blow) -> int | None:
        return self.edge.bleeding_hp(blow.damage_type, self.impaling)

    def notes(self, blow: Blow) -> list[str]:
        notes = []
        if self.method_for(blow) != self.method:
            notes.append(f"It is rolled before DR is taken off, as {why_rolled_first(blow)}.")
        sharp_point = blow.damage_type is DamageType.IMPALING and self.edge.sharpness
        note = "Sharpness does nothing for a point unless `--impaling` is bleeding or size-matters."
        return [*notes, spelled(note)] if sharp_point and self.impaling == "nothing" else notes


class EdgesInHit(HitRule):
    options = EdgeFlags

    @staticmethod
    def implied_by(request: HitRequest) -> bool:
        return bool(request.options(EdgeFlags).given) or _written(request) is not None

    @cached_property
    def flags(self) -> EdgeFlags:
        return self.request.options(EdgeFlags)

    def usual_type(self, kind: DamageType) -> DamageType:
        flags = self.flags
        cuts = _written(self.request) is not None or (flags.edge and not flags.many_bladed)
        return DamageType.CUTTING if cuts else kind

    def strikes(self, strikes: list[Strike], attacker: Character | None) -> list[Strike]:
        """If `edge` is given, only the strikes that cut or impale remain."""
        edged = list(map(self._edged, strikes))
        if attacker and self.flags.edge is None:
            return edged
        require_a_blade(self._edge(edged[0]), (strike.blow.damage_type for strike in edged))
        return [strike for strike in edged if strike.blow.damage_type in BLADED] or edged

    def _edged(self, strike: Strike) -> Strike:
        flags, settings = self.flags, self.campaign.settings_of(EdgeSettings)
        impaling, method = flags.impaling or settings.impaling, flags.method or settings.method
        wounding = EdgeWounding(self._edge(strike), impaling, method)
        blow = many_bladed(strike.blow) if flags.many_bladed else strike.blow
        return replace(strike, blow=blow, wounding=wounding)

    def _edge(self, strike: Strike) -> Edge:
        flags = self.flags
        own = edge_of(*strike.origin) if strike.origin else Edge(_written(self.request))
        piercing = own.armor_piercing if flags.piercing is None else abs(flags.piercing)
        return Edge(flags.edge or own.sharpness, piercing)


def _written(request: HitRequest) -> int | None:
    if not isinstance(request.attack, str):
        return None
    rating = written_sharpness(request.attack)
    return sharpness_in_percent(request.attack) if rating is None else rating
