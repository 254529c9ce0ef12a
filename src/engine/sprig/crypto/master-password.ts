import { hmac } from "@noble/hashes/hmac.js";
import { scrypt } from "@noble/hashes/scrypt.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { type ByteString, toBytes } from "../../../core/bytes.ts";
import { CallError } from "../../gotemplate/values.ts";
import { costlyResults } from "./costly.ts";
import { fromNumber } from "./der.ts";

// The constants of the Master Password algorithm, version 3.

const SCOPE = "com.lyndir.masterpassword";
const SCRYPT = { N: 32768, r: 8, p: 2, dkLen: 64 };

const PATTERNS = new Map([
  ["maximum", "anoxxxxxxxxxxxxxxxxx axxxxxxxxxxxxxxxxxno"],
  [
    "long",
    "CvcvnoCvcvCvcv CvcvCvcvnoCvcv CvcvCvcvCvcvno CvccnoCvcvCvcv CvccCvcvnoCvcv CvccCvcvCvcvno CvcvnoCvccCvcv " +
      "CvcvCvccnoCvcv CvcvCvccCvcvno CvcvnoCvcvCvcc CvcvCvcvnoCvcc CvcvCvcvCvccno CvccnoCvccCvcv CvccCvccnoCvcv " +
      "CvccCvccCvcvno CvcvnoCvccCvcc CvcvCvccnoCvcc CvcvCvccCvccno CvccnoCvcvCvcc CvccCvcvnoCvcc CvccCvcvCvccno",
  ],
  ["medium", "CvcnoCvc CvcCvcno"],
  ["short", "Cvcn"],
  ["basic", "aaanaaan aannaaan aaannaaa"],
  ["pin", "nnnn"],
]);

const CONSONANTS = "BCDFGHJKLMNPQRSTVWXYZ";
const LETTERS = `AEIOUaeiou${CONSONANTS}${CONSONANTS.toLowerCase()}`;

const ALPHABETS: Readonly<Record<string, string>> = {
  C: CONSONANTS,
  c: CONSONANTS.toLowerCase(),
  v: "aeiou",
  a: LETTERS,
  n: "0123456789",
  o: "@&%?,=[]_:-+*$#!'^~;()/.",
  x: `${LETTERS}0123456789!@#$%^&*()`,
};

const STEPS = 4_000_000;

const masterKeys = costlyResults<Uint8Array>();

const scoped = (name: ByteString): ByteString => SCOPE + fromNumber(BigInt(name.length), 4) + name;

export function derivePassword(
  counter: bigint,
  type: ByteString,
  phrase: ByteString,
  user: ByteString,
  site: ByteString,
) {
  if (counter < 0n) throw new CallError(`expected an unsigned counter, but found ${counter}`);
  const patterns = PATTERNS.get(type)?.split(" ");
  if (!patterns) return `cannot find password template ${type}`;
  const steps = STEPS + phrase.length + user.length + site.length;
  const key = masterKeys(steps, [phrase, user], () => scrypt(toBytes(phrase), toBytes(scoped(user)), SCRYPT));
  const seed = hmac(sha256, key, toBytes(scoped(site) + fromNumber(counter, 4)));
  const choose = (choices: ArrayLike<string>, index: number) => choices[seed[index]! % choices.length]!;
  return choose(patterns, 0).replace(/./g, (kind, i: number) => choose(ALPHABETS[kind]!, i + 1));
}
