import { gear } from "../state/campaign";
import { Field } from "../widgets/Field";
import { CONVERTED, isInKit, shared } from "./files";
import { Offer } from "./Offer";
import { Paged } from "./Paged";

export function Gear() {
  return (
    <div class="card stack">
      <h4>Your templates and libraries</h4>
      <p class="soft">
        What a player takes from a converted one has GLAIVE's damage at once, in GCS 5.43 or later.
        Those that you tick go into the kit too, for everyone to see.
      </p>
      <Paged what="files" items={gear.value} textOf={({ name }) => name}>
        {(file) => (
          <Field
            key={file.name}
            field={{ key: file.name, label: file.name, flag: true }}
            value={isInKit(file)}
            set={(on) => {
              shared.value = new Map(shared.value).set(file.name, !!on);
            }}
          />
        )}
      </Paged>
      <Offer files={[CONVERTED]} />
    </div>
  );
}
