import { visit } from "../../../core/budget.ts";
import { encodeUtf8 } from "../../../core/bytes.ts";
import { isDataList, isDataMap } from "../../../core/data.ts";
import { memoized } from "../../../core/memoized.ts";
import { counted, listed } from "../../../core/wording.ts";
import { assertionFor } from "../../../engine/helm/schema/assertions.ts";
import { fingerprint } from "../../../engine/helm/schema/equality.ts";
import type { Fault } from "../../../engine/helm/schema/faults.ts";
import { patternFault } from "../../../engine/helm/schema/formats.ts";
import { addressBlock, ipAddress } from "../../addresses.ts";
import { rule } from "../../names.ts";
import { METADATA, own } from "../../schemas/catalogue.ts";
import type { Definition } from "../../schemas/definitions.ts";
import type { Constraints, Schema } from "../../schemas/schema.ts";
import { decode } from "./built-in.ts";
import { checkRules } from "./cel/rules.ts";
import { Node } from "./node.ts";
import { Review } from "./review.ts";
import { type Level, refuseField } from "./unknown-fields.ts";
import { checkType, checkTypeFields } from "./value-types.ts";
import { all, type Check, notBlank, obeys, refuseChoice, required } from "./vocabulary.ts";
import { either } from "./words.ts";

const FORMATS: Record<string, Check> = {
  ipv4: all(notBlank, obeys(rule((text) => text.includes(".") && !ipAddress(text), "It must be an IPv4 address."))),
  ipv6: all(notBlank, obeys(rule((text) => text.includes(":") && !ipAddress(text), "It must be an IPv6 address."))),
  cidr: all(notBlank, obeys(addressBlock)),
  // The server takes words for units too, such as "3 days".
  duration: all(notBlank, obeys(rule((text) => /^0$|\d\.?\s*[a-zµ]/i.test(text), "It must be a time such as 30s."))),
  byte: notBlank,
};
const RESOURCE_FIELDS = ["apiVersion", "kind", "metadata"];

/** A pattern that Go refuses is the CRD's fault, and says nothing of the resource. */
const assertionsOf = memoized(({ assertions }: Constraints) =>
  Object.entries(assertions).flatMap(([keyword, stated]) =>
    keyword === "pattern" && patternFault(encodeUtf8(String(stated)))
      ? []
      : (assertionFor(keyword, assertions, 4, false) ?? []),
  ),
);

/** The server drops a null where the schema has no place for one, and then fills in defaults. */
function effective(node: Node, schema: Schema | undefined) {
  const isAbsent = node.data === undefined || (node.data === null && schema && !schema.constraints?.isNullable);
  return isAbsent ? schema?.constraints?.default : node.data;
}

function checkUnknownFields(
  node: Node,
  schema: Schema,
  above: Level | undefined,
  isOpen: boolean,
  depth: number,
): void {
  visit(depth);
  const { properties, additionalProperties, items, constraints } = schema;
  isOpen ||= constraints?.isOpen ?? false;
  if (isDataList(node.data) && items)
    for (const item of node.children) checkUnknownFields(item, items, above, isOpen, depth + 1);
  if (!isDataMap(node.data) || (schema.type !== "object" && !properties)) return;
  const level = { node, schema, typeName: undefined, above };
  for (const child of node.children) {
    const field = own(properties, child.key) ?? additionalProperties;
    if ((depth === 0 || constraints?.isResource) && RESOURCE_FIELDS.includes(child.key)) {
      if (child.key === "metadata" && depth > 0) decode(child, METADATA, level);
    } else if (field) checkUnknownFields(child, field, level, false, depth + 1);
    else if (!isOpen) refuseField(child, level);
  }
}

function checkAssertions(node: Node, { enum: choices, format, constraints }: Schema): void {
  const value = typeof node.data === "string" ? node.text : node.data;
  if (choices && typeof value !== "object" && !choices.some((choice) => choice === value)) {
    if (typeof value === "string") refuseChoice(node, choices.map(String), false);
    else node.refuse("invalid-choice", `${node.label} must be ${either(choices.map(String))}.`);
  }
  if (format) own(FORMATS, format)?.(node);
  const faults: Fault[] = [];
  for (const assertion of constraints ? assertionsOf(constraints) : []) assertion(node.data!, faults);
  if (faults[0]) node.refuse("invalid-value", `${node.label} breaks its CRD: ${faults[0].message}.`);
}

function checkRepeats(list: Node, { mergeKeys, items, constraints }: Schema): void {
  if (!mergeKeys && !constraints?.isSet) return;
  const seen = new Set<string>();
  for (const item of list.children) {
    const keys = mergeKeys?.map((key) => effective(item.at(encodeUtf8(key)), own(items?.properties, key)) ?? null);
    const id = fingerprint(keys ?? item.data!);
    const sameness = mergeKeys ? `has the ${listed(mergeKeys)} of` : "repeats";
    if (seen.has(id)) item.refuse("duplicate-item", `${item.label} ${sameness} an earlier one.`);
    seen.add(id);
  }
}

/** Checks values against one CRD's schema. */
class Validation {
  /** What was seen that has CEL rules, the deepest first. */
  readonly ruled: [Node, Schema][] = [];

  /** `shape` is the schema that gives the node its type and defaults, of which `schema` may be one alternative. */
  check(node: Node, schema: Schema, shape: Schema | undefined, depth: number): void {
    visit(depth);
    const { constraints } = schema;
    if (node.data === null && (shape?.constraints?.isNullable || shape?.constraints?.default !== undefined)) return;
    if (!checkType(node, schema)) return;
    checkAssertions(node, schema);
    if (isDataMap(node.data)) this.#checkMap(node, schema, shape, depth);
    if (isDataList(node.data) && schema.items) {
      for (const item of node.children) this.check(item, schema.items, shape?.items, depth + 1);
      checkRepeats(node, schema);
    }
    if (!constraints) return;
    if (constraints.rules.length > 0 && schema === shape) this.ruled.push([node, schema]);
    if (constraints.isResource) checkTypeFields(node);
    this.#checkAlternatives(node, constraints, shape, depth);
  }

  #checkMap(node: Node, schema: Schema, shape: Schema | undefined, depth: number): void {
    const fieldOf = (owner: Schema | undefined, key: string) =>
      own(owner?.properties, key) ?? owner?.additionalProperties;
    for (const key of schema.required ?? []) {
      const child = node.at(encodeUtf8(key));
      if (effective(child, fieldOf(shape, key)) === undefined) required(child);
    }
    for (const child of node.children) {
      const field = fieldOf(schema, child.key);
      if (field && child.isSet) this.check(child, field, fieldOf(shape, child.key), depth + 1);
    }
  }

  #checkAlternatives(node: Node, constraints: Constraints, shape: Schema | undefined, depth: number): void {
    const { allOf, anyOf, oneOf, not } = constraints;
    const fits = (alternative: Schema) => {
      const trial = new Review(node.review.resource, node.review.catalogue);
      this.check(new Node(trial, node.data), alternative, shape, depth + 1);
      return trial.findings.length === 0;
    };
    const refuse = (fault: string, alternatives: readonly Schema[]) => {
      const keys = [...new Set(alternatives.flatMap((each) => each.required ?? []))];
      const hint = keys.length > 0 ? `, which go by ${listed(keys)}` : "";
      node.refuse("invalid-value", `${node.label} ${fault}${hint}.`);
    };
    for (const each of allOf) this.check(node, each, shape, depth + 1);
    if (anyOf.length > 0 && !anyOf.some(fits)) refuse("has none of the forms that its CRD allows", anyOf);
    if (oneOf.length > 0 && oneOf.filter(fits).length !== 1)
      refuse("must have just one of the forms that its CRD allows", oneOf);
    if (not && fits(not)) refuse("has one of the forms that its CRD forbids", [not]);
  }
}

/** All but the resource's own metadata. */
export function checkCustomResource(root: Node, schema: Schema, definition: Definition): void {
  const { review } = root;
  if (!definition.keepsUnknownFields) checkUnknownFields(root, schema, undefined, false, 0);
  const validation = new Validation();
  validation.check(definition.hasStatusSubresource ? root.without(["status"]) : root, schema, schema, 0);
  // The rules take the types and the required fields for granted.
  if (review.findings.some(({ severity }) => severity === "error")) return;
  const { size } = new Set(validation.ruled.flatMap(([node, ruled]) => checkRules(node, ruled)));
  if (size === 0) return;
  const message = `It must also pass ${counted(size, "rule")} of its CRD, in a part of CEL that is not evaluated.`;
  review.add(root, { severity: "unchecked", rule: "cel-rules", message });
}
