import type { ByteString } from "../../../core/bytes.ts";
import type { PemBlock } from "./pem.ts";

export interface Signer {
  /** The key's AlgorithmIdentifier, in DER. */
  readonly keyAlgorithm: ByteString;
  readonly publicKey: ByteString;
  /** The signature's AlgorithmIdentifier, in DER. */
  readonly signatureAlgorithm: ByteString;
  readonly stepsToSign: number;
  sign(message: ByteString): ByteString;
}

export interface PrivateKey {
  /** The form in which Sprig writes this type of key. */
  readonly block: PemBlock;
  /** Go makes no certificates for DSA keys, nor with them. */
  readonly signer: Signer | undefined;
}
