import { groupedBy } from "../../core/grouped.ts";

// What each path in a role, or in a folder of templates, is for.

const MAIN = String.raw`main(?:\.ya?ml|\.json|/.+\.(?:ya?ml|json))?`;
const ROLE_MARK = new RegExp(`^(?:defaults|vars|tasks)/${MAIN}$`);

const INVENTORY_FILE =
  /^((?:group|host)_vars)\/(?:([^/]+?)(?:\.ya?ml|\.json)?|([^/]+)\/(?:[^.]+|.+\.(?:ya?ml|json)))(?<!~)$/;

/** In Ansible's order, lowest first. A folder without a role's layout keeps its own in `vars.yml`. */
const BELOW_INVENTORY = [new RegExp(`^defaults/${MAIN}$`)];
const ABOVE_INVENTORY = [/^vars\.ya?ml$/, new RegExp(`^vars/${MAIN}$`)];

const OTHER_VARIABLES = /^(?:(?:defaults|vars)\/.+|[^/]+)\.ya?ml$/;
const NO_VARIABLES = /^(?:site|playbook|requirements|galaxy|inventory|hosts)\.ya?ml$/;

export const META_FILE = "meta/main.yml";

/** Of paths without a Chart.yaml among them. */
export function isRole(paths: readonly string[]): boolean {
  if (paths.some((path) => /^(?:templates\/.+|[^/]+)\.j2$/.test(path))) return true;
  return paths.some((path) => ROLE_MARK.test(path)) && paths.some((path) => path.startsWith("templates/"));
}

/** Whether a file or folder in a role is of no use to its templates, as `.git` and `.vault_pass` are. */
export const isOutsideRole = (path: string): boolean =>
  /(?:^|\/)\./.test(path) ||
  !/^(?:(?:templates|files|defaults|vars|group_vars|host_vars|tasks|meta)(?:\/|$)|[^/]+\.(?:j2|ya?ml)$)/.test(path);

/** Those that render by themselves: one whose name starts with an underscore is a part of others. */
export const templatesAmong = (paths: readonly string[]): string[] =>
  paths.filter((path) => /^(?:templates\/.+|[^/]+\.j2)$/.test(path) && !/(?:^|\/)[_.][^/]*$/.test(path)).sort();

/** Whom a play would render the templates for. */
export interface Target {
  /** Lowest first. */
  groups: readonly string[];
  host: string | undefined;
}

export const NO_TARGET: Target = { groups: [], host: undefined };

/** The files of each group, or of each host. */
export function inventoryAmong(paths: readonly string[], folder: "group_vars" | "host_vars"): Map<string, string[]> {
  const ownerOf = (path: string) => {
    const [, top, file, directory] = INVENTORY_FILE.exec(path) ?? [];
    return top === folder ? (file ?? directory) : undefined;
  };
  return groupedBy(paths.filter(ownerOf).sort(), (path) => ownerOf(path)!);
}

const matching = (paths: readonly string[], patterns: readonly RegExp[]): string[] =>
  patterns.flatMap((pattern) => paths.filter((path) => pattern.test(path)).sort());

/** Gives the variable files that apply to a target, lowest first. */
export function stackerOf(paths: readonly string[]): (target: Target) => string[] {
  const [below, above] = [matching(paths, BELOW_INVENTORY), matching(paths, ABOVE_INVENTORY)];
  const [ofGroup, ofHost] = [inventoryAmong(paths, "group_vars"), inventoryAmong(paths, "host_vars")];
  return ({ groups, host = "" }) => [
    ...below,
    ...[...new Set(["all", ...groups])].flatMap((group) => ofGroup.get(group) ?? []),
    ...(ofHost.get(host) ?? []),
    ...above,
  ];
}

/** Those that apply only once a task or a flag includes them. */
export function optionalVariablesAmong(paths: readonly string[]): string[] {
  const stacked = new Set(matching(paths, [...BELOW_INVENTORY, ...ABOVE_INVENTORY]));
  return paths.filter((path) => OTHER_VARIABLES.test(path) && !NO_VARIABLES.test(path) && !stacked.has(path)).sort();
}
