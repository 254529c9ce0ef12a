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
  help: `${node.shape?.title ?? ""} ${node.field?.help.text ?? ""}`.toLowerCase(),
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

/** Zero if the term is nowhere. */
function termScore({ path, key, value, help }: Words, term: string): number {
  if (path === term) return 1000;
  const at = path.lastIndexOf(term);
  if (at >= 0) {
    const startsKey = at === 0 || path[at - 1] === ".";
    const end = at + term.length;
    const touchesOwnKey = end > path.length - key.length;
    if (touchesOwnKey) return 60 + (startsKey ? 20 : 0) + (end === path.length ? 10 : 0);
    if (!value.includes(term) && !help.includes(term)) return startsKey && path[end] === "." ? 25 : 10;
  }
  if (value.includes(term)) return value === term ? 50 : 30;
  return help.includes(term) ? 20 + (at >= 0 ? 8 : 0) : 0;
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

export interface Matches {
  /** Best first. */
  nodes: FormNode[];
  /** A word of the query is nowhere as it was typed. */
  isFuzzy: boolean;
}

/**
 * The nodes whose path, value or help holds every word of the query. A word that none holds is taken as misspelt, or
 * as the beginnings of the words of a path.
 */
export function searchNodes(root: FormNode, query: string): Matches {
  const exact = query.trim();
  const terms = normalised(exact)
    .replace(/^\.values\./, "")
    .split(/\s+/);
  const all = wordsBelow(root);

  // Of equal matches the shallower is likelier to be the one that was meant.
  const scores = Float64Array.from(all, ({ node }) => node.path.length * -2);
  let matches = Array.from(all.keys());
  let isFuzzy = false;
  for (const term of new Set(terms)) {
    const isLiteral = all.some((words) => termScore(words, term));
    const scoreOf = isLiteral ? termScore : fuzzyScorer(term);
    isFuzzy ||= !isLiteral;
    matches = matches.filter((at) => {
      const score = all[at]!.node.name === exact ? Number.MAX_SAFE_INTEGER : scoreOf(all[at]!, term);
      scores[at]! += score;
      return score > 0;
    });
    if (matches.length === 0) break;
  }
  return { nodes: matches.sort((a, b) => scores[b]! - scores[a]!).map((at) => all[at]!.node), isFuzzy };
}
