/** Bytes as text, four to five characters. Base64 would cost the page 0.6 MB more. */

/** The 85 digits follow this one, with `~` for `<`, which could end the element. */
const ZERO = 35;
const LESS_THAN = 60;
const TILDE = 126;

/** The first character says how many zeros were added to fill the last four. */
export function toBase85(bytes: Uint8Array): string {
  const padded = new Uint8Array(Math.ceil(bytes.length / 4) * 4);
  padded.set(bytes);
  const words = new Uint32Array(padded.buffer);
  const codes = new Uint8Array(words.length * 5);
  words.forEach((word, index) => {
    for (let place = 4, rest = word; place >= 0; place--, rest = Math.floor(rest / 85)) {
      const code = ZERO + (rest % 85);
      codes[index * 5 + place] = code === LESS_THAN ? TILDE : code;
    }
  });
  return `${padded.length - bytes.length}${new TextDecoder().decode(codes)}`;
}

export function fromBase85(text: string): Uint8Array<ArrayBuffer> {
  const words = new Uint32Array((text.length - 1) / 5);
  for (let index = 0, at = 1; index < words.length; index++) {
    let word = 0;
    for (let place = 0; place < 5; place++) {
      const code = text.charCodeAt(at++);
      word = word * 85 + (code === TILDE ? LESS_THAN : code) - ZERO;
    }
    words[index] = word;
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - Number(text[0]));
}
