import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import type { CallContext } from "../../gotemplate/function.ts";
import { typeName } from "../../gotemplate/reflect.ts";
import { CallError, type List, type Value } from "../../gotemplate/values.ts";
import { parseIpv4, parseIpv6 } from "./ip.ts";
import type { PrivateKey, Signer } from "./key.ts";
import { generateKey, type KeyType, readKey } from "./keys.ts";
import { readBase64, writePem } from "./pem.ts";
import { randomNumber } from "./primes.ts";
import { type KeyIdHash, readCertificate, writeCertificate } from "./x509.ts";

/** Both in PEM. */
export type CertificatePair = Record<"Cert" | "Key", ByteString>;

export interface CertificateOrder {
  name: ByteString;
  days: number;
  ips?: List;
  dnsNames?: List;
  /** Makes it an authority. */
  authorityHash?: KeyIdHash;
  /** Without one, it signs itself. */
  authority?: CertificatePair;
  /** Without one, it gets a new RSA key. */
  key?: ByteString;
}

const KEY_TYPES = new Map<string, KeyType>([
  ["", "rsa4096"],
  ["rsa", "rsa4096"],
  ["dsa", "dsa"],
  ["ecdsa", "ecdsa"],
  ["ed25519", "ed25519"],
]);

const SERIAL_BITS = 128;
const NANOSECONDS_PER_DAY = 86_400_000_000_000n;
const IPV4_IN_IPV6 = /^\0{10}\xff\xff/;

export function generatePrivateKey(name: ByteString, context: CallContext): ByteString {
  const type = KEY_TYPES.get(name);
  return type ? writePem(generateKey(type, context.random()).block) : `Unknown type ${name}`;
}

function textOf(value: Value, what: string): ByteString {
  spend(40);
  if (typeof value !== "string") throw new CallError(`each ${what} must be a string, but one is ${typeName(value)}`);
  spend(value.length);
  return value;
}

function addressOf(value: Value): ByteString {
  const text = textOf(value, "IP address");
  const address = parseIpv4(text) ?? parseIpv6(text)?.replace(IPV4_IN_IPV6, "");
  if (address === undefined) throw new CallError(`"${text}" is not an IP address`);
  return address;
}

function signerOf({ signer }: PrivateKey): Signer {
  if (!signer) throw new CallError("certificates cannot use DSA keys");
  return signer;
}

/** Takes all that it needs from `context` now, and leaves the slow part to the function that it gives. */
export function planCertificate(order: CertificateOrder, context: CallContext): () => CertificatePair {
  const { name, days, ips = [], dnsNames = [], authorityHash, authority } = order;
  const notBefore = context.now();
  // Beyond 292 years, Go's count of nanoseconds wraps around.
  const lifetime = BigInt.asIntN(64, BigInt(days) * NANOSECONDS_PER_DAY) / 1_000_000n;
  const request = {
    commonName: name,
    dnsNames: dnsNames.map((each) => textOf(each, "DNS name")),
    addresses: ips.map(addressOf),
    authorityHash,
    serial: randomNumber(context.random(), SERIAL_BITS),
    notBefore,
    notAfter: new Date(notBefore.getTime() + Number(lifetime)),
  };
  const keySource = order.key ?? context.random();
  return () => {
    const issuer = authority && readCertificate(authority.Cert);
    const issuerKey = authority && readKey(authority.Key);
    const key = typeof keySource === "string" ? readKey(keySource) : generateKey("rsa2048", keySource);
    return {
      Cert: writeCertificate(request, signerOf(key), signerOf(issuerKey ?? key), issuer),
      Key: writePem(key.block),
    };
  };
}

export function adoptCertificate(encodedCertificate: ByteString, encodedKey: ByteString): CertificatePair {
  const Cert = readBase64(encodedCertificate);
  const Key = readBase64(encodedKey);
  if (Cert === undefined) throw new CallError("the certificate is not encoded in base64");
  if (Key === undefined) throw new CallError("the private key is not encoded in base64");
  readCertificate(Cert);
  readKey(Key);
  return { Cert, Key };
}
