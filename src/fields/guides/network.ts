import type { JsonValue } from "../../engine/usage.ts";
import {
  containerPortName,
  hostName,
  objectName,
  portNumber,
  portNumberOrName,
  dnsLabel,
} from "../../kubernetes/names.ts";
import type { Shape } from "../shape.ts";
import { fromJson, isMap, withChild, type Value } from "../value.ts";
import { appended, breach, holds, holdsMaps, itemsOf, objections, textAt, unique } from "./guide.ts";
import type { Guider, Recipe, Subject } from "./guide.ts";

const PROTOCOL = { label: "Protocol", choices: ["TCP", "UDP", "SCTP"] };
const PORT = { label: "Port", example: "8080", rule: portNumber };

export const numberOrName = (text: string): number | string => (/^\d+$/.test(text) ? Number(text) : text);

export const portGuide: Guider = ({ value, shape }) => {
  // Charts leave a port out while it is 0 or negative.
  if (!/^\d+$/.test(textAt(value)) || Number(value) === 0) return undefined;
  const isOutsideRange = Number(value) < 30000 || Number(value) > 32767;
  const isOddNodePort = /nodePort$/i.test(shape.landing?.field ?? "") && isOutsideRange;
  return {
    remarks: objections(
      portNumber(textAt(value)) ?? (isOddNodePort && "By default, a cluster allows node ports from 30000 to 32767."),
    ),
  };
};

function portRecipe({ value, shape }: Subject): Recipe | undefined {
  const keys = shape.items?.properties;
  if (keys?.has("containerPort"))
    return {
      label: "Port",
      inputs: [{ label: "Name", example: "http", rule: unique(value, "name", containerPortName) }, PORT, PROTOCOL],
      apply: (list, name, port, protocol) => appended(list, { name, containerPort: numberOrName(port), protocol }),
    };
  if (keys?.has("endPort"))
    return {
      label: "Port",
      inputs: [{ label: "Port", example: "8080 or http", rule: portNumberOrName }, PROTOCOL],
      apply: (list, port, protocol) => appended(list, { port: numberOrName(port), protocol }),
    };
  if (!keys?.has("port") || !keys.has("targetPort")) return undefined;
  return {
    label: "Port",
    inputs: [
      { label: "Name", example: "http", rule: unique(value, "name", dnsLabel) },
      PORT,
      { label: "Target port", isOptional: true, rule: portNumberOrName },
      PROTOCOL,
    ],
    apply: (list, name, port, target, protocol) =>
      appended(list, { name, port: numberOrName(port), targetPort: numberOrName(target || port), protocol }),
  };
}

export const portsGuide: Guider = (subject) => {
  const recipe = holdsMaps(subject) ? portRecipe(subject) : undefined;
  return recipe && { adds: "port", recipes: [recipe] };
};

export const hostGuide: Guider = ({ value }) =>
  typeof value === "string" && value !== "" ? { remarks: objections(breach(hostName, value)) } : undefined;

/** The keys that the template reads of a host, set to serve everything. */
function rootPaths({ properties }: Shape): Record<string, JsonValue> {
  const paths = properties?.get("paths");
  if (!paths) return properties?.has("path") ? { path: "/" } : {};
  return { paths: [paths.items?.properties ? { path: "/", pathType: "Prefix" } : "/"] };
}

/** A new host is like the last one, or else as the template reads it. */
function hostMaker({ value, chartDefault, shape: { items = {} } }: Subject): ((host: string) => Value) | undefined {
  const sample = itemsOf(value).at(-1) ?? itemsOf(chartDefault).at(-1);
  const key = [...(items.properties ?? [])].find(([, { meaning }]) => meaning === "host")?.[0];
  if (typeof sample === "string" || (sample === undefined && key === undefined && !items.properties))
    return (host) => host;
  if (key === undefined) return undefined;
  return (host) => (isMap(sample) ? withChild(sample, key, host) : fromJson({ [key]: host, ...rootPaths(items) }));
}

export const ingressHostsGuide: Guider = (subject) => {
  const make = holds(subject, "list") && hostMaker(subject);
  if (!make) return undefined;
  const recipe: Recipe = {
    label: "Host",
    inputs: [{ label: "Host", example: "app.example.com", rule: hostName }],
    apply: (list, host) => [...itemsOf(list), make(host)],
  };
  return { adds: "host", recipes: [recipe] };
};

const hostsIn = (text: string): string[] => text.match(/[^\s,]+/g) ?? [];

const CERTIFICATE: Recipe = {
  label: "Certificate",
  inputs: [
    {
      label: "Hosts",
      example: "app.example.com",
      rule: (text) => hostsIn(text).map(hostName).find(Boolean),
    },
    { label: "Secret", example: "app-tls", rule: objectName },
  ],
  apply: (list, hosts, secretName) => appended(list, { secretName, hosts: hostsIn(hosts) }),
};

export const ingressTlsGuide: Guider = (subject) =>
  holdsMaps(subject) ? { adds: "certificate", recipes: [CERTIFICATE] } : undefined;
