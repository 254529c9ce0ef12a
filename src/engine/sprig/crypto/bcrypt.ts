import { encodeBase64, hashSync } from "bcryptjs";
import { type ByteString, decodeUtf8, encodeUtf8 } from "../../../core/bytes.ts";
import type { CallContext } from "../../gotemplate/function.ts";
import { CallError } from "../../gotemplate/values.ts";
import { costlyResults } from "./costly.ts";

const SCHEME_AND_COST = "$2a$10$";
const SALT_BYTES = 16;
const LONGEST_PASSWORD = 72;
const STEPS = 1_200_000;

const hashes = costlyResults<ByteString>();

export function bcrypt(password: ByteString, context: CallContext): ByteString {
  if (password.length > LONGEST_PASSWORD) {
    return "failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes";
  }
  const text = decodeUtf8(password);
  if (encodeUtf8(text) !== password) throw new CallError("Chartroom hashes only passwords that are valid UTF-8");
  const stream = context.random();
  return hashes(STEPS, [stream.identity, password], () =>
    hashSync(text, SCHEME_AND_COST + encodeBase64(stream.bytes(SALT_BYTES), SALT_BYTES)),
  );
}
