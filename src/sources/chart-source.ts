import { Failure, failure } from "../core/diagnostic.ts";
import { isOutsideRole, isRole } from "../engine/ansible/layout.ts";
import type { FileMap } from "../engine/dialect.ts";
import { ChartQuota, checkArchiveSize, metered } from "../engine/helm/chart/archive-quota.ts";
import { unpackArchive } from "../engine/helm/chart/archive.ts";
import { hiddenBy, ignoreRules } from "../engine/helm/chart/ignore.ts";
import { startingPointsAmong } from "../engine/helm/chart/starting-points.ts";

export interface ChartSource {
  files: FileMap;
  packaged: boolean;
}

/** A file below a dropped or picked folder. Its path starts with that folder's name. */
export interface FolderEntry {
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

const CHARTS_NAMED = 5;

export function chartFromArchive(bytes: Uint8Array, name: string): ChartSource {
  checkArchiveSize(name, bytes.length);
  return { files: unpackArchive(bytes, name), packaged: true };
}

/** The prefixes of the charts that no other holds. */
export function chartRoots(entries: readonly { path: string }[]): string[] {
  const charts = entries
    .filter(({ path }) => /(^|\/)Chart\.yaml$/.test(path))
    .map(({ path }) => path.slice(0, -"Chart.yaml".length));
  const roots: string[] = [];
  for (const chart of charts.sort()) if (roots.length === 0 || !chart.startsWith(roots.at(-1)!)) roots.push(chart);
  return roots;
}

/** The prefixes of the Ansible roles that no other holds. */
function roleRoots(entries: readonly FolderEntry[]): string[] {
  const paths = entries.map(({ path }) => path);
  const candidates = new Set(paths.flatMap((path) => /^(?:.*?\/)??(?=templates\/|[^/]+\.j2$)/.exec(path)?.[0] ?? []));
  const roots: string[] = [];
  for (const root of [...candidates].sort()) {
    if (roots.some((outer) => root.startsWith(outer))) continue;
    if (isRole(paths.filter((path) => path.startsWith(root)).map((path) => path.slice(root.length)))) roots.push(root);
  }
  return roots;
}

function onlyRoot(roots: readonly string[], kind: "charts" | "roles"): string {
  if (roots.length === 1) return roots[0]!;
  if (roots.length === 0)
    throw failure("chart", "This folder is not a chart: there is no Chart.yaml in it or below it.");
  const named = roots.slice(0, CHARTS_NAMED).join(", ") + (roots.length > CHARTS_NAMED ? ", …" : "");
  throw failure("chart", `This folder holds ${roots.length} ${kind}. Open one of them: ${named}`);
}

const contentOf = (entry: FolderEntry): Promise<Uint8Array> =>
  entry.read().catch((error: Error) => {
    throw error instanceof Failure ? error : failure("chart", `cannot read ${entry.path}: ${error.message}`);
  });

/** Finds the chart or the role among `entries`, and of what its .helmignore hides reads only the values files. */
export async function chartFromFolder(entries: readonly FolderEntry[]): Promise<ChartSource> {
  const charts = chartRoots(entries);
  const root = charts.length > 0 ? onlyRoot(charts, "charts") : onlyRoot(roleRoots(entries), "roles");
  const inChart = new Map(
    entries.filter(({ path }) => path.startsWith(root)).map((entry) => [entry.path.slice(root.length), entry]),
  );
  // A playbook keeps the variables of its groups and hosts beside its roles.
  const playbook = charts.length > 0 ? undefined : /^(.*\/|)roles\/[^/]+\/$/.exec(root)?.[1];
  for (const entry of playbook === undefined ? [] : entries) {
    const path = entry.path.slice(playbook!.length);
    if (entry.path.startsWith(playbook!) && /^(?:group|host)_vars\//.test(path)) inChart.set(path, entry);
  }
  const rules = inChart.get(".helmignore");
  if (rules) new ChartQuota().admit(rules.path, rules.size);
  const isHidden = charts.length > 0 ? hiddenBy(ignoreRules(rules && (await contentOf(rules)))) : isOutsideRole;

  const wanted = metered(() => [...inChart].filter(([path]) => !isHidden(path)));
  const quota = new ChartQuota();
  for (const [path, { size }] of wanted) quota.admit(path, size);
  const files = await Promise.all(wanted.map(async ([path, entry]) => [path, await contentOf(entry)] as const));
  const offered = startingPointsAmong(Array.from(inChart, ([path, entry]) => ({ path, size: entry.size, entry })));
  const hidden = await Promise.allSettled(
    metered(() => offered.filter(({ path }) => isHidden(path))).map(
      async ({ path, entry }) => [path, await entry.read()] as const,
    ),
  );
  const readable = hidden.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  return { files: new Map([...files, ...readable]), packaged: false };
}
