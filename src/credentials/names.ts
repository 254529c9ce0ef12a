import { BoundedCache } from "../core/cache.ts";

/** What a key, a flag or a variable says of its value. */
export interface Name {
  /** It is meant for a credential. */
  isSecret: boolean;
  /** A value that looks random is a credential under it, and under the keys of its map. */
  isSuspect: boolean;
  /** All that it holds is credentials. */
  holdsSecrets: boolean;
  /** All below it names a Secret, or a key in one. */
  holdsReferences: boolean;
  /** It is the name of a thing, which a password may well equal. */
  isLabel: boolean;
  /** Charts keep such values in a Secret beside the credentials. */
  isPlain: boolean;
}

/** Every name that is secret or suspect has one of these in it. */
export const HINT =
  /pass|pw|secret|token|key|cred|auth|hook|connection|salt|dsn|netrc|jks|p12|pfx|cookie|licen[sc]e|api.?url/gi;

const words = (list: string): string => `(?:${list.replaceAll(" ", "|")})`;
const endingIn = (...patterns: string[]): RegExp => new RegExp(`(?:^| )(?:${patterns.join("|")})$`);

const KEY_KINDS =
  "api access secret private license licence encryption signing master account ssh tls client app application " +
  "routing shared hmac integration service admin root write fernet gossip session storage unseal subscription";
const SECRET = endingIn(
  `(?:\\w*${words("password passwd passphrase secret token credentials? apikey secretkey accesskey privatekey")}|${words(KEY_KINDS)} ?key(?: id| base)?|` +
    `${words("pwd pw pass bindpw rootpw requirepass masterauth pgpass netrc creds")})` +
    `(?: ${words("value hash hashed plain plaintext base64 b64 string data json content \\d+")})?`,
  words("passwords tokens authorization"),
  `${words("api access secret encryption")} keys`,
  "connection string",
  "key json",
  `${words("webhook slack")}(?: api)? ?ur[li]`,
);
/** The name of a Secret or of a key in one, or a switch. */
const REFERENCE = new RegExp(
  `^(?:existing\\b.*\\bsecrets?|automount|use|enable|disable|create|allow|require|skip|max|min|num|checksum)\\b|` +
    endingIn(
      `${words("tls ssl pull cert certs certificate certificates ca config configuration conf env vars from existing")} secret`,
      `${words("token password passwords license credential credentials")} secret`,
      `${words("proxy fastcgi uwsgi grpc")} pass`,
      "(?:password|token|existing) secret key",
      "secret (?:password|token)? ?key name",
    ).source,
);
const SUSPECT = endingIn(words("keys? secrets? credentials? creds auth salt dsn cookie licen[sc]e"));
const KEY_STORE = /\b(?:key ?store|keytab|jks|p12|pfx)\b/;
const PUBLIC = /\bpub(?:lic)?\b/;
const HOLDS_SECRETS = endingIn(words("passwords tokens"), "api keys", "string data", "basic auth users");
/** Not `imagePullSecrets` or `existingDatabase`, below which some charts take a login. */
const HOLDS_REFERENCES = /^existing\b.*\bsecret|\bref$|^secret keys$|^value from$/;
const LABELS =
  "users? usernames? names? host hostname database db namespace kind type image repository app labels selector";
const LABEL = endingIn(words(LABELS));
const PLAIN = endingIn(
  words(
    `${LABELS} port region bucket endpoint enabled email description provider ca cert crt certificate ` +
      "config configuration conf file files script scripts template templates tmpl yaml yml json ini toml",
  ),
);

const wordsOf = (key: string): string =>
  key
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, "$1$3 $2$4")
    .replace(/[\W_]+/g, " ")
    .trim()
    .toLowerCase();

const LONGEST_NAME = 128;
const names = new BoundedCache<string, Name>(8192);

export function readName(whole: string): Name {
  const key = whole.slice(-LONGEST_NAME);
  const known = names.get(key);
  if (known) return known;
  const name = wordsOf(key);
  const isReference = REFERENCE.test(name);
  return names.set(key, {
    isSecret: !isReference && SECRET.test(name),
    isSuspect: !isReference && (SUSPECT.test(name) || KEY_STORE.test(name)) && !PUBLIC.test(name),
    holdsSecrets: !isReference && HOLDS_SECRETS.test(name),
    holdsReferences: HOLDS_REFERENCES.test(name),
    isLabel: LABEL.test(name),
    isPlain: PLAIN.test(name) && !SECRET.test(name),
  });
}
