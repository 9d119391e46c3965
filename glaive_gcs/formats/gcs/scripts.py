"""The scripts that GCS 5.43 or later runs for an attack: `core.rules` again, in JavaScript.

A script is a list of named steps and a result. Each method here gives one quantity and defines only
the steps that this attack needs. GCS computes in floats where the rules are exact, so `_HAIR` keeps
a figure that lies on a boundary on the right side of it.
"""

import json
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from glaive_gcs.core.model.live import LiveAttack, Written
from glaive_gcs.core.rules.exact import Number
from glaive_gcs.core.rules.missiles import BASE_SS, DISTANCES
from glaive_gcs.core.rules.progressions import Progression

FRESH, OUTDATED = "\N{THIN SPACE}", "\N{HAIR SPACE}"
"""One of these ends a row's notes, for the sheet's reminder to find. GCS trims it from sight."""
ENTRY_HEADING = "// GLAIVE notes for whoever holds this, from glaive-gcs"
UNHELD = "if (!entity.exists)"
"""Begins the damage script of a row that is for any wielder."""
HAS_LOGARITHMIC_LIFT = "dice.modifier(entity.thrustFor(1)) == -11"
"""Scripts are not told the progression, but only Knowing Your Own Strength gives 1d-11 at ST 1."""

_HAIR = "1e-9"
_MATH = ("abs", "cbrt", "ceil", "floor", "max", "min", "round", "sign", "sqrt", "trunc")
_CANNOT, _HEAVY = "cannot be used", "too heavy to use"
_ACTIVE = {ord(each): f"\\u{ord(each):04x}" for each in "<>@|[]"}
_CACHED = 4096


def quoted(text: str) -> str:
    """Any text as a string in a script, which GCS cannot take for a placeholder or a script."""
    return json.dumps(text).translate(_ACTIVE)


@lru_cache(_CACHED)
def damage_script(attack: LiveAttack) -> str:
    """All but its last word, which the caller adds: the result if the attack cannot be used."""
    steps = _Steps()
    one = _Attack(steps, attack)
    usable = " && ".join(test for test, _ in one.obstacles())
    return steps.text(f"{usable} ? {one.dice()} :")


def held_or(script: str, unheld: str) -> str:
    """For a library, where scripts run although nobody holds the item."""
    return f"{UNHELD} {quoted(unheld)}; else {{\n{script}\n}}"


@lru_cache(_CACHED)
def notes_script(attack: LiveAttack, written: Written) -> str:
    """For a sheet's row: only what matters, and what to use in place of an outdated column."""
    if attack.kind == "unarmed":  # It has no costs, and no column that ST outdates.
        return quoted(FRESH)
    steps = _Steps()
    one = _Attack(steps, attack)
    problem, skill, included = one.problem(), one.skill(), attack.skill_shift or 0
    change = steps.let("change", _sum(f"({problem} ? 0 : {skill})", -included))
    words, outdated = [], [change]
    if attack.kind == "melee":
        words.append(one.ready_words())
    unchanged = quoted(f"skill {included} included") if included else '""'
    words += (f'{change} ? "skill " + signedValue({change}) : {unchanged}', one.remark())
    if attack.kind != "melee":
        half, most, ss, acc = one.flight()
        was = ",".join(map(str, written.flight or ()))
        moved = steps.let("moved", f'({problem} ? "" : [{half}, {most}, {acc}].join()) != "{was}"')
        aim = f'", Acc " + {acc} + " before bonuses"'
        words.append(f'{moved} && "range now " + {half} + "/" + {most} + {aim}')
        words.append(f'"SS " + {ss}' if one.is_third else "")
        outdated.append(moved)
    if written.impaling_limit:
        limit = quoted(f"impaling limit {written.impaling_limit}")
        words.append(f"{_highest_roll('self.damage')} > {written.most_damage} && {limit}")
    # A bonus that was gained since is all the damage that an unusable attack would show.
    outdated.append(f"{problem} && /^[-+]?\\d/.test(self.damage)")
    if written.needs_weight:
        outdated.append("!self.attachedTo.weight")
    said = steps.let("words", _joined(words))
    mark = steps.let("mark", f"{' || '.join(outdated)} ? {quoted(OUTDATED)} : {quoted(FRESH)}")
    return held_or(steps.text(f"({problem} || {said}) + {mark}"), "")


def _highest_roll(damage: str) -> str:
    return f"dice.count({damage}) * dice.sides({damage}) + dice.modifier({damage})"


def entry_notes_script(attacks: Sequence[tuple[int, str, LiveAttack, Written]], unheld: str) -> str:
    """For a library's entry, whose columns are for someone else. Each has its row and a label."""
    steps = _Steps()
    every = [
        (label, _Attack(steps, attack, "self", f"self.weapons[{row}]"))
        for row, label, attack, _ in attacks
    ]
    reaches = [one.reach() for _, one in every if one.facts.kind == "melee"]
    varies = steps.let("varies", f"new Set([{', '.join(reaches)}]).size > 1") if reaches else ""
    wield = steps.let("wield", every[0][1].wield())
    rounded = f"{wield} < 0.1 ? +{wield}.toPrecision(3) : round({wield} * 100 + {_HAIR}) / 100"
    parts = [f'"Wield ST " + ({rounded})']
    for label, one in every:
        words = [f'{one.skill()} && "skill " + {one.skill()}']
        if one.facts.kind == "melee":
            words = [one.ready_words(), *words, f'{varies} && "reach " + {one.reach()}']
        words.append(one.remark())
        if one.facts.kind != "melee":
            half, most, ss, acc = one.flight()
            words.append(f'{half} + "/" + {most} + " yd"')
            words += (f'"SS " + {ss}' * one.is_third, f'"Acc " + {acc} + " before bonuses"')
        said = steps.let("words", _joined(words))
        phrase = steps.let("phrase", f'{one.problem()} || {said} && "(" + {said} + ")"')
        parts.append(f'{phrase} && "{label} " + {phrase}')
    if reaches:
        parts.append(f'!{varies} && "reach " + {reaches[0]}')
    limited = (one for (_, one), each in zip(every, attacks, strict=True) if each[3].impaling_limit)
    parts += (one.limit_words() for one in limited)
    listed = steps.let("parts", f"new Set([{', '.join(parts)}])")
    result = f'"GLAIVE: " + [...{listed}].filter(Boolean).join("; ")'
    return f"{ENTRY_HEADING}\n{held_or(steps.text(result), unheld)}"


class _Steps:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def let(self, name: str, expression: str) -> str:
        """The name of a step that gives `expression`. Attacks share the steps that are alike."""
        if expression not in self._names:
            taken = sum(each.rstrip("0123456789") == name for each in self._names.values())
            self._names[expression] = f"{name}{taken + 1}" if taken else name
        return self._names[expression]

    def text(self, result: str) -> str:
        steps = [f"{name} = {expression}" for expression, name in self._names.items()]
        code = " ".join((*steps, result))
        used = ", ".join(each for each in _MATH if f"{each}(" in code)
        listed = ",\n".join((f"{{{used}}} = Math", *steps))
        return f"const {listed};\n{result}"


def _number(value: Number) -> str:
    """A decimal where that is exact, or else a short fraction."""
    if value.denominator == 1:
        return str(value)
    is_short = value.denominator < 100 and 10_000 % value.denominator
    return f"({value.numerator} / {value.denominator})" if is_short else repr(float(value))


def _times(term: str, factor: Number) -> str:
    if factor == 1:
        return term
    # Multiplying before dividing keeps a whole result whole. Halves and quarters are exact anyway.
    is_short = factor.denominator < 100 and 4 % factor.denominator
    return (
        f"{term} * {f'{factor.numerator} / {factor.denominator}' if is_short else _number(factor)}"
    )


def _sum(term: str, amount: Number) -> str:
    return (
        f"{term} {'+' if amount > 0 else '-'} {_number(max(amount, -amount))}" if amount else term
    )


def _joined(words: Sequence[str]) -> str:
    listed = ",\n  ".join(filter(None, words))
    return f'[{listed}].filter(Boolean).join(", ")'


def _scale_at(steps: str) -> str:
    return f"[1,1.5,2,3,5,7][{steps} % 6] * 10 ** floor({steps} / 6)"


class _Attack:
    """`item` and `row` are how the script reaches the weapon and its row."""

    def __init__(
        self, steps: _Steps, facts: LiveAttack, item: str = "self.attachedTo", row: str = "self"
    ) -> None:
        self.let, self.facts, self._item, self._row = steps.let, facts, item, row
        self.holder, self.options = facts.holder, facts.holder.ruleset.options
        self.is_third = facts.holder.ruleset.edition == "3e"

    # The wielder

    def size(self) -> str:
        return self.let("size", "entity.sizeModifier")

    def scale(self) -> str:
        size = self.size()
        scale = f"({_scale_at(f'abs({size})')}) ** sign({size})"
        return self.let("scale", scale) if self.is_third else scale

    def arm(self) -> str:
        if self.holder.height_ft:
            return _number(Fraction(self.holder.height_ft, 2))
        stated = "entity.heightInInches / 24 || " * self.options.sheet_height
        return self.let("arm", f"{stated}3 * {self.scale()}")

    def load_at(self, st: str) -> str:
        """From ST, since the sheet's own Basic Lift drops when the character is tired."""
        if self.is_third:
            return f"{st} * {self.scale()}"
        lift, progression = f"{st} ** 2 / 5", self.holder.progression
        if progression in (None, Progression.KNOWING_YOUR_OWN_STRENGTH):
            unit = self.let("unit", f"{st} < 7 ? 0.1 : 10 ** max(floor({st} / 10) - 1, 0)")
            steep = f"({st} > 0) * round(2 * 10 ** ({st} / 10) / {unit}) * {unit}"
            lift = steep if progression else f"{HAS_LOGARITHMIC_LIFT} ? {steep} : {lift}"
        lift = self.let("lift", lift)
        return f"({lift} < 10 ? {lift} : round({lift})) / 2"

    def _score(self, kind: str) -> str:
        arm_st = self.holder.arm_st
        return f"({_sum(f'entity.{kind}Strength', arm_st)})" if arm_st else f"entity.{kind}Strength"

    def _lifting(self) -> str:
        """Basic Lift goes by whole points of ST."""
        is_exact = self.is_third or self.holder.arm_st.denominator == 1
        return self._score("lifting") if is_exact else f"floor{self._score('lifting')}"

    def own_load(self) -> str:
        given = self.holder.load_st
        load = _number(given) if given else self.load_at(self._lifting())
        return self.let("load", f"{load} + {_HAIR}")

    def load(self) -> str:
        """In this grip."""
        return _times(self.own_load(), self.facts.load)

    def striking(self) -> str:
        lifting, add, factor = self.facts.own_st
        st = _number(self.holder.combat_st) if self.holder.combat_st else self._score("striking")
        st = self._score("lifting") if lifting else st
        return _times(f"max(0, {_sum(st, add)})" if add else st, factor)

    def st(self) -> str:
        """Combat ST in this grip."""
        st = _times(self.striking(), self.facts.combat)
        if worn := [self._wears(name) for name, _ in self.facts.gauntlets]:
            st = f"{' || '.join(worn)} ? {_times(self.striking(), self.facts.hardened)} : {st}"
        return self.let("st", st if self.facts.own_st.factor == 1 else f"({st}) * (1 + {_HAIR})")

    def _wears(self, name: str) -> str:
        found = f'entity.findEquipment({quoted(name)}, "")'
        return self.let("gauntlets", f"{found}.some(item => item.equipped)")

    def level(self) -> str | None:
        shift = self.facts.skill_shift
        return None if shift is None else self.let("level", _sum(f"{self._row}.level", -shift))

    # The weapon

    def weight(self) -> str:
        usual = _number(self.facts.weight_lb)
        follows = self.facts.follows_weight
        return self.let("pounds", f"{self._item}.weight || {usual}" if follows else usual)

    def _is_for(self, *, larger: bool) -> str:
        """Whether its name, or the size that it was made for, explains an unusual measure."""
        sizing, made_for = self.facts.sizing, self.facts.made_for_sm
        if sizing.named_larger if larger else sizing.named_smaller:
            return "true"
        return f"{self.size() if made_for is None else made_for} {'>' if larger else '<'} 0"

    def made_at(self) -> str:
        """Its size beside a human's. Empty where `facts` hold that already."""
        human_lb, by_weight, by_length, *_ = self.facts.sizing
        if by_length and by_length != 1:
            explained = self._is_for(larger=by_length > 1)
            return self.let("made", f"{explained} ? {_number(by_length)} : 1")
        if not by_weight:
            return ""
        ratio = self.let("ratio", f"{self.weight()} / {_number(human_lb)}")
        large = f"{self._is_for(larger=True)} && {ratio} > 2 - {_HAIR}"
        small = f"{self._is_for(larger=False)} && {ratio} < 0.5 + {_HAIR}"
        return self.let("made", f"{large} || {small} ? cbrt({ratio}) : 1")

    def length(self) -> str:
        feet = _number(self.facts.length_ft)
        return (
            self.let("feet", f"{feet} * {self.made_at()}") if self.facts.sizing.by_weight else feet
        )

    def missile(self) -> str:
        """A dart's weight goes as the cube of size, and an arrow's or a stone's as the square."""
        usual, made = self.facts.missile, self.made_at()
        if not usual.weight_lb:
            return self.weight()
        pounds = _number(usual.weight_lb)
        if made and not usual.is_chosen:
            pounds = f"{pounds} * {made} ** {3 if self.facts.kind == 'thrown' else 2}"
        if self.facts.kind == "sling" and not usual.is_chosen:
            # Load ST is never quite 0 here, which would show in so small a figure.
            pounds = f"{self.load()} < 1e-6 ? 0 : min({pounds}, {self.load()} / 100)"
        return self.let("missile", pounds)

    def held(self) -> str:
        """The weight that the wielder must manage."""
        return self.missile() if self.facts.kind in ("thrown", "sling") else self.weight()

    def wield(self) -> str:
        wield, modifier = _times(self.held(), self.facts.wield_per_lb), self.facts.wield_modifier
        return f"max(0, {_sum(wield, modifier)})" if modifier else wield

    def strain(self) -> str:
        """The row of the Wield ST table, from 0."""
        over = f"most => {self.wield()} > most * {self.load()}"
        return self.let("strain", f"[1, 1.5, 2].filter({over}).length")

    def obstacles(self) -> list[tuple[str, str]]:
        """What must hold for it to be used, each with the words for when it does not."""
        facts = self.facts
        found = [("false" if facts.lacks_hands else f"{self.st()} > 0", _CANNOT)]
        if facts.kind == "unarmed":
            return found
        if facts.kind == "sling" and facts.missile.is_chosen:
            found.append((f"{self.missile()} <= {self.load()} / 100", _HEAVY))
        if facts.wield_per_lb == 3 and not facts.wield_modifier:
            found.append((f"{self.held()} <= {self.load()}", _HEAVY))
        else:
            found.append((f"{self.wield()} <= 3 * {self.load()}", _HEAVY))
        if facts.cannot_swing:
            found.append(("false", _CANNOT))
        if facts.kind == "bow":
            found.append((f"{self.bow()} <= 2.5 * {self.archer()}", "too strong to draw"))
        if facts.kind == "melee" and self.options.slow_recovery:
            found.append((f"{self.seconds()} <= 3", "too slow to use"))
        return found

    def problem(self) -> str:
        reasons = "".join(f'!({test}) ? "{reason}" : ' for test, reason in self.obstacles())
        return self.let("problem", f'{reasons}""')

    # Damage

    def effect(self, unbalance: Number) -> str:
        """The swing effect, over 1.5."""
        return f"(1 + {_times(f'min(1, {self.length()} / {self.arm()})', unbalance)})"

    def damage_add(self) -> str:
        facts, pounds, adds = self.facts, self.held(), []
        if facts.thrust_factor:
            adds.append(_times(f"sqrt(2 * {pounds})", facts.thrust_factor))
        if facts.swing_factor:
            pounds += f" * min(1, {self.arm()} / {self.length()})" * facts.is_whip
            swing = f"sqrt(3 * {pounds} * {self.effect(facts.unbalance)})"
            adds.append(_times(swing, facts.swing_factor))
        return f"max({', '.join(adds)})" if len(adds) > 1 else adds[0]

    def dice(self) -> str:
        if self.facts.kind in ("bow", "crossbow"):
            return self._roll(*self._shot(), "6")
        st, add = self.st(), ""
        if self.facts.kind == "sling" and self.options.simple_sling:
            st = _times(self.striking(), self.facts.missile.lever * Fraction(5, 4))
        elif self.facts.kind != "unarmed" and self.options.detailed_damage:
            st = f"{st} + 2 * min({self.damage_add()}, floor({st} / 1.5 + {_HAIR})) + {_HAIR}"
        elif self.facts.kind != "unarmed":
            add = f" + floor(min({self.damage_add()}, {st} / 1.5) + {_HAIR})"
        if self.options.basic_set_damage:
            count, rest = self._basic_thrust(self.let("whole", f"max(1, floor({st}))"))
            return self._roll(count, rest + add, "6")
        thrust = self.let("thrust", f"entity.thrustFor(max(1, {st}))")
        varies = self.holder.progression in (None, Progression.PHOENIX_FLAME_D3)
        sides = self.let("sides", f"dice.sides({thrust})") if varies else "6"
        return self._roll(f"dice.count({thrust})", f"dice.modifier({thrust}){add}", sides)

    def _basic_thrust(self, st: str) -> tuple[str, str]:
        slowed = f"{st} - 11 - ({st} > 50) - ({st} > 79) * floor({st} / 5 - 15)"
        rung = self.let("rung", f"floor(({slowed}) / 2)")
        return f"max(1, floor({rung} / 4) + 1)", f"({rung} < 0 ? {rung} : {rung} % 4) - 1"

    def _roll(self, count: str, add: str, sides: str) -> str:
        """Each +7 becomes 2d and each +3 1d, before the bonuses that GCS follows with its own."""
        facts, add = self.facts, self.let("add", add)
        more, rest = f"max(0, floor(({add} + 1) / 3.5))", f"min({add}, {add} % 7 % 3)"
        if sides != "6":
            more, rest = f"({sides} == 6) * {more}", f"({sides} == 6 ? {rest} : {add})"
        count = self.let("count", f"{_sum(count, facts.more_dice)} + {more}")
        rest = _sum(rest, facts.bonus)
        for bonus in facts.scaled_bonuses:
            amount = _times(count if bonus.unit == "per-die" else "1", bonus.amount)
            halving = f" / ({sides} == 3 ? {bonus.d3_divisor} : 1)" * (sides != "6")
            rest += f" + trunc({amount}{halving})"
        rest += "".join(f" - {self._wears(name)}" * stock for name, stock in facts.gauntlets)
        return f"dice.from({count}, {sides}, {rest})"

    # Bows

    def _uses_legs(self) -> str:
        if self.facts.kind == "crossbow":
            return "true"
        return self.let("legs", f"2 * {self.arm()} <= {self.length()} + {_HAIR}")

    def archer(self) -> str:
        """The Load ST that draws or cocks it."""
        load = self.own_load()
        if self.facts.kind == "bow":
            skill = 'max(0, min(2, entity.skillLevel("Bow", "", false) - $dx.maximum))'
            bonus = f'(entity.hasTrait("Strongbow") ? {skill} : 0)'
            st = self.let("drawSt", f"{self._lifting()} + {bonus}")
            drawn = self.load_at(st)
            given = self.holder.load_st
            usual = f" + {load} - {self.load_at(self._lifting())}" if given else ""
            load = f"{drawn}{usual or f' + {_HAIR}'}"
        if self.facts.stave.legwork:
            load = f"({load}) * ({self._uses_legs()} ? 1.5 : 1)"
        return self.let("archer", load) if load != self.own_load() else load

    def bow(self) -> str:
        """Its own Load ST."""
        rated, suited, strongest, _ = self.facts.stave
        if rated is not None:
            return self.let("bow", self.load_at(_number(rated if self.is_third else int(rated))))
        return self.let("bow", f"min({_times(self.archer(), suited)}, {_number(strongest)})")

    def draw(self) -> str:
        """The row of the table for drawing, from 0."""
        over = f"most => {self.bow()} > most * {self.archer()}"
        return self.let("draw", f"[1, 1.5, 2].filter({over}).length")

    def firing(self) -> str:
        bow = self.bow()
        if self.facts.kind == "crossbow":
            return self.let("firing", f"2 * {bow}")
        pulled = f"{self.archer()} * [2, 1.5, 1, 2 / 3][{self.draw()}]"
        return self.let("firing", f"min(3 * {bow}, {pulled})")

    def speed(self) -> str:
        firing = self.firing()
        cap = f"10 * sqrt({firing})" if self.holder.ruleset.caps_velocity else f"2 * {firing}"
        return self.let("speed", f"min({firing} / (4 * {self.missile()}), {cap})")

    def _shot(self) -> tuple[str, str]:
        by_missile = self.options.missile_weight
        squared = f"5 * {self.speed()}" if by_missile else f"10 * {self.firing()}"
        st = self.let("arrowSt", f"max(1, round(sqrt({squared}) + {_HAIR}))")
        count, add = self._basic_thrust(st)
        if not by_missile:
            return count, add
        usual = self.let("usual", f"abs({self.missile()} - 0.125) < {_HAIR}")
        mean = self.let("mean", f"max(0, 3.5 * {count} + {add}) * sqrt({self.missile()} * 8)")
        scaled = self.let("scaled", f"max(1, round({mean} / 3.5 + {_HAIR}))")
        rest = f"round({mean} - 3.5 * {scaled} + {_HAIR})"
        return f"({usual} ? {count} : {scaled})", f"{usual} ? {add} : {rest}"

    # What it costs to use

    def _ready_penalty(self) -> str:
        facts, effect, factor = self.facts, "4", ""
        if facts.swing_factor:
            beyond = f"max(0, {self.length()} - {self.arm()})"
            effect = f"max(4, 3 * {self.effect(facts.recovery_unbalance)} + {beyond})"
        if self.options.skill_recovery == "percent" and (level := self.level()):
            factor = f" * ({level} < 10 ? 2 - {level} / 10 : 1.5 - min({level}, 20) / 20)"
        recovery = f"{self.weight()} * {effect} * [1, 1.5, 2, 3][{self.strain()}]{factor}"
        recovery = self.let("recovery", recovery)
        penalty = (
            f"{recovery} / ({self.load()})" if facts.load != 1 else f"{recovery} / {self.load()}"
        )
        rounded = {"detailed": "floor({} + 1e-6)", "round-up": "max(1, ceil({}))"}
        return self.let("penalty", rounded.get(self.options.readying, "{}").format(penalty))

    def _per_ready(self) -> str:
        level = self.level() if self.options.skill_recovery == "ready-step" else None
        return self.let("step", f"max(1, ceil({level} / 3))") if level else "4"

    def seconds(self) -> str:
        if self.facts.always_ready:
            return "0"
        readies = f"ceil({self._ready_penalty()} / {self._per_ready()})"
        return self.let("seconds", f"max(0, {readies} - 1)")

    def _hasty(self) -> str:
        if self.facts.always_ready or self.options.readying == "simple":
            return ""
        return self.let(
            "hasty", f"{self.seconds()} * {self._per_ready()} - {self._ready_penalty()}"
        )

    def ready_words(self) -> str:
        seconds, hasty = self.seconds(), self._hasty()
        words = f'"ready " + {seconds} + " s"'
        if not hasty:
            return f"{seconds} && {words}"
        return f'({seconds} || {hasty}) && {words} + ({hasty} ? " at " + {hasty} : "")'

    def skill(self) -> str:
        facts = self.facts
        total = _sum(f"[0, 0, -2, -4][{self.strain()}]", facts.skill_penalty)
        if facts.made_for_sm is not None:
            total += f" - abs({_sum(self.size(), -facts.made_for_sm)})"
        if facts.short_penalty is not None:
            over = self.let("overHalf", f"{self.length()} - {self.arm()}")
            total += f" + ({over} > {_HAIR} ? 0 : {over} < -{_HAIR} ? -2 : {facts.short_penalty})"
        if facts.kind == "bow":
            total += f" + [0, 0, -2, -4][{self.draw()}]"
            total += f" - 4 * {self._uses_legs()}" if facts.stave.legwork else ""
        return self.let("skill", total)

    def remark(self) -> str:
        if self.facts.kind == "crossbow":
            over = f"most => {self.bow()} > most * {self.archer()}"
            row = f"[2 / 3, 1.5, 2, 2.5, 3, 3.5].filter({over}).length"
            seconds = self.let("cocking", f"[1, 2, 3, 4, 6, 20][{row}]")
            return f'{seconds} ? "cock " + {seconds} + " s" : "needs a winch"'
        if not self.facts.fences:
            return ""
        heavy = f'{self.strain()} ? "too heavy to fence with" : "no fencing parry"'
        return f"1.5 * {self.wield()} > {self.load()} && ({heavy})"

    def reach(self) -> str:
        facts = self.facts
        if facts.fixed_reach is not None:
            hexes = str(facts.fixed_reach)
        else:
            held = f"{_times(self.length(), facts.reach_share)} + {self.arm()} / 2"
            feet = self.let("reachFeet", held if facts.reach_share else self.arm())
            hexes = f"floor({feet} / 3 + {_HAIR})"
            if self.options.round_up_reach:
                hexes = f"max({feet} > 2 + {_HAIR}, {hexes})"
        return self.let("reach", f'max(0, {_sum(hexes, facts.extra_reach)}) || "C"')

    # Flight

    def flight(self) -> tuple[str, str, str, str]:
        """Half-damage range, maximum range, Snap Shot and Accuracy."""
        missile, kind, share = self.facts.missile, self.facts.kind, Fraction(1, 2)
        ss, acc, strains = str(BASE_SS + missile.ss), str(max(missile.acc, 0)), [self.strain()]
        if kind == "thrown":
            yards, long = self._thrown_yards(), self._is_long()
            ss, acc = f"{ss} + {long}", f"max(0, {missile.acc} - {long})"
            share = share if self.options.indirect_fire else Fraction(2, 3)
        elif kind == "sling":
            skill = self.level() or self.facts.usual_skill
            yards = f"min(3 * {self.load()}, {self.length()} * {skill}) ** 2 / 10"
        else:
            yards = f"{self.speed()} ** 2 / 10"
        if kind == "bow":
            over = f"share => {self.length()} > share * {self.arm()} + {_HAIR}"
            tall = self.let("tall", f"[1, 4 / 3, 2].filter({over}).length")
            ss, acc = f"{ss} + [0, 1, 3, 5][{tall}]", f"max(0, {acc} + [-1, 0, 1, 1][{tall}])"
            strains.append(self.draw())
        yards = self.let("yards", yards)
        if self.options.drag:
            yards = self.let("yards", f"{yards} / (1 + {yards} / 5000)")
        half, most = (f"floor({each} + {_HAIR})" for each in (_times(yards, share), yards))
        if percent := missile.range_percent:
            half, most = (
                f"floor({each} * {_number(100 + percent)} / 100)" for each in (half, most)
            )
        for strain in strains:
            ss, acc = f"{ss} + [0, 1, 2, 4][{strain}]", f"floor({acc} * [1, 0.5, 0, 0][{strain}])"
        acc = f"max(0, {_sum(acc, missile.acc_bonus)})" if missile.acc_bonus else acc
        return self.let("half", half), self.let("most", most), f"({ss})", self.let("acc", acc)

    def _is_long(self) -> str:
        return self.let("isLong", f"{self._point_feet()} > {self.arm()} + {_HAIR}")

    def _point_feet(self) -> str:
        """The length of what strikes: the weapon, or the dart that it hurls."""
        missile, made = self.facts.missile, self.made_at()
        dart = _number(missile.length_ft) + (made and f" * {made}")
        return dart if missile.weight_lb else self.length()

    def limit_words(self) -> str:
        """The impaling limit at the weapon's present size, while the dice can pass it."""
        plus, per_foot = ("+", 6) if self.options.impaling_limit == "advanced" else ("", 12)
        most = self.let("deepest", f"max(1, floor({per_foot} * {self._point_feet()} + {_HAIR}))")
        count = self.let("limitDice", f"max(1, floor({most} / 6))")
        words = f'"impaling limit {plus}" + dice.from({count}, 6, {most} - 6 * {count})'
        return f"{_highest_roll(f'{self._row}.damage')} > {most} && {words}"

    def _thrown_yards(self) -> str:
        ruleset, missile, pounds = self.holder.ruleset, self.facts.missile, self.missile()
        ratios, factors = (
            ", ".join(map(_number, column))
            for column in zip(*DISTANCES[ruleset.edition], strict=True)
        )
        lift = _times(self.own_load(), self.facts.load * (1 if self.is_third else 2))
        row = f"[{ratios}].filter(most => {pounds} > most * {lift}).length"
        factor = self.let("distance", f"[{factors}][{row}]")
        st = _number(self.holder.combat_st) if self.holder.combat_st else self._score("throwing")
        yards = f"{_times(self.striking() if self.is_third else st, missile.lever)} * {factor}"
        if not ruleset.cuts_tiny_weapon_range:
            return yards
        human = _number(missile.human_lb)
        if self.holder.progression is None:
            human = f"({self._is_for(larger=False)}) * {human}"
        if missile.human_lb:
            pounds = self.let("asHuman", f"max({pounds}, {human})")
        lighter = f"(_, n) => {pounds} * [10, 20, 50][n % 3] * 10 ** floor(n / 3) < 1 - {_HAIR}"
        tiny = self.let("tiny", f"4 + Array(20).fill().filter({lighter}).length")
        small = f"{pounds} > 0.25 - {_HAIR} ? 3 : {_scale_at(tiny)}"
        cut = f"{pounds} > 1 + {_HAIR} ? 1 : {pounds} > 0.5 + {_HAIR} ? 2 : {small}"
        return f"{yards} / {self.let('cut', cut)}"
