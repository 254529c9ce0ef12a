import type { ValuePath } from "../core/diagnostic.ts";
import type { Shape } from "./shape.ts";
import type { Value } from "./value.ts";

const PRIVATE_KEY = /^\s*-----BEGIN [A-Z0-9 ]{0,40}PRIVATE KEY/;
const URL_WITH_PASSWORD = /:\/\/[^\s:/@]{0,256}:(?!\$[{(]|\{\{)[^\s/@]{1,256}@|[?&;](?:password|pwd|token)=[^\s&;${]/i;
const TOKEN = new RegExp(
  [
    String.raw`^(?:Bearer )?eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*$`,
    String.raw`^(?:gh[oprsu]_|github_pat_|glpat-|xox[abprs]-|[rs]k_live_|sk-|hvs\.|AIza)[\w-]{20,}$`,
    String.raw`^A[KS]IA[A-Z0-9]{16}$`,
    String.raw`^https://hooks\.slack\.com/services/\w`,
    String.raw`\$2[aby]\$\d\d\$[\w./]{53}$`,
  ].join("|"),
);
/** It only says where the real one comes from. */
const PLACEHOLDER = /^(?:\{\{[^{}]*\}\}|\$\{\w+\}|\$\(\w+\))$/;

const words = (list: string): string => `(?:${list.replaceAll(" ", "|")})`;
const endingIn = (pattern: string): RegExp => new RegExp(`(?:^| )${pattern}$`);

const KEY_KINDS = "api access secret private license encryption signing master account auth ssh tls client app routing";
const SECRET_NAME = endingIn(
  `(?:\\w*${words("password passwd passphrase secret token")}|pwd|pass|passwords|tokens|credentials?|` +
    `${words(`${KEY_KINDS} shared hmac integration service`)} ?key(?: id)?|connection string|password hash)`,
);
/** The name of a Secret or of a key in one, or a switch. */
const REFERENCE_NAME = new RegExp(
  `^(?:existing|automount|use|enable|create)\\b|${endingIn(`${words("tls ssl pull cert certs certificate certificates ca config conf env vars token password license credential credentials")} secret`).source}`,
);
const REFERENCE_SECTION = /^existing|Ref$|^secretKeys$|^valueFrom$|pullSecrets$/i;
const REFERENCE_FIELD = /\.(?:name|secretName|key|path|mountPath|subPath)$/;
const SECRET_FIELD = /^Secret\.(?:data|stringData)\b/;
/** Charts keep these in a Secret beside the credentials. */
const PLAIN_NAME = endingIn(
  words(
    "user username name host hostname port database db region bucket endpoint type enabled namespace email ca cert crt " +
      "config configuration conf file files script scripts template templates yaml json ini",
  ),
);

const wordsOf = (key: string): string =>
  key
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[\W_]+/g, " ")
    .trim()
    .toLowerCase();

/**
 * Whether a leaf holds a credential, or is meant for one while it is empty: by the shape of its value, by where it
 * lands, or by its name. A file is none as a whole, even with a password in it.
 */
export function isCredential(path: ValuePath, value: Value | undefined, landing?: Shape["landing"]): boolean {
  if (typeof value === "boolean" || (typeof value === "object" && value !== null)) return false;
  const text = String(value ?? "").trim();
  if (PRIVATE_KEY.test(text)) return true;
  const isOneLine = !text.includes("\n");
  if (isOneLine && (TOKEN.test(text) || URL_WITH_PASSWORD.test(text))) return true;
  if (PLACEHOLDER.test(text)) return false;

  const keys = path.filter((key) => typeof key === "string");
  if (keys.length > 1 && keys.at(-1) === "value") keys.pop();
  const name = wordsOf(keys.at(-1) ?? "");
  const field = landing && !landing.isPart ? landing.field : "";
  if (SECRET_FIELD.test(field)) return SECRET_NAME.test(name) || (isOneLine && !PLAIN_NAME.test(name));
  const isReference =
    REFERENCE_FIELD.test(field) || REFERENCE_NAME.test(name) || keys.some((key) => REFERENCE_SECTION.test(key));
  return !isReference && SECRET_NAME.test(name);
}
