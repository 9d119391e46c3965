"""A GCS sheet in JSON, as a document that can be annotated and stripped."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial

from glaive_gcs.core.doors import spelled
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.model.annotation import Annotation, CarriedRules, Style
from glaive_gcs.core.model.character import Character
from glaive_gcs.core.model.physique import Physique
from glaive_gcs.core.text.decoding import TextFile
from glaive_gcs.formats.blocks import find_blocks, rules_in
from glaive_gcs.formats.document import EditPlan, Generation, Survey
from glaive_gcs.formats.gcs import marks, undo
from glaive_gcs.formats.gcs.additions import Additions, put_override
from glaive_gcs.formats.gcs.body import lost_locations
from glaive_gcs.formats.gcs.dialect import dialect_of, version_of
from glaive_gcs.formats.gcs.fields import MalformedError, Row, table
from glaive_gcs.formats.gcs.our_attacks import OurAttacks
from glaive_gcs.formats.gcs.physique import read_physique
from glaive_gcs.formats.gcs.plan import Plan, UnownedPlan
from glaive_gcs.formats.gcs.rows import nested, owners_in
from glaive_gcs.formats.gcs.sheet import Sheet, is_bare
from glaive_gcs.formats.gcs.spans import Lines, Span
from glaive_gcs.formats.gcs.splice import spliced
from glaive_gcs.formats.gcs.unowned import Unowned, rules_of_rows

_NO_SCRIPTS = (
    "sheets from GCS 4.20 to 4.29 run no scripts, so they get fixed attacks beside the stock ones"
)
_OLD_GCS = "live attacks need GCS 5.43 or later; upgrade before you open a sheet from an older one"
_ONLY_LIVE = "templates and libraries have no wielder, so only `--live` changes them"
_TOO_OLD = (
    "no GCS that runs scripts opens a file from GCS 4.20 to 4.29; save it with GCS 4.37 first, "
    "or pass it to glaive-gcs library"
)
_UNSOUND = (
    "we could not edit this sheet in a way that is sure to undo, so it is unchanged; "
    "open it in GCS, save it and try again"
)


class GcsDocument:
    ATTACKS, ADDITIONS = OurAttacks, Additions

    def __init__(self, file: TextFile, root: Row, *, is_unowned: bool = False) -> None:
        """`root` is `json.loads(file.text)`. `is_unowned` is for a template or a library."""
        self._file, self.root, self.is_unowned = file, root, is_unowned
        self._attacks, self._lines = self.ATTACKS(root), Lines(file.text, root)
        self.generation: Generation = "gcs-1" if version_of(root) == 1 else "gcs"

    @cached_property
    def characters(self) -> Sequence[Character]:
        with self._naming_the_line():
            return (self._with_rules(self.sheet.character),)

    @cached_property
    def outfitted(self) -> Sequence[Character]:
        if self.is_unowned or undo.HEADING in self._file.text:  # Its traits may be converted.
            return self.characters
        with self._naming_the_line():
            return () if is_bare(self.root) else (self._with_rules(self.sheet.outfitted),)

    @property
    def survey(self) -> Survey:
        return self._additions.survey

    @cached_property
    def sheet(self) -> Sheet:
        with self._naming_the_line():
            return (Unowned if self.is_unowned else Sheet)(self._attacks)

    def physique(self) -> Physique:
        with self._naming_the_line():
            return read_physique(self.root, self.sheet)

    def line_of(self, key: int) -> int:
        return self._lines.of(self.sheet.rows[key]) or 1

    def carried_rules(self) -> CarriedRules | None:
        """A sheet that GCS converted from XML has them in its summary, as that format does."""
        if "rules" in marks.stored(self.root):
            return CarriedRules(table(marks.stored(self.root), "rules"))
        bodies = (marks.note_body(note) for _, note in nested(self.root, "notes"))
        return rules_in([block for body in bodies for block in find_blocks(body)])

    def nearest_style(self, style: Style) -> tuple[Style, str]:
        if style is not Style.LIVE:
            return (Style.PLAIN, spelled(_ONLY_LIVE)) if self.is_unowned else (style, "")
        dialect = dialect_of(self.root)
        if dialect.version == 1 and self.is_unowned:
            raise GlaiveError(_TOO_OLD)
        if dialect.version == 1:
            return Style.ROWS, _NO_SCRIPTS
        return style, "" if dialect.late or (self.is_unowned and dialect.version == 5) else _OLD_GCS

    def plan(self, annotations: Sequence[Annotation]) -> EditPlan:
        (annotation,) = annotations
        with self._naming_the_line():
            kind = UnownedPlan if self.is_unowned else Plan
            plan = kind(self.sheet, self._additions, annotation)
        return EditPlan(plan.outdated, partial(self._applied, plan), plan.warnings)

    def stripped(self) -> bytes:
        with self._naming_the_line():
            text = self._plain().text if self._additions.hosts else self._file.text
        return self._file.encode(text)

    def risk(self, style: Style | None) -> str:
        is_live = style is Style.LIVE
        with self._naming_the_line():
            superseded = dict.fromkeys(self._additions.superseded(keeps_records=is_live))
            lost = " or ".join(lost_locations(self.root))
        if names := ", ".join(f'"{name}"' for name in superseded):
            return f"the stock figures that we kept for {names} have been replaced since"
        if lost:
            return f"its hit location table was edited, so it stays as it is, with no {lost}"
        if is_live and self.characters[0].style is not style and version_of(self.root) < 5:
            return "the GCS that saved this sheet would drop its stock attacks if it saved it again"
        return ""

    def corrected(self, key: int, corrections: Mapping[str, object]) -> bytes:
        with self._naming_the_line():
            path = next(path for path, row in owners_in(self.root) if row is self.sheet.rows[key])
            return spliced(self._file, partial(put_override, path, corrections))

    def _with_rules(self, character: Character) -> Character:
        return replace(character, carried=self._carried) if self._carried else character

    def _applied(self, plan: Plan) -> bytes:
        with self._naming_the_line():
            if plan.is_empty:
                return self._file.encode(self._file.text)
            has_ours = bool(self._additions.hosts)
            plain = self._plain() if has_ours else Span.of_parsed(self._file.text, self.root)
            ascii_only = not self._file.encoding.startswith("utf")
            written = _reread(plan.added_to(plain, ascii_only), plain)
            if self._additions_in(written).removed_from(written) != plain.text:
                raise GlaiveError(_UNSOUND)
        return self._file.encode(written.text)

    def _plain(self) -> Span:
        current = Span.of_object(self._file.text)
        plain = _reread(self._additions.removed_from(current), current)
        if any(host.data_keys for host in self._additions_in(plain).hosts):
            raise GlaiveError(_UNSOUND)
        return plain

    def _additions_in(self, root: Span) -> Additions:
        return self.ADDITIONS(self.ATTACKS(root.value))

    @cached_property
    def _carried(self) -> CarriedRules | None:
        """Its own, or else those that came with rows from a converted template or library."""
        own = self.carried_rules()
        return own or (rules_of_rows(self.root) if '"rules"' in self._file.text else None)

    @cached_property
    def _additions(self) -> Additions:
        with self._naming_the_line():
            return self.ADDITIONS(self._attacks)

    @contextmanager
    def _naming_the_line(self) -> Iterator[None]:
        try:
            yield
        except MalformedError as error:
            raise GlaiveError(error.problem, line=self._lines.of(error.row or self.root)) from None
        except RecursionError:
            raise GlaiveError("this sheet is nested too deeply to be meant; simplify it") from None


def _reread(text: str, before: Span) -> Span:
    try:
        return Span.of_object(text, before)
    except json.JSONDecodeError:
        raise GlaiveError(_UNSOUND) from None
