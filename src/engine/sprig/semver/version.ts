import type { ByteString } from "../../../core/bytes.ts";
import { type ExactType, fn, type TemplateFunction } from "../../gotemplate/function.ts";
import { Bytes, CallError, Integer, Struct, type Value } from "../../gotemplate/values.ts";

const MAX_UINT64 = 0xffff_ffff_ffff_ffffn;
const POINTER_TYPE = "*semver.Version";

/** Helm 4 refuses long versions and constraints, and increments that overflow. Helm 3 has no such bounds. */
const MAX_BOUNDED_LENGTH = 256;

interface Parts {
  major: bigint;
  minor: bigint;
  patch: bigint;
  prerelease: ByteString;
  metadata: ByteString;
}

const uint64 = (value: bigint): Integer => new Integer(value, "uint64");

const spell = ({ major, minor, patch, prerelease, metadata }: Parts): ByteString =>
  `${major}.${minor}.${patch}${prerelease && `-${prerelease}`}${metadata && `+${metadata}`}`;

export class Version extends Struct implements Parts {
  readonly major: bigint;
  readonly minor: bigint;
  readonly patch: bigint;
  readonly prerelease: ByteString;
  readonly metadata: ByteString;
  readonly #original: ByteString;
  readonly #bounded: boolean;

  constructor(typeName: string, parts: Parts, original: ByteString, bounded: boolean) {
    const { major, minor, patch, prerelease, metadata } = parts;
    super(typeName, {
      major: uint64(major),
      minor: uint64(minor),
      patch: uint64(patch),
      pre: prerelease,
      metadata,
      original,
    });
    this.major = major;
    this.minor = minor;
    this.patch = patch;
    this.prerelease = prerelease;
    this.metadata = metadata;
    this.#original = original;
    this.#bounded = bounded;
  }

  override stringer(): ByteString {
    return spell(this);
  }

  override marshal(): Value {
    return spell(this);
  }

  override method(name: string): TemplateFunction | undefined {
    const { major, minor, patch, prerelease, metadata } = this;
    switch (name) {
      case "Major":
        return fn([], () => uint64(major));
      case "Minor":
        return fn([], () => uint64(minor));
      case "Patch":
        return fn([], () => uint64(patch));
      case "Prerelease":
        return fn([], () => prerelease);
      case "Metadata":
        return fn([], () => metadata);
      case "String":
      case "Value":
        return fn([], () => spell(this));
      case "MarshalText":
        return fn([], () => new Bytes(spell(this)));
      case "MarshalJSON":
        return fn([], () => new Bytes(`"${spell(this)}"`));
      case "IncMajor":
        return fn([], () => this.#with({ major: this.#next(major), minor: 0n, patch: 0n, ...RELEASE }));
      case "IncMinor":
        return fn([], () => this.#with({ minor: this.#next(minor), patch: 0n, ...RELEASE }));
      case "IncPatch":
        return fn([], () => this.#with({ patch: prerelease ? patch : this.#next(patch), ...RELEASE }));
      case "SetPrerelease":
        return fn(["string"], (text) => {
          if (text && !isPrerelease(text)) throw new CallError(`"${text}" is not a valid prerelease`);
          return this.#with({ prerelease: text });
        });
      case "SetMetadata":
        return fn(["string"], (text) => {
          if (text && !isIdentifiers(text)) throw new CallError(`"${text}" is not valid build metadata`);
          return this.#with({ metadata: text });
        });
      default:
        return this.kind === "ptr" ? this.#pointerMethod(name) : undefined;
    }
  }

  #pointerMethod(name: string): TemplateFunction | undefined {
    if (name === "Original") return fn([], () => this.#original);
    const verdict = COMPARISONS.get(name);
    return verdict && fn([VERSION_POINTER], (other) => verdict(compareVersions(this, other)));
  }

  #next(number: bigint): bigint {
    if (number < MAX_UINT64) return number + 1n;
    if (this.#bounded) throw new CallError("the increment would overflow uint64");
    return 0n;
  }

  /** Derived versions are not pointers, and so lack some methods. */
  #with(changes: Partial<Parts>): Version {
    const { major, minor, patch, prerelease, metadata } = this;
    const parts = { major, minor, patch, prerelease, metadata, ...changes };
    const prefix = this.#original.startsWith("v") ? "v" : "";
    return new Version("semver.Version", parts, prefix + spell(parts), this.#bounded);
  }
}

const RELEASE = { prerelease: "", metadata: "" };

const VERSION_POINTER: ExactType<Version> = {
  typeName: POINTER_TYPE,
  accepts: (value): value is Version => value instanceof Version && value.kind === "ptr",
};

const COMPARISONS = new Map<string, (order: number) => Value>([
  ["Compare", BigInt],
  ["Equal", (order) => order === 0],
  ["LessThan", (order) => order < 0],
  ["LessThanEqual", (order) => order <= 0],
  ["GreaterThan", (order) => order > 0],
  ["GreaterThanEqual", (order) => order >= 0],
]);

/** Non-empty words between dots. */
export const isIdentifiers = (text: ByteString): boolean => !/[^0-9A-Za-z.-]|^$|^\.|\.\.|\.$/.test(text);

export const isPrerelease = (text: ByteString): boolean => isIdentifiers(text) && !/(?:^|\.)0\d+(?:\.|$)/.test(text);

function parseUint64(text: ByteString): bigint | undefined {
  const digits = /^0*([1-9]\d{0,19}|0)$/.exec(text)?.[1];
  const number = digits === undefined ? undefined : BigInt(digits);
  return number !== undefined && number <= MAX_UINT64 ? number : undefined;
}

const VERSION = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:-([^+]+))?(?:\+([^+]+))?$/;

/** Lenient, as Helm is: it takes a leading `v`, leading zeros, and a missing minor or patch number. */
export function parseVersion(text: ByteString, bounded = false): Version | undefined {
  const match = bounded && text.length > MAX_BOUNDED_LENGTH ? null : VERSION.exec(text);
  if (!match) return undefined;
  const major = parseUint64(match[1]!);
  const minor = parseUint64(match[2] ?? "0");
  const patch = parseUint64(match[3] ?? "0");
  const prerelease = match[4] ?? "";
  const metadata = match[5] ?? "";
  if (major === undefined || minor === undefined || patch === undefined) return undefined;
  if ((prerelease && !isPrerelease(prerelease)) || (metadata && !isIdentifiers(metadata))) return undefined;
  return new Version(POINTER_TYPE, { major, minor, patch, prerelease, metadata }, text, bounded);
}

const order = <T extends bigint | number | string>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : 0);

/** Compares the first `count` of major, minor and patch. */
export const compareNumbers = (a: Version, b: Version, count: number): number =>
  order(a.major, b.major) || (count > 1 ? order(a.minor, b.minor) : 0) || (count > 2 ? order(a.patch, b.patch) : 0);

/** Numbers come before words. One too large for uint64 counts as a word. */
function compareIdentifiers(a: ByteString, b: ByteString): number {
  const first = parseUint64(a);
  const second = parseUint64(b);
  if (first === undefined) return second === undefined ? order(a, b) : 1;
  return second === undefined ? -1 : order(first, second);
}

function comparePrereleases(a: ByteString, b: ByteString): number {
  if (a === b) return 0;
  if (a === "" || b === "") return a === "" ? 1 : -1;
  const first = a.split(".");
  const second = b.split(".");
  const at = first.findIndex((identifier, i) => identifier !== second[i]);
  if (at === -1 || at === second.length) return order(first.length, second.length);
  return compareIdentifiers(first[at]!, second[at]!);
}

export const compareVersions = (a: Version, b: Version): number =>
  compareNumbers(a, b, 3) || comparePrereleases(a.prerelease, b.prerelease);
