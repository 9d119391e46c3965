"""Rosters to time: a generated one, and copies of any."""

import json
import re
import shutil
from itertools import count
from pathlib import Path

_PARTY = Path(__file__).resolve().parent.parent / "fixtures" / "party"
KNIGHT = _PARTY / "sir-charge.gcs"
_SHEET_BYTES = 48_000
"""The average in GCS's Master Library. Most of a real sheet is skills and traits, not gear."""


def generate(folder: Path, sheets: int) -> None:
    """The fixture party over and over, each with its own name and ST, padded with skills."""
    party = [path.read_text(encoding="utf-8") for path in sorted(_PARTY.glob("*.gcs"))]
    folder.mkdir(parents=True)
    for number in range(sheets):
        sheet = json.loads(party[number % len(party)])
        sheet["profile"]["name"] += f" {number}"
        strength = next(each for each in sheet["attributes"] if each["attr_id"] == "st")
        strength["adj"] += number // len(party) % 5 - 1
        missing = (_SHEET_BYTES - len(_text(sheet))) // len(_text({"skills": [_skill(0)]}))
        sheet.setdefault("skills", []).extend(map(_skill, range(missing)))
        (folder / f"npc-{number:05}.gcs").write_text(_text(sheet), encoding="utf-8")


def with_gear(source: Path, times: int) -> bytes:
    """The sheet with its equipment so many times over, each row with an id of its own."""
    sheet, serial = json.loads(source.read_bytes()), count()
    copies = json.dumps(sheet["equipment"] * times)
    renewed = re.sub(r'(?<="id": "\w)[\w-]{16}(?=")', lambda _: f"{next(serial):016}", copies)
    return _text(sheet | {"equipment": json.loads(renewed)}).encode()


def copy_sheets(source: Path, target: Path) -> None:
    """Only the sheets in JSON, which every baseline can read. Replaces `target`."""
    shutil.rmtree(target, ignore_errors=True)
    for path in source.rglob("*.gcs"):
        data = path.read_bytes()
        if data.lstrip().startswith(b"{"):
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(data)


def _skill(number: int) -> dict[str, object]:
    return {
        "id": f"s{number:016}",
        "name": "Area Knowledge",
        "specialization": f"Province {number}",
        "reference": "B176",
        "tags": ["Everyman", "Knowledge"],
        "difficulty": "iq/e",
        "defaults": [
            {"type": "iq", "modifier": -4},
            {"type": "skill", "name": "Geography", "modifier": -3},
        ],
        "points": 1,
    }


def _text(sheet: object) -> str:
    return json.dumps(sheet, indent="\t", ensure_ascii=False) + "\n"
