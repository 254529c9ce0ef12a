import { lazy } from "../../../core/lazy.ts";
import { type CallContext, type ExactType, fn, type FunctionTable } from "../../gotemplate/function.ts";
import { Integer, Struct } from "../../gotemplate/values.ts";
import type { CertificateOrder, CertificatePair } from "./certificates.ts";
import { digestFunctions } from "./digests.ts";
import type { KeyIdHash } from "./x509.ts";

const aes = lazy(() => import("./aes.ts"));
const bcrypt = lazy(() => import("./bcrypt.ts"));
const certificates = lazy(() => import("./certificates.ts"));
const masterPassword = lazy(() => import("./master-password.ts"));

class Certificate extends Struct {
  constructor(pair: CertificatePair | (() => CertificatePair)) {
    super("sprig.certificate", pair);
  }

  get pair(): CertificatePair {
    return Object.fromEntries(this.fields) as CertificatePair;
  }
}

const CERTIFICATE: ExactType<Certificate> = {
  typeName: "sprig.certificate",
  accepts: (value) => value instanceof Certificate,
};

const UINT32: ExactType<Integer> = {
  typeName: "uint32",
  accepts: (value): value is Integer => value instanceof Integer && value.typeName === "uint32",
  // A negative literal is kept, to be refused by the call.
  fromLiteral: (value) => new Integer(value < 0n ? value : BigInt.asUintN(32, value), "uint32"),
};

const issue = (order: CertificateOrder, context: CallContext): Certificate =>
  new Certificate(certificates().planCertificate(order, context)());

/** Many charts make an authority at the top of a file and never use it. With a plain name, making one cannot fail. */
const issueAuthority = (order: CertificateOrder, context: CallContext): Certificate =>
  /^[ -~]*$/.test(order.name) ? new Certificate(certificates().planCertificate(order, context)) : issue(order, context);

export const cryptoFunctions = (authorityHash: KeyIdHash): FunctionTable => ({
  ...digestFunctions,
  bcrypt: fn(["string"], (password, context) => bcrypt().bcrypt(password, context)),
  htpasswd: fn(["string", "string"], (user, password, context) =>
    user.includes(":") ? `invalid username: ${user}` : `${user}:${bcrypt().bcrypt(password, context)}`,
  ),
  derivePassword: fn([UINT32, "string", "string", "string", "string"], (counter, type, phrase, user, site) =>
    masterPassword().derivePassword(counter.value, type, phrase, user, site),
  ),
  encryptAES: fn(["string", "string"], (password, text, context) => aes().encrypt(password, text, context)),
  decryptAES: fn(["string", "string"], (password, text) => aes().decrypt(password, text)),
  genPrivateKey: fn(["string"], (type, context) => certificates().generatePrivateKey(type, context)),
  buildCustomCert: fn(
    ["string", "string"],
    (certificate, key) => new Certificate(certificates().adoptCertificate(certificate, key)),
  ),
  genCA: fn(["string", "int"], (name, days, context) => issueAuthority({ name, days, authorityHash }, context)),
  genCAWithKey: fn(["string", "int", "string"], (name, days, key, context) =>
    issue({ name, days, key, authorityHash }, context),
  ),
  genSelfSignedCert: fn(["string", "list", "list", "int"], (name, ips, dnsNames, days, context) =>
    issue({ name, ips, dnsNames, days }, context),
  ),
  genSelfSignedCertWithKey: fn(["string", "list", "list", "int", "string"], (name, ips, dnsNames, days, key, context) =>
    issue({ name, ips, dnsNames, days, key }, context),
  ),
  genSignedCert: fn(["string", "list", "list", "int", CERTIFICATE], (name, ips, dnsNames, days, authority, context) =>
    issue({ name, ips, dnsNames, days, authority: authority.pair }, context),
  ),
  genSignedCertWithKey: fn(
    ["string", "list", "list", "int", CERTIFICATE, "string"],
    (name, ips, dnsNames, days, authority, key, context) =>
      issue({ name, ips, dnsNames, days, key, authority: authority.pair }, context),
  ),
});
