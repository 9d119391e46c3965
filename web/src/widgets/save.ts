import type { NamedFile } from "../engine/client";

/** Hands a file to the browser's downloads. */
export function save({ name, data }: NamedFile) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Safari reads it only once the user has agreed to the download.
  setTimeout(URL.revokeObjectURL, 600_000, link.href);
}
