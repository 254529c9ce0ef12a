import { faultOfImage } from "../../image.ts";
import { below, type Field, isSet, itemsBelow, textAt } from "../../object.ts";
import type { Container, Pods } from "../../pods.ts";
import { bytesInWords, parseQuantity } from "../../quantity.ts";
import { someOf, type Suspicion, warning } from "../suspicion.ts";

type Check = (container: Container, pods: Pods) => Suspicion[];

const HANDLERS = [
  ["livenessProbe"],
  ["readinessProbe"],
  ["startupProbe"],
  ["lifecycle", "postStart"],
  ["lifecycle", "preStop"],
];

/** The `httpGet` and `tcpSocket` of each probe and hook. */
export const networkHandlers = (container: Container): Field[] =>
  HANDLERS.flatMap((path) => ["httpGet", "tcpSocket"].map((way) => below(container, ...path, way))).filter(isSet);

const probePorts: Check = (container, { resource, byOperator }) => {
  if (byOperator) return [];
  const names = itemsBelow(container, "ports").flatMap(({ data }) => textAt(data, "name") || []);
  return networkHandlers(container).flatMap((handler) => {
    const { data: port, path } = below(handler, "port");
    if (typeof port !== "string" || /^\d*$/.test(port) || names.includes(port)) return [];
    const known = names.length > 0 ? ` It has ${someOf(names)}.` : "";
    const message = `The container has no port named ${textAt(port)}, so this can never succeed.${known}`;
    const replacement = names.length === 1 ? { value: names[0]! } : undefined;
    return warning("probe-port", resource, path, message, { replacement });
  });
};

const variables: Check = (container, { resource }) => {
  const entries = itemsBelow(container, "env");
  const firstAt = new Map(entries.map(({ data }, index) => [textAt(data, "name"), index] as const).reverse());
  const importsSome = itemsBelow(container, "envFrom").length > 0;
  return entries.flatMap((entry, index) => {
    const name = textAt(entry.data, "name");
    if (name !== "" && firstAt.get(name)! < index) {
      const message = `${name} is set twice. The last wins with Helm 3, and server-side apply, which Helm 4 uses, refuses it.`;
      return warning("duplicate-variable", resource, below(entry, "name").path, message);
    }
    const used = Array.from(textAt(entry.data, "value").matchAll(/\$\$|\$\(([\w.-]+)\)/g), ([, each = ""]) => each);
    const later = importsSome ? undefined : used.find((each) => each !== "" && (firstAt.get(each) ?? 0) > index);
    if (!later) return [];
    const message = `${name} uses $(${later}), which is defined after it and so is not filled in.`;
    return warning("variable-order", resource, below(entry, "value").path, message);
  });
};

const imageName: Check = ({ image, imageField }, { resource, byOperator }) => {
  // A blank or padded one is the API server's to refuse.
  const fault = !byOperator && image !== "" && image === image.trim() && faultOfImage(image);
  return fault ? [warning("invalid-image", resource, imageField.path, `No node can pull this image: ${fault}.`)] : [];
};

/** No runtime starts a container in less. */
const LEAST_BYTES = 1024 ** 2;
/** More than this without a unit is far likelier to be millicores. */
const MOST_CORES = 100;

const units: Check = (container, { resource }) =>
  ["requests", "limits"].flatMap((side) =>
    ["cpu", "memory", "ephemeral-storage"].flatMap((name) => {
      const { data, path } = below(container, "resources", side, name);
      const [, digits, unit] = /^(\d+)(m?)$/.exec(textAt(data)) ?? [];
      const amount = parseQuantity(textAt(data));
      if (!digits || !amount) return [];
      if (name === "cpu" ? unit !== "" || amount < MOST_CORES : amount >= LEAST_BYTES) return [];
      const [read, value] = name === "cpu" ? [`${digits} cores`, `${digits}m`] : [bytesInWords(amount), `${digits}Mi`];
      const message = `${digits}${unit} means ${read}. Did you mean ${value}?`;
      return warning("quantity-unit", resource, path, message, { replacement: { value } });
    }),
  );

/** A container's own setting, or else its pod's. */
export const securitySetting = (container: Container, { spec }: Pods, ...path: string[]): Field =>
  [container, spec].map((each) => below(each, "securityContext", ...path)).find(isSet) ??
  below(container, "securityContext", ...path);

const rootUser: Check = (container, pods) => {
  const user = securitySetting(container, pods, "runAsUser");
  if (user.data !== 0 || securitySetting(container, pods, "runAsNonRoot").data !== true) return [];
  const message = `The container ${container.name} will not start: runAsUser is 0 while runAsNonRoot is true.`;
  return [warning("root-forbidden", pods.resource, user.path, message)];
};

function sharedPorts({ resource, containers }: Pods): Suspicion[] {
  const owners = new Map<string, Container>();
  return containers.flatMap((container) =>
    (container.role === "init" ? [] : itemsBelow(container, "ports")).flatMap((port) => {
      const number = below(port, "containerPort");
      const id = `${textAt(number.data)}/${textAt(port.data, "protocol") || "TCP"}`;
      const owner = owners.get(id) ?? container;
      owners.set(id, owner);
      if (owner === container || !number.data) return [];
      const message = `The containers ${owner.name} and ${container.name} both declare port ${id}, and only one can listen on it.`;
      return warning("port-clash", resource, number.path, message);
    }),
  );
}

const CHECKS = [probePorts, variables, imageName, units, rootUser];

/** What the API server accepts and a node cannot run. */
export const containerMistakes = (pods: Pods): Suspicion[] => [
  ...pods.containers.flatMap((container) => CHECKS.flatMap((check) => check(container, pods))),
  ...sharedPorts(pods),
];
