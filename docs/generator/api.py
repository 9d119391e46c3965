"""The public functions and errors of the package."""

from collections.abc import Iterator
from inspect import Parameter, Signature, cleandoc, signature

import glaive_gcs
from docs.generator.commands import flags_of
from docs.generator.markdown import code, prose, table
from glaive_gcs.jobs.roster.request import RulesRequest


def function(name: str) -> str:
    """Its docstring ends with a line for each keyword that it takes from a job's request."""
    public = getattr(glaive_gcs, name)
    parameters = signature(public).parameters
    text, helps = [], {}
    for line in cleandoc(public.__doc__).split("\n"):
        keyword, _, meaning = line.partition(": ")
        if keyword in parameters:
            helps[keyword] = prose(meaning)
        else:
            text.append(line)
    own = [
        each.replace(annotation=each.empty) for key, each in parameters.items() if key not in helps
    ]
    if helps:
        own.append(Parameter("keywords", Parameter.VAR_KEYWORD))
    paragraphs = map(prose, "\n".join(text).split("\n\n"))
    keywords = _keywords(name, helps) if helps else ()
    return "\n\n".join([f"## {name}", f"`{name}{Signature(own)}`", *paragraphs, *keywords])


def _keywords(name: str, helps: dict[str, str]) -> Iterator[str]:
    """Only those that differ from the command's flags are explained again."""
    flags = flags_of(name)
    own = [key for key in helps if key not in RulesRequest.settings]
    alike = [key for key in own if f"--{key.replace('_', '-')}" in flags]
    yield "It takes [the keywords that choose the rules](#choosing-the-rules)."
    if alike:
        yield f"These are as for [the command](commands.md#{name}): {code(alike)}."
    if others := [(f"`{key}`", helps[key]) for key in own if key not in alike]:
        yield table(("Keyword", "Meaning"), others)


def rules_keywords() -> str:
    rows = ((code(each.keywords), prose(each.help)) for each in RulesRequest.offered("python"))
    return table(("Keyword", "Meaning"), rows)


def errors() -> str:
    public = (getattr(glaive_gcs, name) for name in glaive_gcs.__all__)
    rows = (
        (f"`{each.__name__}`", f"`{each.__mro__[1].__name__}`", prose(each.__doc__ or ""))
        for each in public
        if isinstance(each, type) and issubclass(each, Exception)
    )
    return table(("Class", "A kind of", "Meaning"), rows)


def records() -> str:
    names = (name for name in glaive_gcs.__all__ if name.endswith("Record"))
    return ", ".join(f"[`{name}`](json.md#{name.lower()})" for name in names)
