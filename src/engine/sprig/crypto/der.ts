import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { spend } from "../../../core/budget.ts";
import { type ByteString, fromBytes, toBytes } from "../../../core/bytes.ts";
import { CallError } from "../../gotemplate/values.ts";

export const TAG = {
  boolean: 0x01,
  integer: 0x02,
  bits: 0x03,
  octets: 0x04,
  null: 0x05,
  oid: 0x06,
  utf8: 0x0c,
  printable: 0x13,
  utcTime: 0x17,
  generalizedTime: 0x18,
  sequence: 0x30,
  set: 0x31,
  /** Add a number for `[n]` around a bare value. */
  implicit: 0x80,
  /** Add a number for `[n]` around whole elements. */
  explicit: 0xa0,
} as const;

export const toNumber = (bytes: ByteString): bigint => BigInt(`0x0${bytesToHex(toBytes(bytes))}`);

/** Big-endian, in at least `width` bytes. */
export function fromNumber(number: bigint, width = 1): ByteString {
  const hex = number.toString(16);
  return fromBytes(hexToBytes(hex.padStart(Math.max(width * 2, hex.length + (hex.length % 2)), "0")));
}

export function element(tag: number, ...contents: ByteString[]): ByteString {
  const body = contents.join("");
  const length = fromNumber(BigInt(body.length));
  return (
    String.fromCharCode(tag) + (body.length < 0x80 ? "" : String.fromCharCode(0x80 + length.length)) + length + body
  );
}

export const sequence = (...elements: ByteString[]): ByteString => element(TAG.sequence, ...elements);

export const bitString = (bytes: ByteString): ByteString => element(TAG.bits, "\0", bytes);

export function integer(number: bigint): ByteString {
  const bytes = fromNumber(number);
  return element(TAG.integer, bytes >= "\x80" ? "\0" : "", bytes);
}

export function oid(dotted: string): ByteString {
  const [first, second, ...rest] = dotted.split(".").map(Number);
  const base128 = (number: number, flag: number): ByteString =>
    (number >= 0x80 ? base128(number >> 7, 0x80) : "") + String.fromCharCode((number & 0x7f) | flag);
  return element(TAG.oid, ...[first! * 40 + second!, ...rest].map((number) => base128(number, 0)));
}

/** Takes elements off the front of DER text, and throws a `CallError` that names `subject` if they are not there. */
export class DerReader {
  readonly #subject: string;
  #rest: ByteString;

  constructor(der: ByteString, subject: string) {
    this.#rest = der;
    this.#subject = subject;
  }

  get isEmpty(): boolean {
    return this.#rest === "";
  }

  fail(): never {
    throw new CallError(`malformed ${this.#subject}`);
  }

  has(tag: number): boolean {
    return this.#rest.charCodeAt(0) === tag;
  }

  /** The next element with its tag and length. */
  whole(tag: number): ByteString {
    const before = this.#rest;
    this.contents(tag);
    return before.slice(0, before.length - this.#rest.length);
  }

  contents(tag: number): ByteString {
    spend(20);
    const first = this.#rest.charCodeAt(1);
    const start = first > 0x80 ? 2 + first - 0x80 : 2;
    const end = start + (first > 0x80 ? Number(toNumber(this.#rest.slice(2, start))) : first);
    if (!this.has(tag) || first === 0x80 || !(end <= this.#rest.length)) this.fail();
    const contents = this.#rest.slice(start, end);
    this.#rest = this.#rest.slice(end);
    return contents;
  }

  enter(tag: number = TAG.sequence): DerReader {
    return new DerReader(this.contents(tag), this.#subject);
  }

  /** Refuses a negative one. */
  integer(): bigint {
    const bytes = this.contents(TAG.integer);
    spend(bytes.length * 4);
    return bytes === "" || bytes >= "\x80" ? this.fail() : toNumber(bytes);
  }
}
