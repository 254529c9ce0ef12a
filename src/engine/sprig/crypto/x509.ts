import { sha1 } from "@noble/hashes/legacy.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { type ByteString, decodeUtf8, encodeUtf8, fromBytes, isAscii, toBytes } from "../../../core/bytes.ts";
import { CallError } from "../../gotemplate/values.ts";
import { costlyResults } from "./costly.ts";
import { bitString, DerReader, element, integer, oid, sequence, TAG } from "./der.ts";
import type { Signer } from "./key.ts";
import { readPem, writePem } from "./pem.ts";

export type KeyIdHash = "sha1" | "sha256";

export interface CertificateRequest {
  commonName: ByteString;
  dnsNames: readonly ByteString[];
  /** Of 4 or 16 bytes each. */
  addresses: readonly ByteString[];
  /** Only an authority has a key identifier, which is this hash of its key. */
  authorityHash: KeyIdHash | undefined;
  serial: bigint;
  notBefore: Date;
  notAfter: Date;
}

/** What a certificate passes on to those that its key signs. */
export interface Issuer {
  /** In DER. */
  name: ByteString;
  publicKey: ByteString;
  keyId: ByteString | undefined;
}

const COMMON_NAME = "2.5.4.3";
const SUBJECT_KEY_ID = "2.5.29.14";
const KEY_USAGE = "2.5.29.15";
const ALTERNATIVE_NAMES = "2.5.29.17";
const BASIC_CONSTRAINTS = "2.5.29.19";
const AUTHORITY_KEY_ID = "2.5.29.35";
const EXTENDED_KEY_USAGE = "2.5.29.37";
const SERVER_AUTHENTICATION = "1.3.6.1.5.5.7.3.1";
const CLIENT_AUTHENTICATION = "1.3.6.1.5.5.7.3.2";

/** Bit strings, each led by its count of unused bits. */
const SIGN_AND_ENCIPHER = "\x05\xa0";
const SIGN_ENCIPHER_AND_CERTIFY = "\x02\xa4";

const TRUE = element(TAG.boolean, "\xff");
const VERSION_3 = element(TAG.explicit, integer(2n));

function distinguishedName(commonName: ByteString): ByteString {
  if (commonName === "") return sequence();
  if (encodeUtf8(decodeUtf8(commonName)) !== commonName) throw new CallError("the common name is not valid UTF-8");
  const tag = /[^A-Za-z0-9 '()+,./:=?-]/.test(commonName) ? TAG.utf8 : TAG.printable;
  return sequence(element(TAG.set, sequence(oid(COMMON_NAME), element(tag, commonName))));
}

function timestamp(date: Date): ByteString {
  const text = date.toISOString().replace(/[-:T]|\.\d+/g, "");
  const year = date.getUTCFullYear();
  return year >= 1950 && year < 2050 ? element(TAG.utcTime, text.slice(2)) : element(TAG.generalizedTime, text);
}

const extension = (id: string, isCritical: boolean, value: ByteString): ByteString =>
  sequence(oid(id), isCritical ? TRUE : "", element(TAG.octets, value));

function extensions(request: CertificateRequest, publicKey: ByteString, issuerKeyId: ByteString | undefined) {
  const { commonName, dnsNames, addresses, authorityHash } = request;
  const isAuthority = authorityHash !== undefined;
  const foreign = dnsNames.find((name) => !isAscii(name));
  if (foreign !== undefined) throw new CallError(`the DNS name "${foreign}" is not ASCII`);
  const names = [
    ...dnsNames.map((name) => element(TAG.implicit + 2, name)),
    ...addresses.map((address) => element(TAG.implicit + 7, address)),
  ].join("");
  const keyId = authorityHash && fromBytes({ sha1, sha256 }[authorityHash](toBytes(publicKey))).slice(0, 20);
  return sequence(
    extension(KEY_USAGE, true, element(TAG.bits, isAuthority ? SIGN_ENCIPHER_AND_CERTIFY : SIGN_AND_ENCIPHER)),
    extension(EXTENDED_KEY_USAGE, false, sequence(oid(SERVER_AUTHENTICATION), oid(CLIENT_AUTHENTICATION))),
    extension(BASIC_CONSTRAINTS, true, sequence(isAuthority ? TRUE : "")),
    keyId ? extension(SUBJECT_KEY_ID, false, element(TAG.octets, keyId)) : "",
    issuerKeyId ? extension(AUTHORITY_KEY_ID, false, sequence(element(TAG.implicit, issuerKeyId))) : "",
    names && extension(ALTERNATIVE_NAMES, commonName === "", sequence(names)),
  );
}

const signatures = costlyResults<ByteString>();

/** In PEM. Without an issuer, it is its own. */
export function writeCertificate(request: CertificateRequest, subject: Signer, signer: Signer, issuer?: Issuer) {
  if (issuer && issuer.publicKey !== signer.publicKey) {
    throw new CallError("the authority's key does not belong to its certificate");
  }
  const name = distinguishedName(request.commonName);
  const issuerKeyId = issuer?.name === name ? undefined : issuer?.keyId;
  const body = sequence(
    VERSION_3,
    integer(request.serial),
    signer.signatureAlgorithm,
    issuer?.name ?? name,
    sequence(timestamp(request.notBefore), timestamp(request.notAfter)),
    name,
    sequence(subject.keyAlgorithm, bitString(subject.publicKey)),
    element(TAG.explicit + 3, extensions(request, subject.publicKey, issuerKeyId)),
  );
  const signature = signatures(signer.stepsToSign + body.length, [signer.publicKey, body], () => signer.sign(body));
  return writePem({ type: "CERTIFICATE", der: sequence(body, signer.signatureAlgorithm, bitString(signature)) });
}

function findKeyId(list: DerReader): ByteString | undefined {
  const wanted = oid(SUBJECT_KEY_ID);
  while (!list.isEmpty) {
    const fields = list.enter();
    if (fields.whole(TAG.oid) === wanted) return fields.enter(TAG.octets).contents(TAG.octets);
  }
  return undefined;
}

export function readCertificate(pem: ByteString): Issuer {
  const block = readPem(pem);
  if (!block) throw new CallError("the certificate is not in PEM form");
  const certificate = new DerReader(block.der, "certificate").enter();
  const body = certificate.enter();
  if (body.has(TAG.explicit)) body.enter(TAG.explicit).integer();
  body.integer();
  if (body.contents(TAG.sequence) !== certificate.contents(TAG.sequence)) body.fail();
  certificate.contents(TAG.bits);
  const [, , name] = [body.enter(), body.enter(), body.whole(TAG.sequence)];
  const keyInfo = body.enter();
  keyInfo.enter();
  const publicKey = keyInfo.contents(TAG.bits).slice(1);
  for (const uniqueId of [TAG.implicit + 1, TAG.implicit + 2]) if (body.has(uniqueId)) body.contents(uniqueId);
  const keyId = body.has(TAG.explicit + 3) ? findKeyId(body.enter(TAG.explicit + 3).enter()) : undefined;
  return { name, publicKey, keyId };
}
