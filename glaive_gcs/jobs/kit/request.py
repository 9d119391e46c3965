"""What `kit` is asked. It is apart from the job, whose templates take 30 ms to import."""

from glaive_gcs.core.files import File
from glaive_gcs.jobs.request import AnyPath, FileSetting, OutputFile, Several, Source
from glaive_gcs.jobs.roster.request import RosterRequest


class _Sources(FileSetting[Source | list[Source], tuple[File, ...]], Several):
    hint = Source | list[Source]


class KitRequest(RosterRequest):
    """Write a folder or a zip with all that the players need.

    Each PATH is a character file, or a folder to search for them. Each player gets a converted
    copy of their sheet; everyone gets the rules and the libraries. Run it again to refresh it.

    Examples:
      glaive-gcs kit party -o kit
      glaive-gcs kit party --gear "Basic Set Equipment.eqp" -o kit.zip
    """

    output: OutputFile = OutputFile(
        "The folder or .zip to write.", metavar="DIR_OR_ZIP", hint=AnyPath
    )
    gear: _Sources = _Sources(
        "A GCS library or template to convert, or a file of designs.  [default: our mappings]"
    )
