"""`report`: a roster as one web page."""

from functools import partial
from pathlib import Path

import click

from glaive_gcs.api.choice import RuleChoice
from glaive_gcs.cli.batch import Batch
from glaive_gcs.cli.console import counted, tell
from glaive_gcs.cli.options import ANY_PATH, paths_argument, rule_options


@click.command("report")
@paths_argument
@click.option(
    "-o", "--output", required=True, type=ANY_PATH, metavar="FILE.html", help="The page to write."
)
@click.option("--title", default="The Armory", show_default=True, help="The page's heading.")
@rule_options
def command(paths: tuple[Path, ...], output: Path, title: str, rules: RuleChoice) -> None:
    """Write the party's armory as one web page, to send or print.

    Each PATH is a character file, or a folder to search for them. The page needs no network.

    \b
    Examples:
      glaive-gcs report party -o armory.html
      glaive-gcs report npcs -o foes.html --title "The Red Company"
    """
    # Listing the commands imports this module, and should not wait for jinja2.
    from glaive_gcs.api.audit import Audit
    from glaive_gcs.api.findings import Checker
    from glaive_gcs.api.report import draw_sheet, page_of, require_fit_for_page, write_page

    require_fit_for_page(output)
    batch, checker = Batch(paths), Checker(rules)
    drawn, audit = list(batch.results(partial(draw_sheet, checker))), Audit(checker)
    for each in drawn:
        audit.add(each.checked)
    audit.judge_campaigns(batch.files, batch.errors)
    for error in audit.apply_baselines():
        batch.fail(error)

    page = page_of(title, drawn, audit.report(batch.errors, strict=False), batch.files, checker)
    if page.members:
        for warning in write_page(output, page).warnings:
            tell(f"warning: {warning}")
        tell(f"Wrote {output}, with {counted(len(page.members), 'character')}.")
    else:
        tell(f"Did not write {output}, as no character could be read.")
    batch.exit()
