"""Ids for the rows that we add. The same seed always gives the same id."""

from base64 import urlsafe_b64encode
from hashlib import sha256


def short_id(kind: str, seed: str) -> str:
    """As in version 5 files: the letter for the row's kind, then sixteen characters."""
    return kind + urlsafe_b64encode(_digest(seed)[:12]).decode("ascii")


def uuid(seed: str) -> str:
    """As in older files, in the shape of a version 4 UUID."""
    digits = _digest(seed).hex()
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-8{digits[17:20]}-{digits[20:32]}"


def _digest(seed: str) -> bytes:
    return sha256(f"glaive-gcs {seed}".encode(errors="replace")).digest()
