import { unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";

/** Unzips Python packages into Pyodide's file system, much faster than Python itself would. */
export function install(archive: Uint8Array, fs: PyodideAPI["FS"], folder: string) {
  for (const [name, data] of Object.entries(unzipSync(archive))) {
    const path = `${folder}/${name}`;
    fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fs.writeFile(path, data);
  }
}
