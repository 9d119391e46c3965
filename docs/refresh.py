"""`python -m docs.refresh` writes again the files here that are made from the code.

Each page of the reference is a template in `generator/`, which calls the modules beside it.
"""

import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from docs.generator import api, commands, records, settings, tables
from glaive_gcs.core.campaign.schema import json_schema
from glaive_gcs.house import HOUSE_RULES

DOCS = Path(__file__).parent
_TEMPLATES = Environment(loader=FileSystemLoader(DOCS / "generator"), undefined=StrictUndefined)
_MODULES = {
    "api": api,
    "commands": commands,
    "records": records,
    "settings": settings,
    "tables": tables,
}


def page(template: str) -> str:
    title, _, body = _TEMPLATES.get_template(template).render(_MODULES).partition("\n")
    notice = f"<!-- Made by `python -m docs.refresh` from the code and generator/{template}. -->"
    return re.sub(r"\n{3,}", "\n\n", f"{title}\n\n{notice}\n{body}").rstrip() + "\n"


def schema() -> str:
    return json.dumps(json_schema(HOUSE_RULES.keys()), indent=2) + "\n"


GENERATED: dict[str, Callable[[], str]] = {
    "glaive.schema.json": schema,
    **{
        f"reference/{template.removesuffix('.jinja')}": partial(page, template)
        for template in _TEMPLATES.list_templates(["jinja"])
    },
}

if __name__ == "__main__":
    for name, text_of in GENERATED.items():
        (DOCS / name).write_text(text_of(), encoding="utf-8", newline="\n")
