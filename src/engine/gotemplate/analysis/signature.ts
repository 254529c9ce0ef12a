import { spend } from "../../../core/budget.ts";
import { nextId, type Term } from "./terms.ts";

const DEEPEST = 5;

/** Equal for arguments on which a template does the same. It changes when a table in the term grows. */
export function signatureOf(term: Term, depth = 0): string {
  spend(10);
  if (term.type === "constant") return JSON.stringify(term.value);
  if (term.type !== "sequence" && term.type !== "either" && (term.type !== "table" || term.isShared))
    return `#${term.id}`;
  if (depth > DEEPEST) return `#${nextId()}`;
  let text = "";
  if (term.type === "sequence") {
    for (const item of term.items) text += `${signatureOf(item, depth + 1)},`;
    return `[${text}${term.isExact}]`;
  }
  if (term.type === "either") {
    for (const { atom } of term.options) if (atom.type === "table") text += signatureOf(atom, depth + 1);
    return `(${term.id}${text})`;
  }
  term.entries.forEach((value, key) => (text += `${JSON.stringify(key)}${signatureOf(value, depth + 1)},`));
  for (const base of term.bases) text += `+${signatureOf(base, depth + 1)}`;
  return `{${text}}`;
}
