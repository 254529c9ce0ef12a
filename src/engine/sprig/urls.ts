import type { ByteString } from "../../core/bytes.ts";
import { fn, type FunctionTable } from "../gotemplate/function.ts";
import { typeName } from "../gotemplate/reflect.ts";
import { CallError, Dict } from "../gotemplate/values.ts";
import { formatUrl, parseUrl } from "./url-syntax.ts";

function urlParse(text: ByteString, strictHosts: boolean): Dict {
  const url = parseUrl(text, strictHosts);
  const hostname = url.host.replace(/:\d*$/, "").replace(/^\[(.*)\]$/s, "$1");
  return Dict.of({ ...url, hostname, userinfo: url.userinfo ?? "" });
}

function urlJoin(dict: Dict, strictHosts: boolean): ByteString {
  const part = (key: string): ByteString => {
    const value = dict.get(key);
    if (value === undefined || typeof value === "string") return value ?? "";
    throw new CallError(`unable to parse ${key} key, must be of type string, but ${typeName(value)} found`);
  };
  const userinfo = part("userinfo");
  return formatUrl({
    scheme: part("scheme"),
    opaque: part("opaque"),
    userinfo: userinfo ? parseUrl(`proto://${userinfo}@host`, strictHosts).userinfo : undefined,
    host: part("host"),
    path: part("path"),
    query: part("query"),
    fragment: part("fragment"),
  });
}

export const urlFunctions = (strictHosts: boolean): FunctionTable => ({
  urlParse: fn(["string"], (text) => urlParse(text, strictHosts)),
  urlJoin: fn(["dict"], (dict) => urlJoin(dict, strictHosts)),
  // Helm looks up no names unless it is given --enable-dns.
  getHostByName: fn(["string"], () => ""),
});
