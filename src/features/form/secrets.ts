import { refusedCharacters } from "../../fields/characters.ts";
import { isSecret, type FieldPlace } from "../../fields/credentials.ts";
import type { Shape } from "../../fields/shape.ts";
import { isBlank, isCollection, type Value } from "../../fields/value.ts";
import { summary } from "./summary.ts";

export const maskedSummary = (place: FieldPlace, value: Value): string =>
  !isBlank(value) && !isCollection(value) && isSecret(place, value) ? "••••••" : summary(value);

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const USUAL_LENGTH = 32;
const MAX_LENGTH = 1024;

/** Letters and digits, which need no escaping in a URL or a shell. */
export function generateSecret(shape: Shape = {}): string {
  const { minLength = 0, maxLength = MAX_LENGTH } = shape;
  const refused = refusedCharacters(ALPHABET, shape);
  const alphabet =
    ALPHABET.split("")
      .filter((each) => !refused.includes(each))
      .join("") || ALPHABET;
  const length = Math.min(Math.max(USUAL_LENGTH, minLength), maxLength, MAX_LENGTH);
  let secret = "";
  while (secret.length < length) {
    // The outcomes past the alphabet add nothing, which keeps the others equally likely.
    for (const byte of crypto.getRandomValues(new Uint8Array(USUAL_LENGTH))) secret += alphabet.charAt(byte % 64);
  }
  return secret.slice(0, length);
}
