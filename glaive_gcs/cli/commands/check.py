"""`check`: findings about a roster, for people or for CI."""

from importlib import import_module
from pathlib import Path

import click

from glaive_gcs.api.audit import Audit
from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.api.findings import Checker
from glaive_gcs.checks import formats
from glaive_gcs.checks.policy import Selection
from glaive_gcs.checks.registry import require_known
from glaive_gcs.cli.batch import Batch
from glaive_gcs.cli.console import ExitCode, counted, tell, write_result
from glaive_gcs.cli.options import ANY_PATH, format_option, paths_argument, rule_options
from glaive_gcs.errors import GlaiveError
from glaive_gcs.model.finding import Report, Severity


def _check_ids(_: click.Context, __: click.Parameter, lists: tuple[str, ...]) -> tuple[str, ...]:
    ids = tuple(name for each in lists for name in each.lower().replace(",", " ").split())
    try:
        require_known(ids)
    except GlaiveError as error:
        raise click.BadParameter(error.problem) from None
    return ids


@click.command("check")
@paths_argument
@format_option(*formats.FORMATS)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--select", multiple=True, callback=_check_ids, metavar="ID,...", help="Run only these checks."
)
@click.option(
    "--ignore", multiple=True, callback=_check_ids, metavar="ID,...", help="Skip these checks."
)
@click.option("--baseline", type=ANY_PATH, metavar="FILE", help="Report only what is not in FILE.")
@click.option("--write-baseline", is_flag=True, help="Accept today's findings into the baseline.")
@click.option("--fix", is_flag=True, help="Refresh stale annotations, in place.")
@rule_options
def command(
    paths: tuple[Path, ...],
    output_format: str,
    strict: bool,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    baseline: Path | None,
    write_baseline: bool,
    fix: bool,
    rules: RuleChoice,
) -> None:
    """Check a roster's gear, annotations and limits.

    Finds unusable gear, stale annotations and whatever breaks the campaign's limits. Each PATH is
    a character file, or a folder to search for them. Exits with 1 if it finds an error, and with 2
    if a file cannot be read or there are no sheets.

    \b
    Examples:
      glaive-gcs check party npcs --strict
      glaive-gcs check . --baseline glaive-baseline.json --write-baseline
    """
    batch, checker = Batch(paths), Checker(rules, Selection(select, ignore), fix)
    audit = Audit(checker, baseline)
    for checked in batch.results(checker):
        audit.add(checked)
        if checked.fixed:
            tell(f"Annotated {checked.path} afresh.")
        for warning in checked.warnings:
            tell(f"warning: {warning}")
    audit.judge_campaigns(batch.files, batch.errors)
    for error in _through_baselines(audit, write=write_baseline):
        batch.fail(error)

    report = audit.report(batch.errors, strict=strict)
    text = import_module(f"{formats.__name__}.{output_format}").render(report)
    write_result(text, output_format)
    tell(_outcome(report))
    batch.exit(ExitCode.FINDINGS if any(map(report.fails, report.findings)) else ExitCode.FINE)


def _through_baselines(audit: Audit, *, write: bool) -> list[GlaiveError]:
    try:
        for saved in audit.write_baselines() if write else ():
            for warning in saved.warnings:
                tell(f"warning: {warning}")
            tell(f"Wrote {saved.path}.")
    except GlaiveError as error:
        return [error]
    return audit.apply_baselines()


def _outcome(report: Report) -> str:
    counts = (counted(number, grade) for grade in Severity if (number := report.count_of(grade)))
    parts = [", ".join(counts) or "no findings"]
    if report.accepted:
        parts.append(f"{report.accepted} in the baseline")
    if report.errors:
        parts.append(f"{counted(len(report.errors), 'problem')} with the input")
    return f"Checked {counted(len(report.sheets), 'sheet')}: {'; '.join(parts)}."
