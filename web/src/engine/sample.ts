import hrolda from "../../../fixtures/party/hrolda-the-tall.gcs";
import charge from "../../../fixtures/party/sir-charge.gcs";
import data from "../../../fixtures/party/wren-fletcher.gcs";
import type { NamedFile } from "./protocol";

/** She has a bow, and a sword whose length must be guessed. */
export const SAMPLE: NamedFile = { name: "wren-fletcher.gcs", data };

export const SAMPLE_PARTY: NamedFile[] = [
  { name: "hrolda-the-tall.gcs", data: hrolda },
  { name: "sir-charge.gcs", data: charge },
  SAMPLE,
];
