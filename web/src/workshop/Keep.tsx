import { engine, type NamedFile } from "../engine/client";
import { useAction } from "../widgets/useAction";
import { useDownload } from "../widgets/useDownload";
import { collect } from "./collection";
import { PROGRAMS } from "./Library";
import { putOn, useDesigns } from "./OnSheet";
import { anyone, hands, wielder } from "./state";
import type { FormState } from "./useForm";

/** Where what is on a bench can go: onto the sheet, into the library, or into a file of its own. */
export function Keep({ form: { draft, keywords }, name }: { form: FormState; name: string }) {
  const { job, kind } = draft;
  const sheet = wielder.value;
  const subject = () => [draft.value, wielder.value?.name, anyone.st.value, anyone.sm.value];
  const { download, outcome: downloaded } = useDownload(subject);
  const { act, outcome } = useAction("Making it", subject);
  const reopened = draft.reopened.value;
  const old = useDesigns().find(
    (it) => it.name === reopened?.name && sheet?.name === reopened.sheet,
  );
  const recipe = () => ({ job, kind, settings: keywords() });

  function put(onto: NamedFile, reopen?: string) {
    act(async () => {
      const done = await putOn(onto, recipe(), reopen);
      if (done.name) draft.reopened.value = { sheet: onto.name, name: done.name };
      return done;
    });
  }

  async function addToLibrary() {
    return { said: await collect(recipe(), name) };
  }

  function downloadAlone(library: string) {
    const given = keywords();
    download(`${given.name || name}.${library}`, () =>
      engine.keep(job, kind, { ...given, ...hands.value, library }),
    );
  }

  return (
    <section class="card stack keep">
      <div class="row">
        {sheet && old && (
          <button type="button" class="primary" onClick={() => put(sheet, old.name)}>
            Update {old.name}
          </button>
        )}
        {sheet && (
          <button type="button" class={old ? "" : "primary"} onClick={() => put(sheet)}>
            Put on my sheet
          </button>
        )}
        <button type="button" onClick={() => act(addToLibrary)}>
          Add to my library
        </button>
      </div>
      {!sheet && <small>To put it on your sheet, choose that sheet at the top.</small>}
      {outcome}
      <div class="row alone">
        <small>Or as a library of one item:</small>
        {PROGRAMS.map(({ program, extension }) => (
          <button key={program} type="button" onClick={() => downloadAlone(extension)}>
            Download for {program}
          </button>
        ))}
      </div>
      {downloaded}
    </section>
  );
}
