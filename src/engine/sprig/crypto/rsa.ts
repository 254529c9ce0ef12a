import { sha256 } from "@noble/hashes/sha2.js";
import { spend } from "../../../core/budget.ts";
import { type ByteString, fromBytes, toBytes } from "../../../core/bytes.ts";
import type { RandomStream } from "../../../core/random.ts";
import { CallError } from "../../gotemplate/values.ts";
import { DerReader, element, fromNumber, integer, oid, sequence, TAG, toNumber } from "./der.ts";
import type { PrivateKey } from "./key.ts";
import { power } from "./power.ts";
import { euclid, randomPrime } from "./primes.ts";

const PUBLIC_EXPONENT = 65537n;
const FEWEST_SIGNING_BITS = 1024;

export const RSA_OID = oid("1.2.840.113549.1.1.1");
const SHA256_WITH_RSA_OID = oid("1.2.840.113549.1.1.11");
const SHA256_OID = oid("2.16.840.1.101.3.4.2.1");
const NO_PARAMETERS = element(TAG.null);

function rsaKey(e: bigint, d: bigint, p: bigint, q: bigint, qInverse: bigint): PrivateKey {
  const n = p * q;
  const dP = d % (p - 1n);
  const dQ = d % (q - 1n);
  const bits = n.toString(2).length;

  /** PKCS #1 v1.5, worked modulo each prime. */
  function sign(message: ByteString): ByteString {
    if (bits < FEWEST_SIGNING_BITS) throw new CallError(`${bits}-bit RSA keys are insecure`);
    const width = Math.ceil(bits / 8);
    const digest = element(TAG.octets, fromBytes(sha256(toBytes(message))));
    const padded = toNumber(
      `\x01${`\0${sequence(sequence(SHA256_OID, NO_PARAMETERS), digest)}`.padStart(width - 2, "\xff")}`,
    );
    const moduloQ = power(padded, dQ, q);
    const lift = ((power(padded, dP, p) + p - (moduloQ % p)) * qInverse) % p;
    return fromNumber(moduloQ + lift * q, width);
  }

  return {
    block: { type: "RSA PRIVATE KEY", der: sequence(...[0n, n, e, d, p, q, dP, dQ, qInverse].map(integer)) },
    signer: {
      keyAlgorithm: sequence(RSA_OID, NO_PARAMETERS),
      publicKey: sequence(integer(n), integer(e)),
      signatureAlgorithm: sequence(SHA256_WITH_RSA_OID, NO_PARAMETERS),
      stepsToSign: Math.ceil(80_000 * ((p > q ? p : q).toString(2).length / 1024) ** 3),
      sign,
    },
  };
}

export function generateRsaKey(stream: RandomStream, bits: number): PrivateKey {
  const drawPrime = (): bigint => {
    const prime = randomPrime(stream, bits / 2);
    return prime % PUBLIC_EXPONENT === 1n ? drawPrime() : prime;
  };
  const p = drawPrime();
  const q = drawPrime();
  const order = ((p - 1n) * (q - 1n)) / euclid(p - 1n, q - 1n).divisor;
  return rsaKey(PUBLIC_EXPONENT, euclid(PUBLIC_EXPONENT, order).inverse, p, q, euclid(q, p).inverse);
}

/** PKCS #1. */
export function readRsaKey(der: ByteString): PrivateKey {
  spend(Math.ceil(der.length ** 2 / 100));
  const outer = new DerReader(der, "RSA private key");
  const fields: DerReader = outer.enter();
  const next = () => fields.integer();
  const [version, n, e, d, p, q] = [next(), next(), next(), next(), next(), next()];
  if (version > 1n || !outer.isEmpty || p < 3n || q < 3n || e < 3n || e >= 1n << 31n || p * q !== n) fields.fail();
  const { divisor, inverse } = euclid(q, p);
  if (divisor !== 1n || (d * e) % (p - 1n) !== 1n || (d * e) % (q - 1n) !== 1n) fields.fail();
  for (const derived of [d % (p - 1n), d % (q - 1n), inverse]) if (!fields.isEmpty && next() !== derived) fields.fail();
  return rsaKey(e, d, p, q, inverse);
}
