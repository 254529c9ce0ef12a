import type { ValuePath } from "../core/diagnostic.ts";
import { asText, fromBase64 } from "./base64.ts";
import { readName } from "./names.ts";
import { isStandIn, looksRandom } from "./shapes.ts";

/**
 * What is known of a leaf apart from its name. "credential": the chart declares it one. "secret": it is all of an
 * entry of a Secret. "reference": it fills a field that names something.
 */
export type Role = "credential" | "secret" | "reference";

/** An item goes by the name of its list, and `apiKey.value` by `apiKey`. */
export function keysOf(path: ValuePath): string[] {
  const keys = path.filter((key) => typeof key === "string");
  if (keys.length > 1 && keys.at(-1) === "value") keys.pop();
  return keys;
}

const isFile = (text: string): boolean =>
  text.includes("\n") ? !/^[A-Za-z\d+/]{32}[A-Za-z\d+/=\r\n]+$/.test(text) : /^(?:\{\s*["}]|\[\s*["{\]])/.test(text);

/** `user:password`, perhaps in base64. */
const isLogin = (text: string): boolean => /^[^\s:]+:(?!\/\/)\S/.test(asText(fromBase64(text) ?? "") || text);

/** Alertmanager's receivers have the credential in their address. */
const isReceiverUrl = (section: string, key: string): boolean =>
  /^(?:url|api_?url)$/i.test(key) && /^(?:webhook_?configs|slack(?:_?configs)?)$/i.test(section);

/** Whether all of a leaf is a credential, by its name or its role. An empty one is judged by what it is meant for. */
export function isCredentialLeaf(path: ValuePath, source: string, role?: Role): boolean {
  const keys = keysOf(path);
  const [key = "", section = ""] = [keys.at(-1), keys.at(-2)];
  const [name, above] = [readName(key), readName(section)];
  const text = source.trim();
  const isMeant = (): boolean => {
    // `clientSecretKey: clientSecret` names a key of a Secret.
    if (key === `${text}Key` || (key === text && key.endsWith("Key"))) return false;
    if (role === "credential") return true;
    if (role === "secret") return name.isSecret || (!name.isPlain && !isFile(text));
    const isNamed =
      name.isSecret ||
      isReceiverUrl(section, key) ||
      (above.holdsSecrets && !name.isPlain && !isFile(text)) ||
      ((name.isSuspect || (above.isSuspect && !name.isPlain)) && looksRandom(text)) ||
      (/^(?:http|basic)?_?auth$/i.test(key) && isLogin(text));
    // Nothing that looks random is the name of a key.
    return (
      isNamed && (looksRandom(text) || (role !== "reference" && !keys.some((each) => readName(each).holdsReferences)))
    );
  };
  return isMeant() && (text === "" || !isStandIn(text));
}
