import type { Command } from "../../ui/commands.tsx";

/** The order of the sections while nothing is typed. Any other comes after them. */
const SECTIONS = ["View", "Actions", "Export", "Compare with", "Profile", "Values file", "Chart"];

const placeOf = ({ section }: Command): number =>
  SECTIONS.includes(section) ? SECTIONS.indexOf(section) : SECTIONS.length;

/** Those whose section and label have every word of the query. A label that has it as typed comes first. */
export function matching(commands: readonly Command[], query: string): Command[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const phrase = words.join(" ");
  const rankOf = (label: string) => (label === phrase ? 0 : label.includes(phrase) ? 1 : 2);
  return commands
    .filter(({ section, label }) => words.every((word) => `${section} ${label}`.toLowerCase().includes(word)))
    .sort((a, b) => rankOf(a.label.toLowerCase()) - rankOf(b.label.toLowerCase()) || placeOf(a) - placeOf(b));
}
