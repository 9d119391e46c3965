import { chosenName, sheets } from "../state/sheets";

/** Leads to the player's part. There is no button for another file, such as glaive.toml. */
export function OpenSheet({ path }: { path: string }) {
  if (!sheets.value.some(({ name }) => name === path)) return null;
  function open() {
    chosenName.value = path;
    location.hash = "sheet";
    scrollTo(0, 0);
  }
  return (
    <button type="button" onClick={open}>
      See the working, or correct a guess
    </button>
  );
}
