// What the dot and the variables stand for at a place in a template, which need not parse.
import type { PathPattern } from "../../engine/destinations.ts";

/** From the top context, such as `Values`, `image`. Undefined for what a function makes. */
type Meaning = PathPattern | undefined;

/** By name. The dot's is "" and the top context's "$". */
type Scope = Map<string, Meaning>;

const GO_ACTION =
  /^-?\s*(else\b)?\s*((?:if|with|range|define|block|end)\b)?\s*(?:(\$\w+)(?:\s*,\s*(\$\w+))?\s*:?=)?(.*)$/s;
const JINJA_STATEMENT = /^[-+]?\s*(?:for\s+(\w+)\s+in|set\s+(\w+)\s*=|(for|endfor)\b)\s*([\w.]*)(\s*[-+]?$|\s+if\b)?/;

/** Of a chain of fields such as `$.Values.image`, `.tag` or `$item`. */
function goChain(chain: string, scope: Scope): Meaning {
  const [head = "", ...keys] = chain === "." ? [""] : chain.split(".");
  // A named template may be handed the top context under any key.
  if (keys.includes("Values")) return keys.slice(keys.indexOf("Values"));
  const base = scope.get(head);
  return base && [...base, ...keys];
}

/** Sees through brackets, `default`, `required` and `index`. */
function goExpression(expression: string, scope: Scope): Meaning {
  const [command = "", ...piped] = expression.replace(/[()]|-$/g, "").split("|");
  if (!piped.every((each) => /^\s*(?:default|required|deepCopy)\b/.test(each))) return undefined;
  const [head = "", ...rest] = command.match(/"[^"]*"|\S+/g) ?? [];
  if (/^(?:default|required|deepCopy)$/.test(head)) return goChain(rest.at(-1) ?? "?", scope);
  if (head !== "index" && head !== "get") return rest.length === 0 ? goChain(head || "?", scope) : undefined;
  const base = goChain(rest[0] ?? "?", scope);
  return base && [...base, ...rest.slice(1).map((key) => (key.startsWith('"') ? key.slice(1, -1) : null))];
}

const itemOf = (meaning: Meaning): Meaning => meaning && [...meaning, null];

const tagsIn = (text: string, opening: string, closing: string): string[] =>
  text
    .split(opening)
    .slice(1)
    .flatMap((rest) => (rest.includes(closing) ? rest.slice(0, rest.indexOf(closing)) : []));

/** What a chain of fields means after the text `before`. */
export function inGoTemplate(chain: string, before: string): Meaning {
  const top = (): Scope => new Map<string, Meaning>().set("", []).set("$", []);
  const scopes = [top()];
  for (const action of tagsIn(before, "{{", "}}")) {
    const [, isElse, keyword, first, second, rest] = GO_ACTION.exec(action) ?? [];
    if ((isElse || keyword === "end") && scopes.length > 1) scopes.pop();
    if (keyword === "end") continue;
    const subject = goExpression(rest?.trim() ?? "", scopes.at(-1)!);
    if (isElse || keyword) scopes.push(keyword === "define" ? top() : new Map(scopes.at(-1)));
    const meaning = keyword === "range" ? itemOf(subject) : subject;
    if (keyword === "with" || keyword === "range") scopes.at(-1)!.set("", meaning);
    if (first)
      scopes
        .at(-1)!
        .set(first, undefined)
        .set(second ?? first, meaning);
  }
  return goChain(chain, scopes.at(-1)!);
}

/** The path among a role's variables that these names lead to after the text `before`. */
export function inJinja(names: readonly string[], before: string): Meaning {
  const scopes: Scope[] = [new Map()];
  const resolve = ([head = "", ...keys]: readonly string[]) => {
    const base = scopes.at(-1)!.has(head) ? scopes.at(-1)!.get(head) : [head];
    return base && [...base, ...keys];
  };
  for (const statement of tagsIn(before, "{%", "%}")) {
    const [, item, alias, other, chain, endsThere] = JINJA_STATEMENT.exec(statement) ?? [];
    const subject = chain && endsThere !== undefined ? resolve(chain.split(".")) : undefined;
    if (item || other === "for") scopes.push(new Map(scopes.at(-1)));
    if (item || alias) scopes.at(-1)!.set((item ?? alias)!, item ? itemOf(subject) : subject);
    if (other === "endfor" && scopes.length > 1) scopes.pop();
  }
  return resolve(names);
}
