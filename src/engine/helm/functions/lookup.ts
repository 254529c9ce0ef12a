import { spend } from "../../../core/budget.ts";
import { decodeUtf8 } from "../../../core/bytes.ts";
import { fn } from "../../gotemplate/function.ts";
import { Dict } from "../../gotemplate/values.ts";
import type { Cluster } from "../cluster.ts";

export const CLUSTER_INPUT = "cluster";

export const lookup = fn(["string", "string", "string", "string"], (apiVersion, kind, namespace, name, context) => {
  const cluster = context.input(CLUSTER_INPUT) as Cluster;
  spend(cluster.length);
  const matches = cluster.filter(
    (object) =>
      object.apiVersion === apiVersion &&
      object.kind === kind &&
      (namespace === "" || object.namespace === "" || object.namespace === namespace) &&
      (name === "" || object.name === name),
  );
  context.report({
    type: "lookup",
    apiVersion: decodeUtf8(apiVersion),
    kind: decodeUtf8(kind),
    namespace: decodeUtf8(namespace),
    name: decodeUtf8(name),
    found: matches.length > 0,
  });
  // With nothing to find, the answer is that of `helm template`, which has no cluster.
  if (matches.length === 0) return new Dict();
  const items = matches.map((object) => Dict.copyOf(object.data));
  return name === "" ? Dict.of({ apiVersion, kind: `${kind}List`, metadata: new Dict(), items }) : items[0]!;
});
