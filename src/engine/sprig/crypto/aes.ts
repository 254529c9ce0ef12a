import { cbc } from "@noble/ciphers/aes.js";
import { spend } from "../../../core/budget.ts";
import { type ByteString, fromBytes, toBytes } from "../../../core/bytes.ts";
import type { CallContext } from "../../gotemplate/function.ts";
import { CallError } from "../../gotemplate/values.ts";
import { readBase64 } from "./pem.ts";

const BLOCK_BYTES = 16;
const KEY_BYTES = 32;

/** Sprig uses the password itself, cut or padded to length. */
const keyFor = (password: ByteString): Uint8Array => toBytes(password.slice(0, KEY_BYTES).padEnd(KEY_BYTES, "\0"));

export function encrypt(password: ByteString, text: ByteString, context: CallContext): ByteString {
  if (text === "") return "";
  spend(1000 + text.length);
  const vector = context.random().bytes(BLOCK_BYTES);
  return btoa(fromBytes(vector) + fromBytes(cbc(keyFor(password), vector).encrypt(toBytes(text))));
}

export function decrypt(password: ByteString, encoded: ByteString): ByteString {
  if (encoded === "") return "";
  spend(1000 + encoded.length);
  const sealed = readBase64(encoded);
  if (sealed === undefined || sealed.length <= BLOCK_BYTES || sealed.length % BLOCK_BYTES !== 0) {
    throw new CallError("the text is not what encryptAES gives: whole AES blocks in base64");
  }
  const cipher = cbc(keyFor(password), toBytes(sealed.slice(0, BLOCK_BYTES)), { disablePadding: true });
  const padded = cipher.decrypt(toBytes(sealed.slice(BLOCK_BYTES)));
  // Sprig trusts the last byte and checks no other, so a wrong password can give rubbish without an error.
  const length = padded.length - padded.at(-1)!;
  if (length < 0) throw new CallError("the password does not decrypt the text");
  return fromBytes(padded.subarray(0, length));
}
