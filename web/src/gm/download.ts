import type { NamedFile, Result } from "../engine/client";
import type { Watch } from "../engine/roster";
import { settled } from "../state/turns";
import { save } from "../widgets/save";
import { Job } from "./job";

/** A job that saves a file. Its result is the name that the file was saved under. */
export class Download extends Job<string> {
  /** `sources` gives what the file would be made from now, with the rules first. */
  constructor(
    readonly what: string,
    private readonly sources: () => unknown[],
    private readonly make: (watch: Watch) => Promise<Result<NamedFile>>,
  ) {
    super(`Writing ${what}`);
  }

  /** What has changed since the file was begun, if anything. */
  override get outdated() {
    const { inputs } = this.state.value;
    const now = this.sources();
    if (!inputs || this.isFor(now)) return undefined;
    return inputs[0] === now[0] ? "files" : "rules";
  }

  async begin() {
    await settled();
    if (this.state.value.busy && !this.outdated) return;
    this.start(this.sources(), async (watch) => {
      const { value, warnings } = await this.make(watch);
      await settled();
      watch.unwanted?.throwIfAborted();
      const mark = this.outdated ? ` (earlier ${this.outdated})` : "";
      const name = value.name.replace(/\.\w+$/, `${mark}$&`);
      save({ ...value, name });
      return { value: name, warnings };
    });
  }
}
