import type { ComponentType } from "preact";
import { Gm } from "../gm/Gm";
import { Player } from "../player/Player";
import { Workshop } from "../workshop/Workshop";

export interface Part {
  /** Its address, after `#`. */
  id: string;
  title: string;
  View: ComponentType;
}

/** The navigation lists these. The page opens at the first. */
export const PARTS: [Part, ...Part[]] = [
  { id: "sheet", title: "Your sheet", View: Player },
  { id: "workshop", title: "Workshop", View: Workshop },
  { id: "gm", title: "For the GM", View: Gm },
];
