"""Writing a kit as a zip, or as a folder that people may have added to since."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import KIT_MANIFEST, File
from glaive_gcs.jobs.kit.packing import digest, digests_in, manifest, zipped
from glaive_gcs.jobs.roster.sheet import Batch
from glaive_gcs.workspace.disk import remove_file, write_file
from glaive_gcs.workspace.search import OnDisk


class KitOnDisk:
    def __init__(self, output: File, batch: Batch) -> None:
        """What a wildcard has found in the kit itself is taken out of the `batch`."""
        self.root = OnDisk.named(output.path)
        self._manifest = OnDisk(self.root.path / KIT_MANIFEST)
        self._is_zip = output.path.suffix.lower() == ".zip"
        batch.files = [found for found in batch.files if not self._holds(found.file)]
        if self._is_zip or not self.root.exists() or self._manifest.exists():
            return
        # Searches pass over a kit, so it must not share a folder with anyone's sheets.
        if self.root.is_regular() or any(self.root.path.glob("[!.]*")):
            problem = "a kit needs a folder of its own; name a new or empty one, or a .zip"
            raise GlaiveError(problem, str(self.root))

    def _holds(self, file: File) -> bool:
        return file.real_path.is_relative_to(self.root.real_path)

    def save(self, files: Mapping[str, bytes]) -> Iterator[str]:
        """Yields what the user should know."""
        if self._is_zip:
            yield from self.root.save(zipped(files)).warnings
            return
        before = digests_in(self._manifest.read()) if self._manifest.exists() else {}
        places = {name: OnDisk(self.root.path / name) for name in (*before, *files, KIT_MANIFEST)}
        if stray := next((each for each in places.values() if not self._holds(each)), None):
            raise GlaiveError(
                "this leads out of the kit, which is unchanged; remove it", str(stray)
            )
        if not before:  # From now on the folder is a kit, even if we are interrupted.
            write_file(self._manifest.path, b"")

        def is_ours(data: bytes) -> bool:
            return digest(data) in before.values()

        # First, as Windows and macOS may take an old name and a new one for the same.
        for old in (places[name] for name in before if name not in files and places[name].exists()):
            if is_ours(old.read()):
                self._remove(old.path)
            else:
                yield f"{old} is no longer part of the kit, but stays, as someone has changed it"
        for name, data in files.items():
            if before.get(name) != digest(data) or not places[name].exists():
                yield from places[name].save(data, is_ours).warnings
            elif places[name].read() != data:
                yield f"{places[name]} stays as someone has changed it; delete it for a fresh one"
        write_file(self._manifest.path, manifest(files))

    def _remove(self, path: Path) -> None:
        remove_file(path)
        with suppress(OSError):  # Something else is in it.
            path.parent.rmdir()
