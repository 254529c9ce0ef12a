import type { JsonValue } from "../../engine/usage.ts";
import { dataKey, envName, objectName } from "../../kubernetes/names.ts";
import { isCollection, isMap } from "../value.ts";
import { appended, holds, holdsMaps, itemsTake, unique, type Guider, type Input, type Recipe } from "./guide.ts";
import { entryRecipe, TEXT } from "./metadata.ts";

const POD_FIELDS = [
  "metadata.name",
  "metadata.namespace",
  "metadata.uid",
  "spec.nodeName",
  "spec.serviceAccountName",
  "status.hostIP",
  "status.podIP",
];

const NAME = { label: "Name", example: "LOG_LEVEL", rule: envName };

export const envGuide: Guider = (subject) => {
  const { value, shape } = subject;
  if (!holdsMaps(subject)) {
    const isFlat = holds(subject, "map") && !(isMap(value) && [...value.values()].some(isCollection));
    // A map that is copied to where Kubernetes wants a list is the chart's mistake.
    return isFlat && !shape.types?.includes("list")
      ? { adds: "variable", recipes: [entryRecipe("Variable", value, NAME, TEXT)] }
      : undefined;
  }
  const from = (label: string, inputs: Input[], source: (...answers: string[]) => Record<string, JsonValue>) =>
    ({
      label,
      inputs: [{ ...NAME, rule: unique(value, "name", envName) }, ...inputs],
      apply: (list, name, ...answers) => appended(list, { name, ...source(...answers) }),
    }) satisfies Recipe;
  const fromKey = (kind: string, reference: string) =>
    from(
      `From ${kind}`,
      [
        { label: kind, rule: objectName },
        { label: "Key", rule: dataKey },
      ],
      (name, key) => ({ valueFrom: { [reference]: { name, key } } }),
    );
  const references = [
    fromKey("Secret", "secretKeyRef"),
    fromKey("ConfigMap", "configMapKeyRef"),
    from("From pod", [{ label: "Field", choices: POD_FIELDS }], (fieldPath) => ({
      valueFrom: { fieldRef: { fieldPath } },
    })),
  ];
  const plain = from("Variable", [TEXT], (text) => ({ value: text }));
  return { adds: "variable", recipes: [plain, ...(itemsTake(subject, "valueFrom") ? references : [])] };
};
