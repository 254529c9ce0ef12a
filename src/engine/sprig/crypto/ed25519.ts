import { ed25519 } from "@noble/curves/ed25519.js";
import { type ByteString, fromBytes, toBytes } from "../../../core/bytes.ts";
import type { RandomStream } from "../../../core/random.ts";
import { DerReader, element, integer, oid, sequence, TAG } from "./der.ts";
import type { PrivateKey } from "./key.ts";

const SEED_BYTES = 32;
const ALGORITHM = sequence(oid("1.3.101.112"));

// A chart makes a key or two, too few to repay the default table of multiples.
ed25519.Point.BASE.precompute(1);

const ed25519Key = (seed: Uint8Array): PrivateKey => ({
  block: {
    type: "PRIVATE KEY",
    der: sequence(integer(0n), ALGORITHM, element(TAG.octets, element(TAG.octets, fromBytes(seed)))),
  },
  signer: {
    keyAlgorithm: ALGORITHM,
    publicKey: fromBytes(ed25519.getPublicKey(seed)),
    signatureAlgorithm: ALGORITHM,
    stepsToSign: 200_000,
    sign: (message) => fromBytes(ed25519.sign(toBytes(message), seed)),
  },
});

export const generateEd25519Key = (stream: RandomStream): PrivateKey => ed25519Key(stream.bytes(SEED_BYTES));

/** What PKCS #8 wraps. */
export function readEd25519Key(der: ByteString): PrivateKey {
  const reader = new DerReader(der, "Ed25519 private key");
  const seed = reader.contents(TAG.octets);
  return seed.length === SEED_BYTES ? ed25519Key(toBytes(seed)) : reader.fail();
}
