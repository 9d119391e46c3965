import type { ComponentType } from "preact";
import { Gm } from "../gm/Gm";
import { Player } from "../player/Player";
import { Workshop } from "../workshop/Workshop";

export interface Part {
  /** Its address, after `#`. */
  id: string;
  title: string;
  View: ComponentType;
  /** Its folder of the manual, which is published beside the page, and the link's text. */
  guide: [folder: string, title: string];
}

/** The navigation lists these. The page opens at the first. */
export const PARTS: [Part, ...Part[]] = [
  { id: "sheet", title: "Your sheet", View: Player, guide: ["players", "Players' guide"] },
  { id: "workshop", title: "Workshop", View: Workshop, guide: ["gear", "Guide to gear"] },
  { id: "gm", title: "For the GM", View: Gm, guide: ["gms", "GMs' guide"] },
];
