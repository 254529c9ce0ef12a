import type { ByteString } from "../../../core/bytes.ts";

const NAMED_ESCAPES = '"\\\b\t\n\f\r';

function escape(character: string): string {
  const named = NAMED_ESCAPES.indexOf(character);
  return named === -1 ? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}` : `\\${'"\\btnfr'[named]}`;
}

export const quoteToml = (text: ByteString): ByteString => `"${text.replace(/["\\\0-\x1f\x7f]/g, escape)}"`;

export const spellKey = (key: ByteString): ByteString => (/^[\w-]+$/.test(key) ? key : quoteToml(key));

/** `path` is spelled already, and empty at the top. */
export const extendPath = (path: ByteString, key: ByteString): ByteString =>
  path === "" ? spellKey(key) : `${path}.${spellKey(key)}`;
