import type { ByteString } from "../../../core/bytes.ts";
import type { Choice, Pipeline, Range, Template, Text } from "../syntax.ts";
import { bodiesOf, potentialOfBlock, potentialOfBody } from "./blocks.ts";
import { both, type Cause, type Condition, type Site } from "./cause.ts";
import type { Traced } from "./functions.ts";
import type { Origin } from "./origin.ts";
import { isBlank, type Line, linesOf, splitLines, TextWriter } from "./text.ts";

interface OpenBlock {
  node: Choice | Range;
  outside: Condition | undefined;
  /** Its latest test, and the index of the body that this chose. */
  test: Condition;
  chosen: number;
  startsOnBlankLine: boolean;
  /** Set while its loop runs. */
  subject: Traced | undefined;
}

/** The trace of one call of a template: its variables, its open blocks and its output. */
export class FrameTrace {
  readonly slots: Traced[] = [];
  readonly writer = new TextWriter();
  /** The operands of each unfinished `and` or `or`, by the instruction that follows it. */
  readonly passedOperands = new Map<number, Cause>();
  conditions: Condition | undefined;
  readonly #template: Template;
  readonly #caller: Site | undefined;
  /** For the text given to `tpl`: the origin of the line at an offset. */
  readonly #sourceLineAt: ((offset: number) => Line) | undefined;
  readonly #blocks: OpenBlock[] = [];

  constructor(template: Template, caller: Site | undefined, sourceOrigin: Origin) {
    this.#template = template;
    this.#caller = caller;
    this.conditions = caller?.conditions;
    this.#sourceLineAt =
      template.source.file === undefined ? lineFinder(template.source.text, sourceOrigin) : undefined;
  }

  /** The text given to `tpl` lies in no file, so all of it is placed at the `tpl`. */
  siteAt(offset: number): Site {
    const { conditions } = this;
    if (this.#sourceLineAt) return { ...this.#caller!, conditions };
    return { type: "site", template: this.#template, offset, caller: this.#caller, conditions };
  }

  /** The value that holds the text given to `tpl`. */
  sourceCauseAt(offset: number): Cause {
    return this.#sourceLineAt?.(offset).cause;
  }

  writeText(node: Text, text: ByteString): void {
    const pieces = splitLines(text);
    const site = this.siteAt(node.at);
    const offsets: number[] = [];
    let start = node.at;
    for (const piece of pieces) {
      offsets.push(start + Math.max(0, piece.search(/[^ \t]/)));
      start += piece.length + 1;
    }
    this.writer.append(pieces, (i) => this.#placed({}, site, offsets[i]!));
  }

  /** Prints a text that has the origin `origin`, from the action at `offset`. */
  print(text: ByteString, origin: Origin, offset: number): void {
    const pieces = splitLines(text);
    const lines = linesOf(pieces, origin);
    const site = this.siteAt(offset);
    this.writer.append(pieces, (i) => {
      const line = lines[i]!;
      return line.site ? { ...line, cause: both(line.cause, site) } : this.#placed(line, site, offset);
    });
    this.writer.addGap(origin?.text?.gaps);
    if (isBlank(text)) this.writer.addGap(lines.map(({ cause }) => cause));
  }

  #placed(line: Line, site: Site, offset: number): Line {
    const source = this.#sourceLineAt?.(offset);
    if (!source) return { ...line, site, offset };
    const cause = [source.cause, line.cause, site];
    return { ...line, cause, site: source.site ?? site, offset: source.site && source.offset };
  }

  /** Notes a test of a block, and runs on under it whether it held or not. */
  test(node: Choice | Range, index: number, holds: boolean, cause: Cause, subject?: Traced): void {
    const { at, end }: Pipeline = node.type === "range" ? node.pipeline : node.branches[index]!.pipeline;
    const spelling = `${node.type} ${this.#template.source.text.slice(at, end)}`;
    const site = this.siteAt(at);
    const test: Condition = { type: "condition", site, spelling, holds, cause, withholds: false };
    const chosen = holds ? index : index + 1;
    if (index > 0) Object.assign(this.#blocks.at(-1)!, { test, chosen });
    else
      this.#blocks.push({
        node,
        outside: this.conditions,
        test,
        chosen,
        subject,
        startsOnBlankLine: this.writer.isLineBlank,
      });
    this.conditions = test;
  }

  /** Closes the blocks that a `break` or `continue` jumped out of, and gives what the loop ranges over. */
  returnToLoop(): Traced {
    while (!this.#blocks.at(-1)!.subject) this.writer.addGap(this.#blocks.pop()!.test);
    const { test, subject } = this.#blocks.at(-1)!;
    this.conditions = test;
    return subject!;
  }

  /** Gives the test that settled the block. */
  endBlock(node: Choice | Range): Condition {
    while (this.#blocks.at(-1)!.node !== node) this.#blocks.pop();
    const { outside, test, chosen, startsOnBlankLine } = this.#blocks.pop()!;
    const { text } = this.#template.source;
    const potential = potentialOfBlock(node, text);
    if (potential.prints) {
      test.withholds = !potentialOfBody(bodiesOf(node)[chosen]!, text).prints;
      this.writer.addGap(test);
      const hasLinesOfItsOwn = potential.breaksLine && (startsOnBlankLine || !test.withholds);
      if (potential.continuesLine && !hasLinesOfItsOwn) this.writer.addToLine(test);
    }
    // The rest of the loop's body runs only because this block did not leave it.
    if (!potential.leavesLoop) this.conditions = outside;
    return test;
  }
}

function lineFinder(text: ByteString, origin: Origin): (offset: number) => Line {
  const pieces = splitLines(text);
  const lines = linesOf(pieces, origin);
  let index = 0;
  let start = 0;
  // Offsets mostly grow, so the search goes on from the last one.
  return (offset) => {
    while (offset < start) start -= pieces[--index]!.length + 1;
    while (offset > start + pieces[index]!.length) start += pieces[index++]!.length + 1;
    return lines[index]!;
  };
}
