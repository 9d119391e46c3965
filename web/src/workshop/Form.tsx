import type { FieldRecord, Keywords } from "../engine/client";
import { Field } from "../widgets/Field";
import { Fields, isSet, MoreFields } from "./Fields";
import { Slider } from "./Slider";
import { among, type FormState } from "./useForm";

interface Props {
  form: FormState;
  /** The keywords that are dragged, each with what Python made of it. */
  sliders?: Record<string, number | string | null | undefined>;
  /** Other keywords that are always on show. */
  chief?: string[];
}

/** What `scale` multiplies. */
const MEASURES = ["weight", "length"];
/** These describe the smith, and not the item. */
const OF_THE_SMITH = [{ key: "skill" }, { key: "focus" }];

/** Every setting of a job, as the package lists them. */
export function Form({ form: { draft, fields, answer }, sliders = {}, chief = [] }: Props) {
  if (!fields.length) return answer.error ? null : <p class="waiting">Laying out the tools…</p>;
  const dragged = Object.keys(sliders);
  const named = (keys: string[]) => keys.flatMap((key) => fields.filter((it) => it.key === key));
  const rest = fields.filter(({ key }) => !["like", "name", ...dragged, ...chief].includes(key));
  const isScaled = (key: string) => !!draft.value.scale && MEASURES.includes(key);

  /** The measures as they have come out, which need no scale. */
  function asFound(): Keywords {
    const known = MEASURES.filter((key) => sliders[key] != null);
    const found = Object.fromEntries(known.map((key) => [key, sliders[key]]));
    return known.length ? { ...found, scale: undefined } : {};
  }

  function startFrom(like: string, { choice_settings }: FieldRecord) {
    if (like) return draft.startAfresh({ like, ...among(OF_THE_SMITH, draft.value) });
    const ofPattern = Object.entries(choice_settings?.[String(draft.value.like)] ?? {});
    const unsaid = ofPattern.filter(([key]) => !isSet(draft.value[key]));
    draft.change({ ...Object.fromEntries(unsaid), ...asFound(), like: undefined });
  }

  return (
    <>
      {named(["like"]).map((field) => (
        <Field
          key={field.key}
          field={{ key: "like", choices: field.choices.toSorted(), empty: "(my own measures)" }}
          value={draft.value.like}
          set={(like) => startFrom(String(like), field)}
        />
      ))}
      {named(dragged).map(({ key, ...field }) => (
        <Slider
          key={key}
          field={{ key, ...field }}
          given={isScaled(key) && sliders[key] ? undefined : draft.value[key]}
          found={sliders[key]}
          set={(value) => draft.change({ ...(isScaled(key) && asFound()), [key]: value })}
        />
      ))}
      <Fields fields={named(chief)} draft={draft} />
      <MoreFields
        title="Name and more settings"
        fields={[...named(["name"]), ...rest]}
        draft={draft}
      />
    </>
  );
}
