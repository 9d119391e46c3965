/** The package's public functions, as the manual describes them. Calls wait for the engine. */

import type {
  DesignedRecord,
  DesignRecord,
  FieldRecord,
  FitRecord,
  ForgeRecord,
  HitRecord,
  MiniRecord,
  SheetRecord,
  StepRecord,
  TableWords,
} from "../../build/records";
import type { Bytes, NamedFile, Result } from "./protocol";
import { started } from "./start";

export type * from "../../build/records";
export type { Bytes, NamedFile, Result };

/** Bad input. Any other error is a bug of ours. */
export class Refusal extends Error {
  /** `problem` is the message without its file and line. */
  constructor(
    message: string,
    readonly problem = message,
  ) {
    super(message);
  }
}

export interface Rules {
  /** The glaive.toml, then the files that it names. */
  config?: NamedFile[];
}

export type Hands = Rules & { wielder?: NamedFile; st?: number };
export type Keywords = Record<string, unknown>;
export type Job = "design" | "forge" | "hit";

/** What the page shows of a suit of layers. Its `words` are the protection, then the cost. */
interface SuitRecord {
  name: string;
  words: TableWords[];
  working: StepRecord[];
}

/** Leave a keyword out, or undefined, for Python's None. */
async function call<Value>(job: string, positional: unknown[], keywords: object = {}) {
  const reply = await (await started).call(job, positional, keywords);
  if ("refusal" in reply) throw new Refusal(reply.refusal.text, reply.refusal.problem);
  return reply as Result<Value>;
}

export const engine = {
  show: (
    sheet: NamedFile,
    options: Rules & { explain?: boolean; unequipped?: boolean; default_rules?: boolean },
  ) => call<SheetRecord[]>("show", [sheet], options),
  annotate: (sheet: NamedFile, options: Rules & { rows?: boolean; live?: boolean }) =>
    call<Bytes>("annotate", [sheet], options),
  correct: (sheet: NamedFile, item: string, keys: Keywords) =>
    call<Bytes>("correct", [sheet, item], keys),
  strip: (sheet: NamedFile) => call<Bytes>("strip", [sheet]),
  library: (options: Rules & { format: string }) => call<Bytes>("library", [], options),
  fields: (job: Job, kind: string, options: Rules & Keywords) =>
    call<FieldRecord[]>("fields", [job, kind], options),
  design: (kind: string, options: Hands & Keywords) =>
    call<DesignRecord>("design", [kind], options),
  mini: (options: Hands & Keywords) => call<MiniRecord>("design", ["mini"], options),
  forge: (kind: string, options: Hands & Keywords) => call<ForgeRecord>("forge", [kind], options),
  suit: (options: Hands & Keywords) => call<SuitRecord>("design", ["armor"], options),
  /** Give `onto` or `library`, and get that file with the item in it. */
  keep: (job: string, kind: string, options: Hands & Keywords) => call<Bytes>(job, [kind], options),
  designs: (sheet: NamedFile) => call<DesignedRecord[]>("designs", [sheet]),
  fit: (sheet: NamedFile, options: Rules & { kind?: string; explain?: boolean }) =>
    call<FitRecord[]>("fit", [sheet], options),
  hit: (attack: NamedFile | string, options: Rules & Keywords) =>
    call<HitRecord>("hit", [attack], options),
};
