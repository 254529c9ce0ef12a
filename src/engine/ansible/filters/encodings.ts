import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha224, sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { checkStringSize, spend } from "../../../core/budget.ts";
import { type ByteString, decodeUtf8, encodeUtf8 } from "../../../core/bytes.ts";
import { lazy } from "../../../core/lazy.ts";
import { type Builtins, builtin, variadic } from "../../jinja/builtin.ts";
import { PythonError, UrgentError } from "../../jinja/errors.ts";
import { repr, str } from "../../jinja/printing.ts";
import { asIndex, asString, isTruthy, type Value } from "../../jinja/values.ts";

const ANSIBLE_NAMESPACE = "361e6d51-faec-444a-9079-341386da8e2e";
const rareHashes = lazy(() => import("./rare-hashes.ts"));
const passwords = lazy(() => import("./passwords.ts"));
const HASHES = new Map<string, (bytes: Uint8Array) => Uint8Array>(
  Object.entries({ md5, sha1, sha224, sha256, sha384, sha512 }),
);

function digest(value: Value, algorithm: string): string {
  const hash = HASHES.get(algorithm.toLowerCase()) ?? rareHashes().RARE_HASHES.get(algorithm);
  if (!hash) throw new UrgentError(`the hash type ${repr(algorithm)} is not supported`);
  const text = str(value);
  spend(100 + text.length);
  return bytesToHex(hash(utf8ToBytes(text)));
}

function nameBasedUuid(name: Value, namespace: Value = ANSIBLE_NAMESPACE): string {
  const digits = asString(namespace).replace(/^urn:uuid:|[-{}]/g, "");
  if (!/^[\da-f]{32}$/i.test(digits)) throw new PythonError(`the namespace ${repr(namespace)} is not a UUID`);
  spend(100 + str(name).length);
  const bytes = sha1(concatBytes(hexToBytes(digits), utf8ToBytes(str(name))));
  bytes[6] = (bytes[6]! & 0x0f) | 0x50;
  bytes[8] = (bytes[8]! & 0x3f) | 0x80;
  return bytesToHex(bytes).replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
}

/** Whether it is UTF-16, which Windows wants, rather than UTF-8. */
function isWide(encoding: Value): boolean {
  const name = asString(encoding).toLowerCase().replace(/[-_]/g, "");
  if (name !== "utf8" && name !== "utf16le") throw new UrgentError(`the encoding ${repr(encoding)} is not supported`);
  return name === "utf16le";
}

const widened = (text: string): ByteString =>
  text.replace(/./gs, (unit) => String.fromCharCode(unit.charCodeAt(0) & 0xff, unit.charCodeAt(0) >> 8));
const narrowed = (bytes: ByteString): string =>
  bytes.replace(/../gs, (pair) => String.fromCharCode(pair.charCodeAt(0) | (pair.charCodeAt(1) << 8)));

/** Python skips what is not a digit, and padding too unless the text ends in it. */
function decodeBase64(text: string): ByteString {
  const kept = text.replace(/[^A-Za-z\d+/=]/g, "");
  const digits = kept.replaceAll("=", "");
  const missing = -digits.length & 3;
  if (missing === 3 || !kept.endsWith("=".repeat(missing))) throw new PythonError("invalid base64: incorrect padding");
  return atob(digits);
}

export const ENCODING_FILTERS: Builtins = {
  b64encode: builtin("string, encoding?, urlsafe?", (value, encoding = "utf-8", isUrlSafe = false) => {
    const text = str(value);
    checkStringSize(text.length * 2);
    spend(text.length);
    const digits = btoa(isWide(encoding) ? widened(text) : encodeUtf8(text));
    return isTruthy(isUrlSafe) ? digits.replaceAll("+", "-").replaceAll("/", "_") : digits;
  }),
  b64decode: builtin("string, encoding?, urlsafe?", (value, encoding = "utf-8", isUrlSafe = false) => {
    const text = str(value);
    spend(text.length);
    const bytes = decodeBase64(isTruthy(isUrlSafe) ? text.replaceAll("-", "+").replaceAll("_", "/") : text);
    return isWide(encoding) ? narrowed(bytes) : decodeUtf8(bytes);
  }),
  hash: builtin("data, hashtype?", (value, algorithm = "sha1") => digest(value, asString(algorithm))),
  md5: builtin("data", (value) => digest(value, "md5")),
  sha1: builtin("data", (value) => digest(value, "sha1")),
  checksum: builtin("data", (value) => digest(value, "sha1")),
  password_hash: variadic(
    "password, hashtype?, salt?, salt_size?, rounds?, ident?",
    ({ context }, password, scheme = "sha512", salt = null, saltLength = null, rounds = null, ident = null) => {
      const options = {
        salt: isTruthy(salt) ? str(salt) : "",
        saltLength: asIndex(saltLength ?? 0n),
        rounds: asIndex(rounds ?? 0n),
        ident: str(ident ?? ""),
      };
      return passwords().hashPassword(asString(password), asString(scheme), options, () => context.host.random());
    },
  ),
  to_uuid: builtin("string, namespace?", nameBasedUuid),
};
