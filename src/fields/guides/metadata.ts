import { annotationKey, labelKey, labelValue } from "../../kubernetes/names.ts";
import { isCollection, isMap, withChild, type Value } from "../value.ts";
import { breach, holds, isSet, objections, type Guider, type Input, type Recipe } from "./guide.ts";

export const TEXT: Input = { label: "Value", isOptional: true, isVerbatim: true };

/** The value is text, whatever it looks like. */
export const entryRecipe = (label: string, map: Value, key: Input, text: Input): Recipe => ({
  label,
  inputs: [{ ...key, rule: (typed) => (isSet(map, typed) ? `${typed} is set already.` : key.rule?.(typed)) }, text],
  apply: (value, name, typed) => withChild(value, name, typed),
});

const metadataGuide =
  (label: string, key: Input, text: Input): Guider =>
  (subject) => {
    const { value, shape } = subject;
    const entries = [...(isMap(value) ? value : [])].filter(([, entry]) => entry !== null);
    if (!holds(subject, "map") || entries.some(([, entry]) => isCollection(entry))) return undefined;
    // Known only where the template copies entries without quoting them.
    const needsText = shape.types !== undefined && shape.others?.types?.join() === "string";
    const faults = entries.map(([name, entry]) => {
      const fault =
        typeof entry === "string"
          ? breach(text.rule, entry)
          : needsText && `Kubernetes takes only text here, and this is a ${typeof entry}.`;
      const first = breach(key.rule, name) ?? fault;
      return first && `${name}: ${first}`;
    });
    return {
      remarks: shape.landing ? objections(...faults) : [],
      adds: label.toLowerCase(),
      recipes: [entryRecipe(label, value, key, text)],
    };
  };

export const labelsGuide = metadataGuide(
  "Label",
  { label: "Key", example: "example.com/team", rule: labelKey },
  { label: "Value", isOptional: true, rule: labelValue },
);

export const annotationsGuide = metadataGuide(
  "Annotation",
  { label: "Key", example: "prometheus.io/scrape", rule: annotationKey },
  TEXT,
);
