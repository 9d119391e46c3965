import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";

const CACHE = "node_modules/.cache/brotli";
const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 };

/** Gzip would leave the page too large. This takes most of a minute, so the results are kept. */
export async function brotli(path: string): Promise<Buffer> {
  const data = readFileSync(path);
  const kept = `${CACHE}/${createHash("sha256").update(data).digest("hex")}`;
  if (!existsSync(kept)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(`${kept}.new`, await promisify(brotliCompress)(data, { params }));
    renameSync(`${kept}.new`, kept);
  }
  return readFileSync(kept);
}
