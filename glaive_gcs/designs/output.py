"""One item that is on no sheet, in each of `show`'s formats."""

from glaive_gcs.assess.assessment import AssessedItem, Assessment, Fighter
from glaive_gcs.render.csv import COLUMNS, csv_text, sheet_csv
from glaive_gcs.render.json import item_record, json_text
from glaive_gcs.render.markdown import sheet_markdown
from glaive_gcs.render.terminal import sheet_table


def design_text(
    assessed: AssessedItem, fighter: Fighter, output_format: str, *, explain: bool
) -> str:
    if output_format == "json":
        return json_text(item_record(assessed, fighter, explain=explain)) + "\n"
    alone = Assessment(fighter, (assessed,) if assessed.computed else (), tuple(assessed.skipped))
    if output_format == "csv":
        return csv_text(COLUMNS, []) + sheet_csv(alone, "", explain=explain)
    render = sheet_markdown if output_format == "markdown" else sheet_table
    return render(alone, "", explain=explain) + "\n"
