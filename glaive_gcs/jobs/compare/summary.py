"""The few lines that a GM reads out: who gains, who loses, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from glaive_gcs.core.campaign.stock import KEPT
from glaive_gcs.core.doors import spelled
from glaive_gcs.jobs.compare.character import (
    STOCK,
    AttackRecord,
    ComparedRecord,
    KeptRecord,
    Verdict,
    listed,
)

_MOST_TOLD = 6
_MOST_OTHERS = 2
_NOTABLE = 2
_VERBS: dict[Verdict, tuple[str, str]] = {
    "gains": ("gains", "gain"),
    "loses": ("loses", "lose"),
    "mixed": ("both gains and loses", "both gain and lose"),
    "same": ("hits much as before", "hit much as before"),
}


class _Change(NamedTuple):
    who: str
    attack: AttackRecord
    doubtful: bool
    """The sheet has a warning about the item."""

    @property
    def weapon(self) -> tuple[str, str]:
        return self.who, self.attack["item"]

    @property
    def size(self) -> float:
        """How large the change is, roughly in points of damage. Losing a weapon outranks any."""
        before, after = self.attack["before"], self.attack["after"]
        if before["usable"] != after["usable"]:
            return float("inf")
        weights = (
            (1 if each["better"] else -1) * (1 if each["aspect"] == "range" else 2)
            for each in self.attack["differences"]
            if each["large"] and each["aspect"] != "damage"
        )
        return abs((self.attack["change"] or 0) + sum(weights))

    @property
    def text(self) -> str:
        """What happens, naming no character, so that equal changes can share a sentence."""
        attack = self.attack
        what = listed([each["text"] for each in attack["differences"] if each["large"]])
        return f"{attack['label']} {what}" + (f": {attack['reason']}" if attack["reason"] else "")


def summary_of(sheets: Sequence[ComparedRecord]) -> list[str]:
    if not sheets:
        return []
    named = list(zip(names_of(sheets), sheets, strict=True))
    changes = [
        _Change(who, attack, any(it.startswith(f"{attack['item']}:") for it in sheet["warnings"]))
        for who, sheet in named
        for attack in sheet["attacks"]
        if any(each["large"] for each in attack["differences"])
    ]
    changes.sort(key=lambda change: -change.size)
    told = _largest(changes)
    after, *others = dict.fromkeys(sheet["after"] for sheet in sheets)
    heading = f"With {'the other settings' if others else after}"
    if sheets[0]["before"] == STOCK:
        heading = f"Under {'GLAIVE' if others else after}, against {STOCK}"
    kept = (each for sheet in sheets for each in sheet["kept"] if each["reason"] == KEPT.reason)
    chosen = [*dict.fromkeys(map(kept_name, kept))]
    return [
        f"{heading}: {_verdicts(named)}.",
        *_sentences(told),
        *_untold([each for each in changes if not any(each in alike for alike in told)]),
        *_smaller(named, any_large=bool(changes)),
        *([f"By choice, stock figures stay for {listed(chosen)}."] if chosen else []),
    ]


def names_of(sheets: Sequence[ComparedRecord]) -> list[str]:
    """Each character's name, with a number after any that was taken."""
    seen: Counter[str] = Counter()
    names = []
    for sheet in sheets:
        name = sheet["name"].strip() or PurePath(sheet["path"]).stem
        seen[name] += 1
        names.append(f"{name} #{seen[name]}" if seen[name] > 1 else name)
    return names


def kept_name(kept: KeptRecord) -> str:
    return f"{kept['item']} ({', '.join(kept['usages'])})" if kept["usages"] else kept["item"]


def _verdicts(named: Sequence[tuple[str, ComparedRecord]]) -> str:
    clauses = []
    for verdict, (one, many) in _VERBS.items():
        names = [who for who, sheet in named if sheet["verdict"] == verdict]
        if len(names) == len(named) > 2:
            clauses.append(f"all {len(names)} {many}")
        elif names:
            clauses.append(f"{listed(names)} {many if names[1:] else one}")
    return "; ".join(clauses)


def _sentences(told: Sequence[Sequence[_Change]]) -> Iterator[str]:
    """A sentence for each group of equal changes. Advice about glaive.toml is given only once."""
    given = set()
    for alike in told:
        first, names = alike[0], [*dict.fromkeys(each.who for each in alike)]
        aside = "" if first.attack["main"] else "Though not a main attack, "
        several = f"{'for' if aside else 'For'} {listed(names)}, the"
        whose = aside + (several if names[1:] else f"{first.who}'s")
        advice = first.attack["advice"] or ""
        yield f"{whose} {first.text}. {'' if advice in given else advice}".strip()
        if advice.startswith(spelled("In `glaive.toml`")):
            given.add(advice)


def _largest(changes: Sequence[_Change]) -> list[list[_Change]]:
    """The changes to tell of, in groups of equal ones: main attacks first, then other weapons."""
    groups: dict[tuple[object, ...], list[_Change]] = {}
    for each in changes:
        groups.setdefault((each.text, each.attack["main"], each.attack["advice"]), []).append(each)
    main = [alike for alike in groups.values() if alike[0].attack["main"]]
    told, most = main[:_MOST_TOLD], min(len(main) + _MOST_OTHERS, _MOST_TOLD)
    for alike in groups.values():
        if len(told) == most:
            break
        first, weapons = alike[0], {each.weapon for group in told for each in group}
        new = not (first.weapon in weapons or first.doubtful or first.attack["kind"] == "unarmed")
        if new and (first.size >= _NOTABLE or not main):
            told.append(alike)
    return told


def _untold(changes: Sequence[_Change]) -> Iterator[str]:
    if lost := [f"{who}'s {it['label']}" for who, it, _ in changes if not it["after"]["usable"]]:
        yield f"Unusable too: {listed([*dict.fromkeys(lost)])}."
    if count := sum(each.attack["main"] for each in changes):
        yield f"{count} more main attack{'s change' if count > 1 else ' changes'} too."
    unarmed = [each for each in changes if each.attack["kind"] == "unarmed"]
    if weaker := [each for each in unarmed if (each.attack["change"] or 0) < 0]:
        who, most = [*dict.fromkeys(each.who for each in weaker)], weaker[0].attack["change"] or 0
        whom = listed(who) if len(who) < 3 else f"{len(who)} characters"
        causes = Counter((each.attack["reason"] or "").partition(";")[0] for each in weaker)
        why = f": {cause}" if (cause := causes.most_common(1)[0][0]) else ""
        yield f"Unarmed blows fall by {'up to ' * (most < -1)}{-most:g} for {whom}{why}."


def _smaller(named: Sequence[tuple[str, ComparedRecord]], *, any_large: bool) -> Iterator[str]:
    """Tells of small changes too, since a setting that moves no damage may still do much."""
    attacks = [(who, it) for who, sheet in named for it in sheet["attacks"] if it["differences"]]
    if attacks and not any_large:
        who, attack = max(attacks, key=lambda each: each[1]["main"])
        what = attack["differences"][0]["text"]
        count = f"{len(attacks)} attack{'s change' if attacks[1:] else ' changes'}"
        yield f"{count} in other or smaller ways, such as {who}'s {attack['label']} ({what})."
    if others := [who for who, sheet in named if sheet["other_changes"]]:
        yield f"Armor, wounds or abilities change for {listed(others)}; see the notes on each."
    if not (attacks or others):
        yield "No figure on these sheets changes."
