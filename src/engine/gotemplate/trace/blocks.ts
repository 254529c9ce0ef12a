import type { ByteString } from "../../../core/bytes.ts";
import type { Body, Choice, Range, Statement } from "../syntax.ts";
import { isBlank } from "./text.ts";

export type Block = Choice | Range;

export const isBlock = (node: Statement): node is Block => "otherwise" in node;

export const bodiesOf = (block: Block): Body[] => [
  ...(block.type === "range" ? [block.body] : block.branches.map(({ body }) => body)),
  block.otherwise,
];

/** What a stretch of a template could do, whichever way its conditions go. */
export interface Potential {
  /** It can print something visible. */
  prints: boolean;
  /** It can add to a line that has begun. */
  continuesLine: boolean;
  /** It can end a line. */
  breaksLine: boolean;
  /** It can `break` or `continue` the loop around it. */
  leavesLoop: boolean;
}

const known = new WeakMap<Body | Block, Potential>();

function potentialOfStatement(node: Statement, text: ByteString): Potential {
  const none = { prints: false, continuesLine: false, breaksLine: false, leavesLoop: false };
  if (isBlock(node)) return potentialOfBlock(node, text);
  switch (node.type) {
    case "text": {
      const spelling = text.slice(node.at, node.end);
      const lineEnd = spelling.indexOf("\n");
      const firstLine = lineEnd === -1 ? spelling : spelling.slice(0, lineEnd);
      return { ...none, prints: !isBlank(spelling), continuesLine: !isBlank(firstLine), breaksLine: lineEnd !== -1 };
    }
    case "action": {
      if (node.pipeline.variables.length > 0) return none;
      const breaksLine = text.slice(node.pipeline.at, node.pipeline.end).includes("nindent");
      return { ...none, prints: true, continuesLine: !breaksLine, breaksLine };
    }
    case "template":
      return { ...none, prints: true, continuesLine: true };
    default:
      return { ...none, leavesLoop: true };
  }
}

export function potentialOfBody(body: Body, text: ByteString): Potential {
  let potential = known.get(body);
  if (potential) return potential;
  potential = { prints: false, continuesLine: false, breaksLine: false, leavesLoop: false };
  for (const node of body) {
    const next = potentialOfStatement(node, text);
    potential.prints ||= next.prints;
    potential.continuesLine ||= next.continuesLine && !potential.breaksLine;
    potential.breaksLine ||= next.breaksLine;
    potential.leavesLoop ||= next.leavesLoop;
  }
  known.set(body, potential);
  return potential;
}

export function potentialOfBlock(block: Block, text: ByteString): Potential {
  let potential = known.get(block);
  if (potential) return potential;
  const bodies = bodiesOf(block).map((body) => potentialOfBody(body, text));
  potential = {
    prints: bodies.some((each) => each.prints),
    continuesLine: bodies.some((each) => each.continuesLine),
    breaksLine: bodies.some((each) => each.breaksLine),
    leavesLoop: block.type !== "range" && bodies.some((each) => each.leavesLoop),
  };
  known.set(block, potential);
  return potential;
}
