import { firstHelp, NO_HELP, readBlock, readHelp, readRemark, splitAfterPrevious, type Help } from "./help.ts";
import { afterBom, afterSpaces, columnOf, lineEnd, lineStart, matchAt, nextLineStart } from "./lines.ts";
import { childName } from "./path.ts";
import { commentsIn, documentsOf, type Entry } from "./syntax.ts";

/** Comment lines that follow each other in one column. */
interface Run {
  column: number;
  lines: string[];
  /** No blank line parts it from the value above. */
  followsValue: boolean;
  /** No blank line parts it from a key below, in its own column. */
  precedesKey: boolean;
}

interface Runs {
  byStart: Map<number, Run>;
  byEnd: Map<number, Run>;
  named: Map<string, string[]>;
}

const EMPTY_VALUE = /[ \t]*(?:\{\}|\[\]|""|''|~|null)?[ \t]*(?:#.*)?\r?\n/y;
/** A value that starts on a later line. No other has comments inside it, so no other is worth parsing. */
const NESTED = /[ \t]*(?:[&!]\S*[ \t]*)?(?:#.*)?\r?\n/y;

function findRuns(text: string): Runs {
  const runs: Runs = { byStart: new Map(), byEnd: new Map(), named: new Map() };
  const indentAt = (line: number) => afterSpaces(text, line) - line;
  const firstAt = (line: number) => text[afterSpaces(text, line)] ?? "\n";
  const holdsValue = (line: number) => !"#\r\n".includes(firstAt(line));
  let followsValue = false;
  for (let start = afterBom(text); start < text.length;) {
    let end = nextLineStart(text, start);
    if (firstAt(start) === "#") {
      const column = indentAt(start);
      while (firstAt(end) === "#" && indentAt(end) === column) end = nextLineStart(text, end);
      const { adjacent, named } = readBlock(text.slice(start, end));
      const run = { column, lines: adjacent, followsValue, precedesKey: holdsValue(end) && indentAt(end) >= column };
      runs.byStart.set(start, run);
      runs.byEnd.set(end, run);
      named.forEach((lines, path) => runs.named.set(path, lines));
    }
    followsValue = holdsValue(start);
    start = end;
  }
  return runs;
}

function helpAbove(text: string, entry: Entry, runs: Runs): Help {
  const run = runs.byEnd.get(lineStart(text, entry.start));
  if (!run?.precedesKey) return NO_HELP;
  return readHelp(run.followsValue ? splitAfterPrevious(run.lines).next : run.lines);
}

function helpBeside(text: string, entry: Entry): Help {
  const end = lineEnd(text, entry.head);
  if (!text.slice(entry.head, end).includes("#")) return NO_HELP;
  const comment = commentsIn(text, entry, entry.head, end)[0];
  return comment && comment.start < end ? readRemark(comment.text) : NO_HELP;
}

/** Below an empty value, charts show what could stand there. */
function helpBelow(text: string, entry: Entry, runs: Runs): Help {
  const run = runs.byStart.get(nextLineStart(text, entry.head));
  if (!run || !matchAt(EMPTY_VALUE, text, entry.head)) return NO_HELP;
  const isNested = run.column > columnOf(text, entry.start) && !run.precedesKey;
  return readHelp(isNested ? run.lines : splitAfterPrevious(run.lines).previous);
}

/** The help in a file of defaults, by dotted path. `prefix` is where the user's files address it. */
export function helpByPath(text: string, prefix: string): Map<string, Help> {
  const runs = findRuns(text);
  const found = new Map<string, Help>();
  const walk = (parent: Entry, parentName: string, parentAlias: string, isRoot: boolean) => {
    if (parent.value().flow) return;
    parent.value().entries.forEach((entry, index) => {
      const name = childName(parentName, entry.key ?? index);
      // Comments name a path from the top of their own file, and do not escape its dots.
      const alias =
        entry.key === undefined ? `${parentAlias}[${index}]` : isRoot ? entry.key : `${parentAlias}.${entry.key}`;
      const named = runs.named.get(alias);
      const sources = [
        named ? readHelp(named) : NO_HELP,
        helpAbove(text, entry, runs),
        helpBeside(text, entry),
        helpBelow(text, entry, runs),
      ].filter((help) => help !== NO_HELP);
      if (sources.length > 0) found.set(name, sources.reduce(firstHelp));
      if (entry.key === undefined || matchAt(NESTED, text, entry.head)) walk(entry, name, alias, false);
    });
  };
  for (const root of documentsOf(text)) walk(root, prefix, "", true);
  return found;
}
