import { groupedBy } from "../../core/grouped.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";

export type Grouping = "kind" | "chart" | "file";

export interface Group {
  title: string;
  members: Manifest[];
}

/** A source is `CHART/charts/SUBCHART/templates/FILE`. */
function placeOf(source: string): { charts: string[]; file: string } {
  const [top = "", ...steps] = source.split("/");
  const charts = [top];
  while (steps[0] === "charts" && steps.length > 2) charts.push(steps.splice(0, 2)[1]!);
  return { charts, file: steps.slice(Number(steps[0] === "templates")).join("/") };
}

function titleOf({ kind, source }: Manifest, grouping: Grouping): string {
  if (grouping === "kind") return kind || "No kind";
  const { charts, file } = placeOf(source);
  const subchart = charts.slice(1).join(" › ");
  return grouping === "chart" ? subchart || charts[0]! : subchart ? `${subchart} › ${file}` : file;
}

/** Kinds keep the order in which Helm installs them. Charts and files are sorted, the chart's own first. */
export function groupsOf(manifests: readonly Manifest[], grouping: Grouping): Group[] {
  const byTitle = groupedBy(manifests, (manifest) => titleOf(manifest, grouping));
  const groups = Array.from(byTitle, ([title, members]) => ({ title, members }));
  const rank = ({ members }: Group) => Number(placeOf(members[0]!.source).charts.length > 1);
  return grouping === "kind" ? groups : groups.sort((a, b) => rank(a) - rank(b) || (a.title < b.title ? -1 : 1));
}
