import { memoized } from "../core/memoized.ts";
import { abbreviationTest, misspellingTest, wordsIn } from "./fuzzy.ts";
import type { FormNode } from "./nodes.ts";
import { isCollection } from "./value.ts";

/** A node's words, in lower case. */
interface Words {
  node: FormNode;
  path: string;
  key: string;
  value: string;
  help: string;
  /** Of the path, and how many of them are the key's. Only a fuzzy search needs them. */
  parts: { all: string[]; own: number } | undefined;
}

/** People type the dots inside a key with and without a backslash. */
const normalised = (text: string): string => text.replaceAll("\\", "").toLowerCase();

const wordsOf = memoized((node: FormNode): Words => ({
  node,
  path: normalised(node.name),
  key: String(node.path.at(-1)).toLowerCase(),
  value: isCollection(node.value) ? "" : normalised(String(node.value ?? "")),
  help: `${node.shape?.title ?? ""} ${node.field?.help.text ?? ""} ${node.field?.help.example ?? ""}`.toLowerCase(),
  parts: undefined,
}));

const wordsBelow = memoized((root: FormNode): Words[] => {
  const all: Words[] = [];
  const collect = (node: FormNode) => {
    all.push(wordsOf(node));
    node.children.forEach(collect);
  };
  root.children.forEach(collect);
  return all;
});

/** Zero where the term is nowhere. Beside other terms, one that names a section asks for what is in it. */
function literalScorer(term: string, isAlone: boolean): (words: Words) => number {
  const [asTop, asSection] = [`${term}.`, `.${term}.`];
  return ({ path, key, value, help }) => {
    if (path === term) return 1000;
    const inText = value === term ? 50 : value.includes(term) ? 30 : help.includes(term) ? 20 : 0;
    const at = path.lastIndexOf(term);
    if (at < 0) return inText;
    const end = at + term.length;
    const inSection = path.startsWith(asTop) ? 70 : path.includes(asSection) ? 55 : 0;
    // A key is mostly what its last word says: `adminPassword` is a password, and `passwordKey` is none.
    const edges = (at === 0 || path[at - 1] === "." ? 5 : 0) + (end === path.length ? 10 : 0);
    const inKey = end > path.length - key.length ? 45 + edges + 30 * Math.min(term.length / key.length, 1) : 0;
    return Math.max(inKey, isAlone ? inSection / 3 : inSection, inText + 8);
  };
}

function fuzzyScorer(term: string): (words: Words) => number {
  const isAbbreviated = abbreviationTest(term);
  const isMisspelt = misspellingTest(term);
  return (words) => {
    const { node, path, key, value, help } = words;
    const ending = path.slice(-Math.max(key.length, term.length + 1));
    const isInEnding = isMisspelt(ending);
    if (isInEnding && (term.includes(".") || Math.abs(key.length - term.length) <= 1)) return 70;
    words.parts ??= { all: wordsIn(node.name), own: wordsIn(String(node.path.at(-1))).length };
    if (isAbbreviated(words.parts.all, words.parts.own)) return 62 - Math.min(words.parts.all.length, 15);
    if (isInEnding) return 45;
    return isMisspelt(value) ? 30 : isMisspelt(help) ? 20 : isMisspelt(path) ? 10 : 0;
  };
}

/** People paste paths from templates and commands: `.Values.a.b`, `--set a.b=1`. Any other query is only trimmed. */
export const pathIn = (query: string): string =>
  query
    .trim()
    .replace(/^(?:--set\S* +|\$?\.values\.)/i, "")
    .replace(/^([\w-]+\.[^\s=]+)=.*/, "$1");

export interface Matches {
  /** Best first. */
  nodes: FormNode[];
  /** A word of the query is nowhere as it was typed. */
  isFuzzy: boolean;
}

/**
 * The nodes whose path, value, help or example holds every word of the query. A word that none holds is taken as misspelt, or
 * as the beginnings of the words of a path.
 */
export function searchNodes(root: FormNode, query: string): Matches {
  const exact = pathIn(query);
  const terms = normalised(exact).split(/\s+/);
  const all = wordsBelow(root);

  // Of equal matches the shallower is likelier to be the one that was meant.
  const scores = Float64Array.from(all, ({ node }) => node.path.length * -2);
  let matches = Array.from(all.keys());
  let isFuzzy = false;
  for (const term of new Set(terms)) {
    const literal = literalScorer(term, terms.length === 1);
    const isLiteral = all.some(literal);
    const scoreOf = isLiteral ? literal : fuzzyScorer(term);
    isFuzzy ||= !isLiteral;
    matches = matches.filter((at) => {
      const score = all[at]!.node.name === exact ? Number.MAX_SAFE_INTEGER : scoreOf(all[at]!);
      scores[at]! += score;
      return score > 0;
    });
    if (matches.length === 0) break;
  }
  return { nodes: matches.sort((a, b) => scores[b]! - scores[a]!).map((at) => all[at]!.node), isFuzzy };
}
