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
  const [failures, warnings]: [string[], string[]] = [[], []];
  for (const [done, sheet] of sheets.entries()) {
    progress(done, sheets.length);
    try {
      const converted = await engine.annotate(sheet, { ...rules, live: true });
      const entry = new ZipDeflate(sheet.name);
      zip.add(entry);
      entry.push(converted.value, true);
      warnings.push(...converted.warnings);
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
  return { value, warnings: [...new Set([...failures, ...warnings])] };
}
