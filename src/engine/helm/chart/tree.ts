import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import type { Behaviours } from "../behaviours.ts";
import { checkTreeSize } from "./limits.ts";
import type { Dependency } from "./metadata.ts";
import type { ChartPackage } from "./package.ts";
import { satisfies } from "./versions.ts";

/**
 * A chart in its place in the tree. The copies that aliases make share some of their parts, Helm 3's more than
 * Helm 4's, and that shows: a subchart's path can go through the original name, and what one alias does to a shared
 * dependency holds for the next. So these are mutable, and shared just as Helm shares them.
 */
export interface Placement {
  /** Its alias, if it has one. */
  name: ByteString;
  contents: ChartPackage;
  parent: Placement | undefined;
  listing: { dependencies: Dependency[] | null };
  subcharts: Placement[];
}

/** Decides on the dependencies of one chart, and gives the judge of those of its subcharts. */
export type Judge = (chart: Placement) => { isEnabled: (dependency: Dependency) => boolean; below: Judge };

const copyOfListing = (dependencies: readonly Dependency[] | null): Placement["listing"] => ({
  dependencies: dependencies?.map((dependency) => ({ ...dependency })) ?? null,
});

function place(contents: ChartPackage, parent: Placement | undefined): Placement {
  const { name, dependencies } = contents.metadata;
  const chart: Placement = { name, contents, parent, listing: copyOfListing(dependencies), subcharts: [] };
  chart.subcharts = contents.subcharts.map((subchart) => place(subchart, chart));
  return chart;
}

function copyAs(name: ByteString, original: Placement, { separatesAliases }: Behaviours): Placement {
  if (!separatesAliases) return { ...original, name, listing: { ...original.listing } };
  const copy = { ...original, name, listing: copyOfListing(original.listing.dependencies) };
  copy.subcharts = original.subcharts.map((subchart) => ({ ...subchart, parent: copy }));
  return copy;
}

/** A subchart that no dependency matches, in name and version, stays under its own name. */
function applyAliases(chart: Placement, dependencies: readonly Dependency[], behaviours: Behaviours): void {
  spend(dependencies.length * chart.subcharts.length);
  const providers = dependencies.map(({ name, version }) =>
    chart.subcharts.filter(
      (each) => each.name === name && satisfies(each.contents.metadata.version, version, behaviours),
    ),
  );
  const listed = new Set(providers.flat());
  chart.subcharts = chart.subcharts.filter((each) => !listed.has(each));
  dependencies.forEach((dependency, i) => {
    const provider = providers[i]![0];
    dependency.name = dependency.alias || dependency.name;
    if (provider) chart.subcharts.push(copyAs(dependency.name, provider, behaviours));
  });
  for (const subchart of chart.subcharts) subchart.parent = chart;
}

function checkSize(root: Placement): void {
  let charts = 0;
  let templates = 0;
  const count = ({ contents, subcharts }: Placement): void => {
    checkTreeSize("subcharts", charts++, contents.metadata.source.file);
    checkTreeSize("templates", (templates += contents.templates.size), contents.metadata.source.file);
    subcharts.forEach(count);
  };
  count(root);
}

/** Applies aliases and takes out what `judge` switches off, as far down as each chart lists its dependencies. */
export function arrange(contents: ChartPackage, behaviours: Behaviours, judge: Judge): Placement {
  let charts = 0;
  const follow = (chart: Placement, decide: Judge): void => {
    const { dependencies } = chart.listing;
    if (!dependencies) return;
    applyAliases(chart, dependencies, behaviours);
    checkTreeSize("subcharts", (charts += chart.subcharts.length), chart.contents.metadata.dependenciesSource.file);
    const { isEnabled, below } = decide(chart);
    for (const dependency of dependencies) dependency.enabled = isEnabled(dependency);
    const off = new Set(dependencies.filter(({ enabled }) => !enabled).map(({ name }) => name));
    const remaining = dependencies.filter(({ name }) => !off.has(name));
    chart.listing.dependencies = remaining.length > 0 ? remaining : null;
    chart.subcharts = chart.subcharts.filter(({ name }) => !off.has(name));
    for (const subchart of chart.subcharts) follow(subchart, below);
  };
  const root = place(contents, undefined);
  follow(root, judge);
  checkSize(root);
  return root;
}

/** `parent/charts/alias`. */
export const pathOf = ({ name, parent }: Placement): ByteString => (parent ? `${pathOf(parent)}/charts/${name}` : name);
