import { toBytes } from "../../../core/bytes.ts";
import { fromNumber, integer, sequence } from "./der.ts";

/** Absent in a browser, whose own cryptography takes no exponent this long. */
const nodeCrypto = globalThis.process?.getBuiltinModule?.("node:crypto");

/** Unpadded RSA encryption is this very power. Undefined where OpenSSL is absent or refuses the numbers as a key. */
export function powerByOpenSsl(base: bigint, exponent: bigint, modulus: bigint): bigint | undefined {
  if (!nodeCrypto) return undefined;
  const publicKey = sequence(integer(modulus), integer(exponent));
  const message = toBytes(fromNumber(base % modulus, fromNumber(modulus).length));
  try {
    const key = nodeCrypto.createPublicKey({ key: publicKey, encoding: "latin1", format: "der", type: "pkcs1" });
    const padding = nodeCrypto.constants.RSA_NO_PADDING;
    return BigInt(`0x${nodeCrypto.publicEncrypt({ key, padding }, message).toString("hex")}`);
  } catch {
    return undefined;
  }
}

/** Multiplying by two is a mere shift. */
function powerOfTwo(exponent: bigint, modulus: bigint): bigint {
  const bits = exponent.toString(2);
  let result = 1n;
  for (let i = 0; i < bits.length; i++) {
    result = (bits.charCodeAt(i) & 1 ? result * (result << 1n) : result * result) % modulus;
  }
  return result;
}

export function powerByBigInt(base: bigint, exponent: bigint, modulus: bigint): bigint {
  if (base === 2n) return powerOfTwo(exponent, modulus);
  const powers = [1n];
  for (let i = 1; i < 32; i++) powers.push((powers[i - 1]! * base) % modulus);
  let result = 1n;
  for (const digit of exponent.toString(32)) {
    for (let i = 0; i < 5; i++) result = (result * result) % modulus;
    result = (result * powers[parseInt(digit, 32)]!) % modulus;
  }
  return result;
}

/** Nearly all the time of a key goes here, and OpenSSL takes a sixth of BigInt's. */
export const power = (base: bigint, exponent: bigint, modulus: bigint): bigint =>
  powerByOpenSsl(base, exponent, modulus) ?? powerByBigInt(base, exponent, modulus);
