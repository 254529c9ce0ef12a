import type { ByteString } from "../../../core/bytes.ts";
import { DOT } from "../scope.ts";
import type { Command, Pipeline, Statement } from "../syntax.ts";
import { type Block, bodiesOf, isBlock } from "./blocks.ts";

/** What a block may change besides the output: a variable or, with `inside`, a dict that is reached from one. */
export interface Change {
  variable: ByteString;
  /** `key` is undefined where it could be any. */
  inside?: { names: readonly ByteString[]; key: ByteString | undefined };
}

const WRITER = /\b(?:set|unset|(?:mustM|m)erge(?:Overwrite)?)\b/;

function changeBy([head, target, second]: Command): Change | [] {
  if (head.type !== "function" || !WRITER.test(head.name) || !target) return [];
  const base = target.type === "fields" ? target.base : target;
  const variable = !base || base.type === "dot" ? DOT : base.type === "variable" ? base.name : undefined;
  const names = target.type === "fields" ? target.names.split(".") : [];
  const key = head.name.endsWith("set") && second?.type === "literal" ? (second.value as ByteString) : undefined;
  return variable === undefined ? [] : { variable, inside: { names, key } };
}

function changesInPipeline(pipeline: Pipeline, text: ByteString): Change[] {
  const assigned = pipeline.isAssignment ? pipeline.variables.map((variable) => ({ variable })) : [];
  // Asking for the commands parses them.
  return WRITER.test(text.slice(pipeline.at, pipeline.end))
    ? [...assigned, ...pipeline.commands.flatMap(changeBy)]
    : assigned;
}

const known = new WeakMap<Block, Change[]>();

/** Whichever way its conditions go. */
export function changesIn(block: Block, text: ByteString): Change[] {
  const inStatement = (node: Statement) =>
    isBlock(node) ? changesIn(node, text) : node.type === "action" ? changesInPipeline(node.pipeline, text) : [];
  let changes = known.get(block);
  if (!changes) {
    const all = bodiesOf(block).flat().flatMap(inStatement);
    // Inside `with` and `range`, the dot is another one.
    const ofOuterScope = block.type === "if" ? all : all.filter(({ variable }) => variable !== DOT);
    changes = [...new Map(ofOuterScope.map((change) => [JSON.stringify(change), change])).values()];
    known.set(block, changes);
  }
  return changes;
}
