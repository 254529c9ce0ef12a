import { p256, p384, p521 } from "@noble/curves/nist.js";
import { type ByteString, fromBytes, toBytes } from "../../../core/bytes.ts";
import type { RandomStream } from "../../../core/random.ts";
import { CallError } from "../../gotemplate/values.ts";
import { bitString, DerReader, element, fromNumber, integer, oid, sequence, TAG, toNumber } from "./der.ts";
import type { PrivateKey } from "./key.ts";

const CURVES = [
  { ecdsa: p256, name: oid("1.2.840.10045.3.1.7"), signature: oid("1.2.840.10045.4.3.2") },
  { ecdsa: p384, name: oid("1.3.132.0.34"), signature: oid("1.2.840.10045.4.3.3") },
  { ecdsa: p521, name: oid("1.3.132.0.35"), signature: oid("1.2.840.10045.4.3.4") },
] as const;

// A chart makes a key or two, too few to repay the default tables of multiples.
for (const { ecdsa } of CURVES) ecdsa.Point.BASE.precompute(1);

function ecdsaKey({ ecdsa, name, signature }: (typeof CURVES)[number], secret: Uint8Array): PrivateKey {
  const publicKey = fromBytes(ecdsa.getPublicKey(secret, false));
  const der = sequence(
    integer(1n),
    element(TAG.octets, fromBytes(secret)),
    element(TAG.explicit, name),
    element(TAG.explicit + 1, bitString(publicKey)),
  );
  return {
    block: { type: "EC PRIVATE KEY", der },
    signer: {
      keyAlgorithm: sequence(oid("1.2.840.10045.2.1"), name),
      publicKey,
      signatureAlgorithm: sequence(signature),
      stepsToSign: secret.length ** 2 * 100,
      sign: (message) => fromBytes(ecdsa.sign(toBytes(message), secret, { format: "der", lowS: false })),
    },
  };
}

export const generateEcdsaKey = (stream: RandomStream): PrivateKey =>
  ecdsaKey(CURVES[0], p256.utils.randomSecretKey(stream.bytes(p256.lengths.seed!)));

/** SEC 1. Inside PKCS #8, the curve is named by the wrapper. */
export function readEcdsaKey(der: ByteString, curveName?: ByteString): PrivateKey {
  const fields: DerReader = new DerReader(der, "EC private key").enter();
  if (fields.integer() !== 1n) fields.fail();
  const scalar = toNumber(fields.contents(TAG.octets));
  const name = curveName ?? fields.contents(TAG.explicit);
  const curve = CURVES.find((each) => each.name === name);
  if (!curve) throw new CallError("the key's elliptic curve is not P-256, P-384 or P-521");
  const secret = toBytes(fromNumber(scalar, curve.ecdsa.lengths.secretKey));
  return curve.ecdsa.utils.isValidSecretKey(secret) ? ecdsaKey(curve, secret) : fields.fail();
}
