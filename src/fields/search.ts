import type { FormNode } from "./nodes.ts";
import { isCollection } from "./value.ts";

/** A node's words, in lower case. */
interface Words {
  path: string;
  key: string;
  value: string;
  help: string;
}

const wordsByNode = new WeakMap<FormNode, Words>();

/** People type the dots inside a key with and without a backslash. */
const normalised = (text: string): string => text.replaceAll("\\", "").toLowerCase();

function wordsOf(node: FormNode): Words {
  let words = wordsByNode.get(node);
  if (!words) {
    words = {
      path: normalised(node.name),
      key: String(node.path.at(-1)).toLowerCase(),
      value: isCollection(node.value) ? "" : normalised(String(node.value ?? "")),
      help: node.field?.help.text.toLowerCase() ?? "",
    };
    wordsByNode.set(node, words);
  }
  return words;
}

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

/** The nodes whose path, value or help holds every word of the query, best first. */
export function searchNodes(root: FormNode, query: string): FormNode[] {
  const exact = query.trim();
  const terms = normalised(exact)
    .replace(/^\.values\./, "")
    .split(/\s+/);
  const matches: { node: FormNode; score: number }[] = [];
  const visit = (node: FormNode) => {
    const words = wordsOf(node);
    const scores = terms.map((term) => termScore(words, term));
    // Of equal matches the shallower is likelier to be the one that was meant.
    if (node.name === exact) matches.push({ node, score: Number.MAX_SAFE_INTEGER });
    else if (!scores.includes(0)) matches.push({ node, score: scores.reduce((a, b) => a + b) - node.path.length * 2 });
    node.children.forEach(visit);
  };
  root.children.forEach(visit);
  return matches.sort((a, b) => b.score - a.score).map(({ node }) => node);
}
