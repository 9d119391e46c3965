import { Zip, ZipDeflate } from "fflate";
import {
  type Bytes,
  engine,
  type NamedFile,
  Refusal,
  type Result,
  type Rules,
} from "../engine/client";
import type { Progress } from "../engine/protocol";

/** Each sheet as `annotate --live` writes it, at its own path. One that fails is a warning. */
export async function convertedZip(
  sheets: NamedFile[],
  rules: Rules,
  progress: Progress,
): Promise<Result<Bytes>> {
  const chunks: Bytes[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk as Bytes);
  });
  const failures: string[] = [];
  // Each warning's sheets. One about a format would otherwise be repeated for a whole roster.
  const warned = new Map<string, string[]>();
  for (const [done, sheet] of sheets.entries()) {
    progress(done, sheets.length);
    try {
      const converted = await engine.annotate(sheet, { ...rules, live: true });
      const entry = new ZipDeflate(sheet.name);
      zip.add(entry);
      entry.push(converted.value, true);
      for (const warning of new Set(converted.warnings)) {
        const text = warning.replace(`${sheet.name}: `, "");
        warned.set(text, [...(warned.get(text) ?? []), sheet.name]);
      }
    } catch (error) {
      if (error instanceof Refusal && error.foreign && sheet.name.includes("/")) continue;
      const why = error instanceof Refusal ? error.message : String(error);
      failures.push(`Left out: ${why.startsWith(sheet.name) ? why : `${sheet.name}: ${why}`}`);
    }
  }
  if (!chunks.length) {
    const text = ["No sheet could be converted.", ...failures.slice(0, 1)].join(" ");
    throw new Refusal({ refusal: { text, problem: text } });
  }
  zip.end();
  const value = new Uint8Array(await new Blob(chunks).arrayBuffer());
  const warnings = [...warned].map(([text, [first, ...others]]) =>
    others.length ? `${first} and ${others.length} more: ${text}` : `${first}: ${text}`,
  );
  return { value, warnings: [...failures, ...warnings] };
}
