import { nodesAlong, type FormNode } from "../../fields/nodes.ts";
import type { Group } from "../../fields/shape.ts";
import { isVisible } from "../../fields/visibility.ts";
import { countValues, isOff, switchOf } from "./folding.ts";

/** A chart with no more values than this is taken in at a glance, and needs no shortlist. */
const GLANCE = 20;

/** The values that the form lists ahead of the rest. */
export interface Shortlist {
  title: string;
  groups: readonly { title: string; nodes: readonly FormNode[] }[];
}

const isInUse = (along: readonly FormNode[]): boolean =>
  along.slice(0, -1).every((section) => !isOff(section) || switchOf(section) === along.at(-1));

function shortlist(
  title: string,
  groups: readonly Group[],
  root: FormNode,
  applies: (along: readonly FormNode[]) => boolean,
): Shortlist {
  const nodesOf = ({ paths }: Group) =>
    paths.flatMap((path) => {
      const along = nodesAlong(root, path);
      return along.length === path.length && applies(along) ? along.slice(-1) : [];
    });
  return { title, groups: groups.map((group) => ({ title: group.title, nodes: nodesOf(group) })) };
}

export const authorsShortlist = (groups: readonly Group[], root: FormNode): Shortlist =>
  shortlist("The chart’s own form", groups, root, (along) =>
    along.every(({ shape }) => isVisible(shape?.visibleIf, root.value)),
  );

export const essentialsShortlist = (essentials: readonly Group[], root: FormNode): Shortlist =>
  shortlist("Essentials", essentials, root, isInUse);

export const needsEssentials = (defaults: FormNode): boolean => countValues(defaults) > GLANCE;
