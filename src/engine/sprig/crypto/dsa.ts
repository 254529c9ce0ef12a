import type { ByteString } from "../../../core/bytes.ts";
import type { RandomStream } from "../../../core/random.ts";
import { DerReader, integer, sequence } from "./der.ts";
import type { PrivateKey } from "./key.ts";
import { power } from "./power.ts";
import { randomNumber, randomPrime } from "./primes.ts";

const MODULUS_BITS = 2048;
const SUBGROUP_BITS = 256;

const dsaKey = (numbers: readonly bigint[]): PrivateKey => ({
  block: { type: "DSA PRIVATE KEY", der: sequence(...numbers.map(integer)) },
  signer: undefined,
});

export function generateDsaKey(stream: RandomStream): PrivateKey {
  const q = randomPrime(stream, SUBGROUP_BITS);
  const p = randomPrime(stream, MODULUS_BITS, 2n * q);
  const generator = power(2n, (p - 1n) / q, p);
  const secret = (randomNumber(stream, 2 * SUBGROUP_BITS) % (q - 1n)) + 1n;
  return dsaKey([0n, p, q, generator, power(generator, secret, p), secret]);
}

export function readDsaKey(der: ByteString): PrivateKey {
  const fields = new DerReader(der, "DSA private key").enter();
  return dsaKey(Array.from({ length: 6 }, () => fields.integer()));
}
