"""What `annotate` and `strip` share: where results go, and saying what was done."""

from collections.abc import Mapping, Sequence

import click

from glaive_gcs.cli.batch import CommandBatch
from glaive_gcs.cli.console import tell, warn, write_data
from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import File
from glaive_gcs.jobs.annotate.editor import AnnotateRequest, StripRequest, editor_for
from glaive_gcs.views.phrases import counted
from glaive_gcs.workspace.destinations import copy_the_rest, under
from glaive_gcs.workspace.search import OnDisk


def edit_sheets(request: StripRequest, paths: Sequence[OnDisk]) -> None:
    output = request.output
    if [bool(output), request.in_place, request.diff].count(True) != 1:
        raise click.UsageError("say where the result goes: one of -o, --in-place and --diff")
    if output == "-":
        raise click.UsageError("-o needs a file or a folder; --diff prints the changes instead")
    batch = CommandBatch(paths, libraries=request.libraries)
    targets: Mapping[File, File | GlaiveError] | None = None
    if output:
        targets = under(output, [each.path for each in paths], batch.files)
        batch.files = [found for found in batch.files if found.file in targets]
    elif request.in_place:
        targets = {found.file: found.file for found in batch.files}

    edits = []
    for edit in batch.results(editor_for(request, targets), or_unowned=True):
        warn(f"{edit.file}: {warning}" for warning in edit.warnings)
        write_data(edit.diff)
        edits.append(edit._replace(diff=""))
    warn(filter(None, dict.fromkeys(edit.notice for edit in edits)))
    if edits:
        verb = "Annotated" if isinstance(request, AnnotateRequest) else "Stripped"
        noun = "file" if any(edit.is_unowned for edit in edits) else "sheet"
        changed = sum(edit.changed for edit in edits)
        where = f"into {output}" if output else "in place"
        unchanged = f"; {len(edits) - changed} needed no change" if changed < len(edits) else ""
        if edits[0].saved is None:
            tell(f"{changed} of {counted(len(edits), noun)} would change.")
        else:
            tell(f"{verb} {counted(changed, noun)} {where}{unchanged}.")
    if edits and output and request.libraries:
        copies = list(copy_the_rest(output, batch, [edit.file for edit in edits]))
        warn(warning for each in copies for warning in each.warnings)
        if copied := sum(each.written for each in copies):
            tell(f"Copied {counted(copied, 'other file')} unchanged.")
    batch.exit()
