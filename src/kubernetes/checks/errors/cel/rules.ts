import { type ASTNode, Environment, ParseError } from "@marcbachmann/cel-js";
import { spend } from "../../../../core/budget.ts";
import { encodeUtf8 } from "../../../../core/bytes.ts";
import { memoized } from "../../../../core/memoized.ts";
import type { CelRule, Schema } from "../../../schemas/schema.ts";
import type { Node } from "../node.ts";
import { evaluate } from "./evaluate.ts";
import { EvaluationFault, Optional, Unsupported, unsupported, type Value, valueOf } from "./values.ts";

/** The minor from which servers apply them. */
const FIRST_MINOR = 25;
const LONGEST_MESSAGE = 400;

let parser: Environment | undefined;

const treeOf = memoized(({ rule }: CelRule): ASTNode | undefined => {
  spend(rule.length);
  try {
    return (parser ??= new Environment({ enableOptionalTypes: true })).parse(rule).ast;
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
});

/** A rule about the object's earlier state does not apply when it is created. */
const appliesToNew = ({ rule, isOldOptional }: CelRule): boolean => isOldOptional || !/\boldSelf\b/.test(rule);

/** Undefined if the rule holds. Its `messageExpression` is left aside, since that may quote a credential. */
function breachOf(rule: CelRule, self: Value): string | undefined {
  const demand = (rule.message || rule.rule).replace(/\s+/g, " ").trim().slice(0, LONGEST_MESSAGE).replace(/\.$/, "");
  try {
    const holds = evaluate(treeOf(rule) ?? unsupported(), { self, oldSelf: new Optional() });
    return holds === false ? `breaks a rule of its CRD: ${demand}.` : undefined;
  } catch (error) {
    if (error instanceof EvaluationFault) return `fails a rule of its CRD, since ${error.message}: ${demand}.`;
    throw error;
  }
}

/** Applies the CEL rules of a schema to a value that is otherwise valid. Gives those that it cannot evaluate. */
export function checkRules(node: Node, schema: Schema): CelRule[] {
  const rules = node.review.minor < FIRST_MINOR ? [] : (schema.constraints?.rules.filter(appliesToNew) ?? []);
  if (rules.length === 0) return [];
  const self = valueOf(node.data!, schema);
  return rules.filter((rule) => {
    try {
      const breach = breachOf(rule, self);
      const place = rule.fieldPath.reduce((above, key) => above.at(encodeUtf8(key)), node);
      if (breach && !node.review.hasFindingAt(place)) place.refuse("crd-rule", `${place.label} ${breach}`);
      return false;
    } catch (error) {
      if (error instanceof Unsupported) return true;
      throw error;
    }
  });
}
