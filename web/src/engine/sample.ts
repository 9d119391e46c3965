import data from "../../../fixtures/party/wren-fletcher.gcs";
import type { NamedFile } from "./protocol";

/** She has a bow, and a sword whose length must be guessed. */
export const SAMPLE: NamedFile = { name: "wren-fletcher.gcs", data };
