import { signal } from "@preact/signals";
import { openFiles } from "../state/sheets";

/** How many elements the drag has entered and not yet left. */
const depth = signal(0);

function onFileDrag(
  type: `drag${"enter" | "over" | "leave"}` | "drop",
  then: (files: File[]) => void,
) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Or the browser would leave the page to show the file.
    event.preventDefault();
    then([...event.dataTransfer.files]);
  });
}

onFileDrag("dragenter", () => depth.value++);
onFileDrag("dragleave", () => depth.value--);
onFileDrag("dragover", () => {});
onFileDrag("drop", (files) => {
  depth.value = 0;
  openFiles(files);
});

/** The whole window takes a drop. */
export function DropTarget() {
  return depth.value > 0 ? <div class="drop-target">Drop it anywhere</div> : null;
}
