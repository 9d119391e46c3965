"""Putting live entries in someone's hands twice: in a JavaScript engine, and in the core."""

import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

import dukpy

import glaive_gcs
from glaive_gcs.formats.gcs.usages import typed_name
from tests.cli.running import save
from tests.formats.gcs.builders import attribute_bonus, sheet, skill, trait
from tests.jobs.library.shelves import build, entries_in

STAND_IN = Path(__file__).with_name("gcs.js").read_text(encoding="utf-8")

_REASONS = {
    "too heavy": "too heavy to use",
    "the stone is too heavy": "too heavy to use",
    "too strong to draw": "too strong to draw",
    "too slow": "too slow to use",
}
_FENCING = {"too-heavy": "too heavy to fence with", "no-parry": "no fencing parry"}


@dataclass(frozen=True)
class Wielder:
    st: int = 10
    sm: int = 0
    dx: int = 10
    striking: int = 0
    """On top of `st`, as the next two are."""
    lifting: int = 0
    throwing: int = 0
    inches: int = 0
    progression: str = "basic_set"
    strongbow: bool = False
    skills: dict = field(default_factory=dict)

    def sheet(self, entries):
        settings = {"damage_progression": self.progression}
        root = sheet(*entries, st=self.st, dx=self.dx, sm=self.sm, settings=settings)
        root["profile"]["height"] = f'{self.inches}"'
        bonuses = [
            attribute_bonus("st", getattr(self, kind), limitation=f"{kind}_only")
            for kind in ("striking", "lifting", "throwing")
        ]
        root["traits"] = [trait("Strongbow" if self.strongbow else "Build", *bonuses)]
        root["skills"] = [skill(name, calc={"level": n}) for name, n in self.skills.items()]
        return root


def live_entries(folder, *arguments, campaign=""):
    """By name. The campaign then holds for the sheets in `folder` too."""
    config = folder / "glaive.toml"
    config.write_text(campaign, encoding="utf-8")
    entries = entries_in(build(folder / "live.eqp", "--config", config, *arguments))
    live = (row for row in entries.values() if "<script>" in row.get("local_notes", ""))
    return {typed_name(row["description"]): row for row in live}


def reweighed(entry, factor):
    pounds = float(entry.get("base_weight", "0").removesuffix(" lb"))
    return entry | {"base_weight": f"{max(pounds * factor, 0.0001):.4f} lb"}


def by_script(entries, wielder=None):
    held = wielder and asdict(wielder)
    call = "resolve(dukpy.entries, dukpy.wielder)"
    return dukpy.evaljs([STAND_IN, call], entries=entries, wielder=held)


def _on_sheet(root, wielder):
    call = "resolveSheet(dukpy.root, dukpy.wielder)"
    return dukpy.evaljs([STAND_IN, call], root=root, wielder=asdict(wielder))


def scripted(root, wielder):
    """For each item and trait with attacks: its rows' `damage`, and their `own` notes."""
    return _on_sheet(root, wielder)["owners"]


def reminder_on(root, wielder):
    """What the line that asks for a refresh names, if it speaks."""
    said = re.search(r"again, for: (.*)\.\*\*", " ".join(_on_sheet(root, wielder)["notes"]))
    return said[1].split("; ") if said else []


def by_core(folder, entries, wielder):
    (shown,) = glaive_gcs.show(save(folder / "wielder.gcs", wielder.sheet(entries)))
    return [
        {
            "notes": _notes(item["modes"], shown["edition"]),
            "damage": [m["damage"] or "0" for m in item["modes"]],
        }
        for item in shown["items"]
    ]


def assert_agree(folder, entries, wielder):
    scripted, computed = by_script(entries, wielder), by_core(folder, entries, wielder)
    for entry, ours, core in zip(entries, scripted, computed, strict=True):
        ours["notes"] = ours["notes"].partition("; impaling limit")[0]
        assert ours == core, (entry["description"], entry.get("base_weight"), wielder)


def _notes(modes, edition):
    reaches = {mode["reach"] or "C" for mode in modes if mode["reach"] is not None}
    wield = modes[0]["wield_st"]
    parts = [f"Wield ST {wield:.3g}" if wield < 0.1 else f"Wield ST {round(wield + 1e-9, 2):g}"]
    outcomes = ((mode, _outcome(mode, len(reaches) > 1, edition)) for mode in modes)
    parts += (f"{_label(mode)} {outcome}" for mode, outcome in outcomes if outcome != "()")
    if len(reaches) == 1:
        parts.append(f"reach {reaches.pop()}")
    return "GLAIVE: " + "; ".join(dict.fromkeys(parts))


def _label(mode):
    label = {"swing": "sw", "thrust": "thr", "throw": "thrown", "shoot": "shot"}[mode["attack"]]
    two_handed = label in ("sw", "thr") and mode["grip"] in ("two-hand", "wide")
    return f"2H {label}" if two_handed else label


def _outcome(mode, with_reach, edition):
    if not mode["usable"]:
        return _REASONS.get(mode["unusable_because"].partition(":")[0], "cannot be used")
    hasty = f" at {mode['hasty_penalty']}" if mode["hasty_penalty"] else ""
    aim = "SS {ss}, " * (edition == "3e") + "Acc {acc} before bonuses"
    flight = "{half_damage_range_yd}/{max_range_yd} yd, " + aim
    details = [
        (mode["ready_seconds"] or hasty) and f"ready {mode['ready_seconds']} s{hasty}",
        mode["skill_penalty"] and f"skill {mode['skill_penalty']}",
        with_reach and mode["reach"] is not None and f"reach {mode['reach'] or 'C'}",
        _FENCING.get(mode.get("fencing")),
        "winch" in mode["special"] and "needs a winch",
        mode.get("cock_seconds") and f"cock {mode['cock_seconds']} s",
        "ss" in mode and flight.format_map(mode),
    ]
    return f"({', '.join(filter(None, details))})"
