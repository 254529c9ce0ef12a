import { groupedBy } from "../../core/grouped.ts";
import type { Conventions } from "../conventions.ts";
import type { ChartDescription, DeclarationFile } from "../dialect.ts";
import { inventoryAmong, META_FILE, NO_TARGET, optionalVariablesAmong } from "./layout.ts";
import type { Role } from "./role.ts";
import { isEncrypted } from "./variables-file.ts";

const CONVENTIONS: Conventions = {
  merging: "top-level",
  reading: "ansible",
  offers: ["layers"],
  firstLayer: { name: "extra-vars.yml", text: "" },
  words: { subject: "role", tool: "Ansible", output: "Output of the templates", defaults: "Role defaults" },
};

/** By convention a role's variables start with its name. */
function commonPrefix(texts: readonly string[]): string | undefined {
  const prefixes = texts.flatMap((text) => text.match(/^[a-z][a-z\d]*(?=_\w+:)/gm) ?? []);
  return [...groupedBy(prefixes, (prefix) => prefix)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** Gives the form a field for each variable that chooses among the role's files. */
function targetFields(groups: readonly string[], hosts: readonly string[]): DeclarationFile {
  const properties = {
    ...(hosts.length > 0 && {
      inventory_hostname: { type: "string", examples: hosts, description: "The host whose host_vars apply." },
    }),
    ...(groups.length > 0 && {
      group_names: {
        type: "array",
        items: { type: "string", examples: groups },
        description: "The groups whose group_vars apply. A later one wins, so list a group before its children.",
      },
    }),
  };
  return { file: "inventory", format: "json-schema", prefix: [], text: JSON.stringify({ properties }) };
}

/** `stack` holds the variable files that apply, lowest first. */
export function describeRole(role: Role, stack: readonly { file: string }[]): ChartDescription {
  const textOf = (file: string) => ({ file, text: role.template(file).text });
  const paths = [...role.files.keys()];
  const meta = role.files.has(META_FILE) ? textOf(META_FILE).text : "";
  const field = (key: string) => new RegExp(`^ +${key}: +["']?([^"'\\s>|][^"\\r\\n]*?)["']?\\r?$`, "m").exec(meta)?.[1];
  const groups = [...inventoryAmong(paths, "group_vars").keys()].filter((group) => group !== "all");
  const hosts = [...inventoryAmong(paths, "host_vars").keys()];
  const followsValues = groups.length + hosts.length > 0;
  const ownTexts = role.variableFiles(NO_TARGET).map(({ text }) => text);
  return {
    conventions: CONVENTIONS,
    name: field("role_name") ?? commonPrefix(ownTexts) ?? "role",
    version: "",
    appVersion: "",
    description: field("description") ?? "",
    dependencies: [],
    defaults: stack.toReversed().map(({ file }) => ({ ...textOf(file), prefix: [] })),
    followsValues,
    declarations: followsValues ? [targetFields(groups, hosts)] : [],
    startingPoints: [
      ...groups.map((group) => ({ file: `group_vars/${group}`, text: `group_names:\n  - ${JSON.stringify(group)}\n` })),
      ...hosts.map((host) => ({ file: `host_vars/${host}`, text: `inventory_hostname: ${JSON.stringify(host)}\n` })),
      ...optionalVariablesAmong(paths)
        .map(textOf)
        .filter(({ text }) => !isEncrypted(text)),
    ],
    templates: role.templates,
  };
}
