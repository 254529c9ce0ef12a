import type { Command } from "../../ui/commands.tsx";

/** Among equal matches. Any other section comes after these. */
const SECTIONS = ["View", "Actions", "Export", "Resources", "Compare with", "Profile", "Values file", "Chart"];

const placeOf = ({ section }: Command): number =>
  SECTIONS.includes(section) ? SECTIONS.indexOf(section) : SECTIONS.length;

/** Those whose section and label have every word of the query. Those that have it as typed come first. */
export function matching(commands: readonly Command[], query: string): Command[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const phrase = words.join(" ");
  const textOf = ({ section, label }: Command) => `${section} ${label}`.toLowerCase();
  const rankOf = (command: Command) =>
    command.label.toLowerCase() === phrase ? 0 : textOf(command).includes(phrase) ? 1 : 2;
  return commands
    .filter((command) => words.every((word) => textOf(command).includes(word)))
    .sort((a, b) => rankOf(a) - rankOf(b) || placeOf(a) - placeOf(b));
}
