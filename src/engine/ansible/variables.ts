import { encodeUtf8 } from "../../core/bytes.ts";
import { type Diagnostic, failure, type Location, type ValuePath } from "../../core/diagnostic.ts";
import { memoized } from "../../core/memoized.ts";
import type { RenderOptions } from "../dialect.ts";
import type { Source as Text } from "../helm/chart/source.ts";
import type { Source } from "../jinja/host.ts";
import { str } from "../jinja/printing.ts";
import { NO_TARGET, type Target } from "./layout.ts";
import { childAt, childrenOf, nodeAt, type YamlNode } from "./pyyaml/node.ts";
import type { Role } from "./role.ts";
import { isEncrypted, readVariables } from "./variables-file.ts";

/** A variable as one file sets it. */
export class Definition {
  readonly node: YamlNode;
  readonly file: Text;
  readonly #line: number;
  readonly #sources = new Map<string, Source>();

  constructor(node: YamlNode, file: Text, line: number) {
    this.node = node;
    this.file = file;
    this.#line = line;
  }

  /** `path` starts with the variable's name. */
  locate(path: ValuePath): Location {
    const { file, layer } = this.file;
    const lines = path.map((key, at) =>
      at === 0 ? this.#line : childAt(nodeAt(this.node, path.slice(1, at)), key)?.line,
    );
    return { file, ...(layer !== undefined && { layer }), line: lines.findLast(Boolean) };
  }

  /** The leaf at `path` as a template, which is the same object each time. */
  sourceAt(path: ValuePath, text: string): Source {
    const id = JSON.stringify(path);
    let source = this.#sources.get(id);
    if (source?.text !== text) this.#sources.set(id, (source = { text, path, location: this.locate(path) }));
    return source;
  }
}

export type Variables = ReadonlyMap<string, Definition>;

export const definitionsIn = memoized(
  (file: Text): Variables =>
    new Map(readVariables(file).entries.map(({ key, node, line }) => [str(key), new Definition(node, file, line)])),
);

export const isReadable = ({ text }: Text): boolean => !isEncrypted(text);

const unreadable = ({ file }: Text): Diagnostic => ({
  severity: "warning",
  code: "values",
  message: "this file is encrypted with Ansible Vault, so its variables are left out: set those that you need",
  location: { file },
});

export interface Stack {
  variables: Variables;
  /** The role's files that apply and can be read, lowest first. */
  files: readonly Text[];
  /** The user's files, lowest first. */
  layers: readonly Text[];
  warnings: readonly Diagnostic[];
}

const namesIn = (node: YamlNode): string[] =>
  node.kind === "scalar"
    ? node.value === null
      ? []
      : [str(node.value)]
    : childrenOf(node).flatMap(([, item]) => namesIn(item));

/** There is no inventory, so the variables that one would set say whom the templates are for. */
function targetIn(files: readonly Text[]): Target {
  const valueOf = (name: string) => files.map((file) => definitionsIn(file).get(name)).findLast(Boolean)?.node;
  const [hostname, groupNames, groups] = ["inventory_hostname", "group_names", "groups"].map(valueOf);
  const host = hostname && namesIn(hostname)[0];
  if (groupNames) return { host, groups: namesIn(groupNames) };
  const joined = (groups ? childrenOf(groups) : []).filter(([, members]) =>
    namesIn(members).some((each) => each === host),
  );
  return { host, groups: joined.map(([group]) => String(group)).sort() };
}

/** The role's files, and above them the user's as extra vars. Throws a `Failure`. */
export function stackOf(role: Role, { values = [], assignments }: RenderOptions, previous?: Stack): Stack {
  if (assignments?.length) throw failure("option", "a role takes no --set: use -e NAME=VALUE or -e @FILE");
  const layers = values.map((each, layer): Text => {
    const { name, text } = typeof each === "string" ? { name: `values ${layer + 1}`, text: each } : each;
    const [known, bytes] = [previous?.layers[layer], encodeUtf8(text)];
    return known?.file === name && known.text === bytes ? known : { file: name, layer, text: bytes };
  });
  const common = role.variableFiles(NO_TARGET).filter(isReadable);
  const all = role.variableFiles(targetIn([...common, ...layers]));
  const files = all.filter(isReadable);
  const variables = new Map<string, Definition>();
  for (const file of [...files, ...layers])
    for (const [name, definition] of definitionsIn(file)) variables.set(name, definition);
  return { variables, files, layers, warnings: all.filter((file) => !isReadable(file)).map(unreadable) };
}
