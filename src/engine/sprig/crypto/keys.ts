import type { ByteString } from "../../../core/bytes.ts";
import { lazy } from "../../../core/lazy.ts";
import type { RandomStream } from "../../../core/random.ts";
import { CallError } from "../../gotemplate/values.ts";
import { costlyResults } from "./costly.ts";
import { DerReader, oid, TAG } from "./der.ts";
import { generateDsaKey, readDsaKey } from "./dsa.ts";
import type { PrivateKey } from "./key.ts";
import { type PemBlock, readPem } from "./pem.ts";
import { generateRsaKey, readRsaKey, RSA_OID } from "./rsa.ts";

const ecdsa = lazy(() => import("./ecdsa.ts"));
const ed25519 = lazy(() => import("./ed25519.ts"));

const GENERATORS = {
  rsa2048: { steps: 1_900_000, generate: (stream: RandomStream) => generateRsaKey(stream, 2048) },
  rsa4096: { steps: 16_000_000, generate: (stream: RandomStream) => generateRsaKey(stream, 4096) },
  dsa: { steps: 10_000_000, generate: generateDsaKey },
  ecdsa: { steps: 100_000, generate: (stream: RandomStream) => ecdsa().generateEcdsaKey(stream) },
  ed25519: { steps: 100_000, generate: (stream: RandomStream) => ed25519().generateEd25519Key(stream) },
};

export type KeyType = keyof typeof GENERATORS;

const STEPS_TO_READ = 250_000;

const keys = costlyResults<PrivateKey>();

export function generateKey(type: KeyType, stream: RandomStream): PrivateKey {
  const { steps, generate } = GENERATORS[type];
  return keys(steps, [type, stream.identity], () => generate(stream));
}

function readPkcs8(der: ByteString): PrivateKey {
  const fields = new DerReader(der, "PKCS #8 private key").enter();
  fields.integer();
  const algorithm = fields.enter();
  const key = fields.contents(TAG.octets);
  switch (algorithm.whole(TAG.oid)) {
    case RSA_OID:
      return readRsaKey(key);
    case oid("1.2.840.10045.2.1"):
      return ecdsa().readEcdsaKey(key, algorithm.has(TAG.oid) ? algorithm.whole(TAG.oid) : undefined);
    case oid("1.3.101.112"):
      return ed25519().readEd25519Key(key);
    default:
      throw new CallError("the private key is not an RSA, ECDSA or Ed25519 key");
  }
}

function readBlock({ type, der }: PemBlock): PrivateKey {
  switch (type) {
    case "PRIVATE KEY":
      return readPkcs8(der);
    case "RSA PRIVATE KEY":
      return readRsaKey(der);
    case "EC PRIVATE KEY":
      return ecdsa().readEcdsaKey(der);
    case "DSA PRIVATE KEY":
      return readDsaKey(der);
    default:
      throw new CallError(`expected an unencrypted private key, but the PEM block is of type "${type}"`);
  }
}

export const readKey = (pem: ByteString): PrivateKey =>
  keys(STEPS_TO_READ, [pem], () => {
    const block = readPem(pem);
    if (!block) throw new CallError("the private key is not in PEM form");
    return readBlock(block);
  });
