import { signal } from "@preact/signals";
import { dropped } from "../state/arrivals";
import { openFiles } from "../state/opening";

/** How many elements the drag has entered and not yet left. */
const depth = signal(0);

function onFileDrag(
  type: `drag${"enter" | "over" | "leave"}` | "drop",
  then: (transfer: DataTransfer) => void,
) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Or the browser would leave the page to show the file.
    event.preventDefault();
    then(event.dataTransfer);
  });
}

onFileDrag("dragenter", () => depth.value++);
onFileDrag("dragleave", () => depth.value--);
onFileDrag("dragover", () => {});
onFileDrag("drop", (transfer) => {
  depth.value = 0;
  openFiles(dropped(transfer));
});

/** The whole window takes a drop. */
export function DropTarget() {
  return depth.value > 0 ? <div class="drop-target">Drop it anywhere</div> : null;
}
