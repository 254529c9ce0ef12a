import { md5 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { type CHash, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { hashSync } from "bcryptjs";
import type { RandomStream } from "../../../core/random.ts";
import { PythonError, UrgentError } from "../../jinja/errors.ts";
import { repr } from "../../jinja/printing.ts";
import { costlyResults } from "../../sprig/crypto/costly.ts";

const DIGITS = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BCRYPT_DIGITS = "./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const LONGEST_PASSWORD = 4096;

interface Scheme {
  saltLength: number;
  rounds: [least: number, usual: number, most: number];
  steps(rounds: number, passwordBytes: number): number;
  hash(password: string, salt: string, rounds: number, ident: string): string;
}

const cycled = (bytes: Uint8Array, length: number) => Uint8Array.from({ length }, (_, at) => bytes[at % bytes.length]!);

/** One part for each bit of `length`, from the lowest. */
const byBits = (length: number, one: Uint8Array, zero: Uint8Array): Uint8Array[] =>
  length === 0 ? [] : [length & 1 ? one : zero, ...byBits(length >> 1, one, zero)];

/** The rounds that MD5-crypt and SHA-crypt share. */
function stretched(hash: CHash, start: Uint8Array, key: Uint8Array, salt: Uint8Array, rounds: number): Uint8Array {
  const digest = start.slice();
  const [blank, state] = [hash.create(), hash.create()];
  for (let round = 0; round < rounds; round++) {
    blank._cloneInto(state).update(round % 2 ? key : digest);
    if (round % 3) state.update(salt);
    if (round % 7) state.update(key);
    state.update(round % 2 ? digest : key).digestInto(digest);
  }
  return digest;
}

/** Each group of bytes, by their indexes, is one number, which is written from its lowest six bits. */
function encoded(digest: Uint8Array, groups: readonly number[][]): string {
  const digitsOf = (group: number[]) => {
    const number = group.reduce((sum, index) => sum * 256 + digest[index]!, 0);
    return Array.from({ length: group.length + 1 }, (_, place) => DIGITS[(number >> (place * 6)) & 63]).join("");
  };
  return groups.map(digitsOf).join("");
}

/** Bytes a third of the digest apart, in an order that turns by `turn` from each group to the next. */
const thirds = (count: number, turn: number): number[][] =>
  Array.from({ length: count }, (_, first) => [0, 1, 2].map((at) => first + ((at + first * turn) % 3) * count));

const MD5_MAGIC = "$1$";

const md5Crypt: Scheme = {
  saltLength: 8,
  rounds: [0, 1000, 0],
  steps: (_, bytes) => 1000 * (30 + bytes),
  hash(password, saltText) {
    const [key, salt] = [utf8ToBytes(password), utf8ToBytes(saltText)];
    const filler = cycled(md5(concatBytes(key, salt, key)), key.length);
    const bits = byBits(key.length, Uint8Array.of(0), key.subarray(0, 1));
    const digest = stretched(
      md5,
      md5(concatBytes(key, utf8ToBytes(MD5_MAGIC), salt, filler, ...bits)),
      key,
      salt,
      1000,
    );
    const groups = [[0, 6, 12], [1, 7, 13], [2, 8, 14], [3, 9, 15], [4, 10, 5], [11]];
    return `${MD5_MAGIC}${saltText}$${encoded(digest, groups)}`;
  },
};

const shaCrypt = (magic: string, hash: CHash, usualRounds: number, groups: number[][]): Scheme => ({
  saltLength: 16,
  rounds: [1000, usualRounds, 999_999_999],
  steps: (rounds, bytes) => rounds * (24 + (bytes >> 2)) + bytes * bytes,
  hash(password, saltText, rounds) {
    const [key, salt] = [utf8ToBytes(password), utf8ToBytes(saltText)];
    const other = hash(concatBytes(key, salt, key));
    const start = hash(concatBytes(key, salt, cycled(other, key.length), ...byBits(key.length, other, key)));
    const hidden = (bytes: Uint8Array, times: number) =>
      cycled(hash(cycled(bytes, bytes.length * times)), bytes.length);
    const digest = stretched(hash, start, hidden(key, key.length), hidden(salt, 16 + start[0]!), rounds);
    return `${magic}${rounds === 5000 ? "" : `rounds=${rounds}$`}${saltText}$${encoded(digest, groups)}`;
  },
});

const bcrypt: Scheme = {
  saltLength: 22,
  rounds: [4, 12, 31],
  steps: (rounds) => 1200 * 2 ** rounds,
  hash(password, salt, rounds, ident) {
    if (salt.length !== 22) throw new PythonError("a salt for bcrypt must have 22 characters");
    if (!/^2[aby]$/.test(ident)) throw new UrgentError("ident must be '2a', '2b' or '2y'");
    // Only two bits of the last digit count.
    const last = BCRYPT_DIGITS[BCRYPT_DIGITS.indexOf(salt[21]!) & 0x30];
    return hashSync(password, `$${ident}$${String(rounds).padStart(2, "0")}$${salt.slice(0, 21)}${last}`);
  },
};

const SCHEMES = new Map(
  Object.entries({
    bcrypt,
    blowfish: bcrypt,
    md5: md5Crypt,
    sha256: shaCrypt("$5$", sha256, 535_000, [...thirds(10, 2), [31, 30]]),
    sha512: shaCrypt("$6$", sha512, 656_000, [...thirds(21, 1), [63]]),
  }),
);

const hashes = costlyResults<string>();

/** An empty text or a zero stands for the usual. */
interface Options {
  salt: string;
  saltLength: number;
  rounds: number;
  ident: string;
}

/** As Ansible has passlib hash a password. */
export function hashPassword(password: string, name: string, options: Options, random: () => RandomStream): string {
  const scheme = SCHEMES.get(name.replace(/(?<=\d)_crypt$/, ""));
  if (!scheme) throw new PythonError(`${repr(name)} is not one of ${repr([...SCHEMES.keys()])}`);
  const [least, usual, most] = scheme.rounds;
  const { rounds, saltLength } = options;
  if (rounds && (rounds < least || rounds > most))
    throw new PythonError(most ? `rounds must be from ${least} to ${most}` : `${name} takes no rounds`);
  if (
    /[^./\da-z]/i.test(options.salt) ||
    Math.max(options.salt.length, saltLength) > scheme.saltLength ||
    saltLength < 0
  )
    throw new PythonError(`the salt must be at most ${scheme.saltLength} letters, digits, dots and slashes`);
  if (password.includes("\0") || password.length > LONGEST_PASSWORD)
    throw new PythonError(`a password must have no NUL, and at most ${LONGEST_PASSWORD} characters`);
  const salt =
    options.salt || Array.from(random().bytes(saltLength || scheme.saltLength), (byte) => DIGITS[byte & 63]).join("");
  const [count, ident] = [rounds || usual, options.ident || "2b"];
  return hashes(scheme.steps(count, utf8ToBytes(password).length), [name, password, salt, `${count}`, ident], () =>
    scheme.hash(password, salt, count, ident),
  );
}
