/** What passes between the page and its worker. */

/** The large parts of the page, in base85. The worker is gzipped, and undoes the others' Brotli. */
export type Payload = "worker" | "wasm" | "stdlib" | "wheels" | "ours";
export type Payloads = Record<Exclude<Payload, "worker">, string>;

export type Bytes = Uint8Array<ArrayBuffer>;

/** Python gets this as a `(name, bytes)` pair. */
export interface NamedFile {
  name: string;
  data: Bytes;
}

export interface Result<Value> {
  value: Value;
  /** What the command line would have warned of. */
  warnings: string[];
}

/** A `GlaiveError`: `text` is its whole message, and `problem` lacks the file and line. */
interface Refused {
  refusal: {
    text: string;
    problem: string;
    /** The one file of many that ended Python. */
    culprit?: string;
  };
}

export type Reply = Result<unknown> | Refused;
export type Progress = (done: number, total: number) => void;

export interface Python {
  start(payloads: Payloads): Promise<void>;
  call(job: string, positional: unknown[], keywords: object): Promise<Reply>;
  /** The job is given the folders and loose files that these names begin with. */
  callOn(job: string, files: NamedFile[], keywords: object, progress?: Progress): Promise<Reply>;
  rewrite(toml: string, wanted: object): Promise<string>;
}
