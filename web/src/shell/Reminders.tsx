import { chosenName, chosenSheet, unsaved } from "../state/sheets";
import { storageFault, store } from "../state/storage";

/** The sheets with changes that are in no file yet. The player's part marks the one on show. */
export function Unsaved({ exceptChosen }: { exceptChosen: boolean }) {
  const others = unsaved.value.filter((each) => !exceptChosen || each !== chosenSheet.value);
  if (!others.length) return null;
  return (
    <p class="row notice warning">
      You have not downloaded your changes to
      {others.map(({ name }) => (
        <button key={name} type="button" onClick={() => goTo(name)}>
          {name}
        </button>
      ))}
    </p>
  );
}

function goTo(name: string) {
  chosenName.value = name;
  location.hash = "sheet";
}

export function DamagedSettings() {
  if (storageFault.value !== "unreadable") return null;
  return (
    <p class="row notice warning" role="alert">
      The settings that this browser had stored are damaged or from a later release, so they are not
      used. Choose them again, or drop your file of settings here.
      <button type="button" onClick={() => store([])}>
        Forget them
      </button>
    </p>
  );
}
