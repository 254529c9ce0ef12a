import { labelKey, labelValue } from "../../kubernetes/names.ts";
import { childOf, EMPTY_MAP, valueAt, withChild, withValueAt, type Value } from "../value.ts";
import { appended, holds, holdsMaps, itemsOf, objections, summary, textAt } from "./guide.ts";
import type { Guider, Recipe, Remark } from "./guide.ts";

const ANY_EFFECT = "Any effect";

function tolerationRemarks(toleration: Value): Remark[] {
  const [key, operator, value, effect, seconds] = ["key", "operator", "value", "effect", "tolerationSeconds"].map(
    (field) => textAt(toleration, field),
  );
  const exists = operator === "Exists";
  if (!key && !exists) return objections("A toleration without a key needs the operator Exists.");
  if (exists && value)
    return objections(`${key || "A toleration"}: with the operator Exists, the value must be empty.`);
  if (seconds && effect !== "NoExecute")
    return objections(`${key || "A toleration"}: tolerationSeconds needs the effect NoExecute.`);
  const sign = operator === "Gt" ? ">" : operator === "Lt" ? "<" : "=";
  const taint = !key ? "every taint" : exists ? `any ${key} taint` : `the taint ${key}${value && sign + value}`;
  return [summary(`Tolerates ${taint}${effect && ` with ${effect}`}${seconds && `, for ${seconds} s`}.`)];
}

const TOLERATION: Recipe = {
  label: "Toleration",
  inputs: [
    { label: "Taint key", example: "any", isOptional: (_, value) => !value, rule: labelKey },
    { label: "Value", example: "any", isOptional: true, rule: labelValue },
    { label: "Effect", choices: ["NoSchedule", "PreferNoSchedule", "NoExecute", ANY_EFFECT] },
  ],
  apply: (list, key, value, effect) =>
    appended(list, {
      ...(key && { key }),
      ...(value ? { operator: "Equal", value } : { operator: "Exists" }),
      ...(effect !== ANY_EFFECT && { effect }),
    }),
};

export const tolerationsGuide: Guider = (subject) =>
  holdsMaps(subject)
    ? { remarks: itemsOf(subject.value).flatMap(tolerationRemarks), adds: "toleration", recipes: [TOLERATION] }
    : undefined;

const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
const NODE_TERMS = ["nodeAffinity", REQUIRED, "nodeSelectorTerms"];
const TOPOLOGIES = new Map([
  ["kubernetes.io/hostname", "node"],
  ["topology.kubernetes.io/zone", "zone"],
]);

const changed = (root: Value, path: string[], change: (old: Value | undefined) => Value): Value =>
  withValueAt(root, path, change(valueAt(root, path))) ?? null;

const SPREADS = [...TOPOLOGIES].map(([topologyKey, place]): Recipe => ({
  label: `Spread over ${place}s`,
  inputs: [
    { label: "Pod label", initial: "app.kubernetes.io/name", rule: labelKey },
    { label: "Value", rule: labelValue },
  ],
  apply: (affinity, key, value) =>
    changed(affinity, ["podAntiAffinity", PREFERRED], (terms) =>
      appended(terms, {
        weight: 100,
        podAffinityTerm: { topologyKey, labelSelector: { matchLabels: { [key]: value } } },
      }),
    ),
}));

const NODE_LABEL: Recipe = {
  label: "Require node label",
  inputs: [
    { label: "Node label", example: "kubernetes.io/arch", rule: labelKey },
    { label: "Value", example: "any", isOptional: true, rule: labelValue },
  ],
  apply: (affinity, key, value) =>
    changed(affinity, NODE_TERMS, (terms) =>
      // A node need match only one of the terms, so each of them gets the demand.
      (itemsOf(terms).length > 0 ? itemsOf(terms) : [EMPTY_MAP]).map((term) =>
        withChild(
          term,
          "matchExpressions",
          appended(
            childOf(term, "matchExpressions"),
            value ? { key, operator: "In", values: [value] } : { key, operator: "Exists" },
          ),
        ),
      ),
    ),
};

const OPERATORS = new Map([
  ["In", "is"],
  ["NotIn", "is not"],
  ["Exists", "is set"],
  ["DoesNotExist", "is not set"],
  ["Gt", "is above"],
  ["Lt", "is below"],
]);

function nodeTermInWords(term: Value | undefined): string {
  const demands = ["matchExpressions", "matchFields"].flatMap((key) => itemsOf(childOf(term, key)));
  const inWords = (demand: Value) => {
    const operator = textAt(demand, "operator");
    const values = itemsOf(childOf(demand, "values")).map((each) => textAt(each));
    return `${textAt(demand, "key")} ${OPERATORS.get(operator) ?? operator} ${values.join(" or ")}`.trim();
  };
  return demands.map(inWords).join(" and ");
}

function affinityInWords(affinity: Value): string[] {
  const at = (...path: string[]) => itemsOf(valueAt(affinity, path));
  const placeOf = (term: Value | undefined) => {
    const key = textAt(term, "topologyKey");
    return TOPOLOGIES.get(key) ?? key;
  };
  const podRules = (kind: string, must: string, prefers: string) =>
    [
      ...at(kind, REQUIRED).map((term) => `${must} ${placeOf(term)}`),
      ...at(kind, PREFERRED).map((each) => `${prefers} ${placeOf(childOf(each, "podAffinityTerm"))}`),
    ].map((rule) => `${rule} with the pods that it selects.`);
  const required = at(...NODE_TERMS)
    .map(nodeTermInWords)
    .filter(Boolean);
  return [
    ...(required.length > 0 ? [`Runs only on nodes where ${required.join(", or where ")}.`] : []),
    ...at("nodeAffinity", PREFERRED).map(
      (each) => `Prefers nodes where ${nodeTermInWords(childOf(each, "preference"))}.`,
    ),
    ...podRules("podAffinity", "Must share a", "Prefers to share a"),
    ...podRules("podAntiAffinity", "Never shares a", "Prefers not to share a"),
  ];
}

export const affinityGuide: Guider = (subject) =>
  holds(subject, "map")
    ? { remarks: affinityInWords(subject.value).map(summary), recipes: [...SPREADS, NODE_LABEL] }
    : undefined;
