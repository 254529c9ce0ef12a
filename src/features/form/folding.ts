import type { ValuePath } from "../../core/diagnostic.ts";
import { isInList, type FormNode } from "../../fields/nodes.ts";
import type { Field } from "../../fields/tree.ts";

const SMALL_CHART = 150;
const SMALL_SECTION = 8;

export const countValues = (node: FormNode): number =>
  node.children.reduce((sum, child) => sum + (countValues(child) || 1), 0);

export const switchesSection = (path: ValuePath, field: Field | undefined): boolean =>
  path.at(-1) === "enabled" || field?.isSubchartSwitch === true;

/** The value that turns a section on and off. */
export const switchOf = (section: FormNode): FormNode | undefined =>
  section.children.find(({ path, value, field }) => typeof value === "boolean" && switchesSection(path, field));

export const isOff = (section: FormNode): boolean => switchOf(section)?.value === false;

export interface Folding {
  startsOpen: (node: FormNode) => boolean;
  /** A section's switch comes first, and stays in sight while it is off and the section is folded. */
  leadsWithSwitches: boolean;
}

/** A small chart starts unfolded. A large one starts as an outline, and shows its small sections whole if they are on. */
export function foldingFor(defaults: FormNode): Folding {
  if (countValues(defaults) <= SMALL_CHART) return { startsOpen: () => true, leadsWithSwitches: false };
  const large = new Set<string>();
  const measure = (node: FormNode, _: number, siblings: readonly FormNode[]) => {
    if (node.children.length === 0) return;
    if (siblings.length > 1 && (node.path.length === 1 || countValues(node) > SMALL_SECTION)) large.add(node.name);
    if (!isInList(node)) node.children.forEach(measure);
  };
  defaults.children.forEach(measure);
  return { startsOpen: (node) => !large.has(node.name) && !isOff(node), leadsWithSwitches: true };
}
