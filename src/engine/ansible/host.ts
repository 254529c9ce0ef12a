import { spend, visit } from "../../core/budget.ts";
import { encodeUtf8 } from "../../core/bytes.ts";
import type { ValuePath } from "../../core/diagnostic.ts";
import { RandomStream } from "../../core/random.ts";
import type { SourceFile } from "../helm/chart/source.ts";
import { pathStep } from "../jinja/access.ts";
import { type Builtin, type Builtins, variadic } from "../jinja/builtin.ts";
import type { Place } from "../jinja/errors.ts";
import type { Context, Host, Source } from "../jinja/host.ts";
import { builtinNamed } from "../jinja/methods/index.ts";
import { OMIT } from "../jinja/objects.ts";
import { str } from "../jinja/printing.ts";
import { hasJinja } from "../jinja/syntax/settings.ts";
import { shortName } from "../jinja/templar.ts";
import { Dict, Lazy, lazyList, resolved, type Slot, type Value } from "../jinja/values.ts";
import { ANSIBLE_FILTERS } from "./filters/index.ts";
import { globalsOf } from "./globals.ts";
import type { World } from "./lookups.ts";
import { foldersFor, type Role, templateIn } from "./role.ts";
import type { YamlNode } from "./pyyaml/node.ts";
import { ANSIBLE_TESTS } from "./tests/index.ts";
import type { Definition, Variables } from "./variables.ts";
import { isEncrypted } from "./variables-file.ts";

/** The variable that holds what the user gives in place of a call that is refused. */
const ANSWERS = "chartroom_answers";

export const BUILT_IN_VARIABLES = new Map<string, Value>([
  ["omit", OMIT],
  ["ansible_managed", "Ansible managed"],
  // So that a lookup finds the role's files by way of it.
  ["role_path", "."],
]);

const NEEDS_HOST = {
  filter: /^(?:expanduser|expandvars|fileglob|realpath|vault|unvault)$/,
  test: /^(?:(?:is_)?(?:file|link|mount|same_file)|directory|is_dir|exists|link_exists|vaulted_file|vault_encrypted)$/,
};

/** All that a render can depend on. */
export interface Inputs {
  role: Role;
  variables: Variables;
  seed: Uint8Array;
  now: Date;
}

/** A value that the user has to give. */
export interface Demand {
  message: string;
  path: ValuePath | undefined;
  place: Place;
}

/** Serves the render of one template, and notes what it read. */
export class RoleHost implements Host, World {
  readonly variablesRead = new Map<string, Definition | undefined>();
  readonly filesRead = new Map<string, { name: string; folders: readonly string[]; found: SourceFile | undefined }>();
  readonly othersRead = new Set<"seed" | "now" | "variables">();
  readonly demands: Demand[] = [];
  readonly inputs: Inputs;
  readonly #file: string;
  #includeFolders: readonly string[];
  #globals: Builtins | undefined;
  #random: RandomStream | undefined;

  constructor(inputs: Inputs, file: string) {
    this.inputs = inputs;
    this.#file = file;
    this.#includeFolders = foldersFor("templates", file);
  }

  variable(name: string, context: Context): Value | undefined {
    const definition = this.inputs.variables.get(name);
    this.variablesRead.set(name, definition);
    if (definition) return resolved(this.#slotOf(definition.node, [name], definition, context));
    if (name !== "vars") return BUILT_IN_VARIABLES.get(name);
    return new Dict(this.variableNames().map((each) => [each, new Lazy(() => context.variable(each))]));
  }

  template(name: string): Source | undefined {
    const found = name.split("/").includes("..") ? undefined : this.#find(name, this.#includeFolders);
    return found && templateIn(found);
  }

  file(name: string, folder: "templates" | "files"): SourceFile | undefined {
    return name.startsWith("/") ? undefined : this.#find(name, foldersFor(folder, this.#file));
  }

  includingFrom(folders: (usual: readonly string[]) => string[], job: () => Value): Value {
    const outer = this.#includeFolders;
    this.#includeFolders = folders(foldersFor("templates", this.#file));
    try {
      return job();
    } finally {
      this.#includeFolders = outer;
    }
  }

  variableNames(): string[] {
    this.othersRead.add("variables");
    return [...this.inputs.variables.keys()];
  }

  filter(name: string): Builtin | undefined {
    return this.#plugin("filter", name, ANSIBLE_FILTERS);
  }

  test(name: string): Builtin | undefined {
    return this.#plugin("test", name, ANSIBLE_TESTS);
  }

  global(name: string): Builtin | undefined {
    return builtinNamed((this.#globals ??= globalsOf(this)), name);
  }

  random(): RandomStream {
    this.othersRead.add("seed");
    return (this.#random ??= new RandomStream(this.inputs.seed, encodeUtf8(this.#file)));
  }

  now(): Date {
    this.othersRead.add("now");
    return this.inputs.now;
  }

  /** Without an answer the render has failed, and goes on only to find what else it lacks. */
  answerFor(reason: string, call: readonly Value[], context: Context): Value {
    const key = call.map((each) => str(each)).join(" ");
    const answers = context.variable(ANSWERS);
    const answer = answers instanceof Dict ? answers.get(key) : undefined;
    if (answer !== undefined) return answer;
    const { path } = context.source;
    const message = `${reason}, so give ${path ? `${path.join(".")} a value of your own` : "its result"}`;
    this.demands.push({ message, path: path ?? [ANSWERS, key], place: context.place });
    return "";
  }

  #find(name: string, folders: readonly string[]): SourceFile | undefined {
    const key = [name, ...folders].join("\n");
    spend(key.length);
    if (!this.filesRead.has(key))
      this.filesRead.set(key, { name, folders, found: this.inputs.role.find(name, folders) });
    return this.filesRead.get(key)!.found;
  }

  #plugin(kind: "filter" | "test", name: string, table: Builtins): Builtin | undefined {
    const short = shortName(name);
    const lack = short.includes(".") ? "is from another collection" : NEEDS_HOST[kind].test(short) && "needs a host";
    if (!lack) return builtinNamed(table, short);
    return variadic("*, **", ({ rest, keywords, context }) =>
      this.answerFor(`the ${kind} '${name}' ${lack}`, [short, ...rest, ...keywords.values()], context),
    );
  }

  #slotOf(node: YamlNode, path: ValuePath, definition: Definition, context: Context): Slot {
    visit(path.length);
    const below = (child: YamlNode, key: string | number) => this.#slotOf(child, [...path, key], definition, context);
    if (node.kind === "list") return lazyList(node.items.map(below));
    if (node.kind === "map")
      return new Dict(node.entries.map((each) => [each.key, below(each.node, pathStep(each.key))]));
    const { value, isUnsafe, isVault } = node;
    if (typeof value !== "string") return value;
    // The form's copy of a variable has the cipher text without its tag.
    if (isVault || isEncrypted(value)) return new Lazy(() => this.#askForVaulted(path, definition));
    return !isUnsafe && hasJinja(value) ? context.lazy(definition.sourceAt(path, value)) : value;
  }

  #askForVaulted(path: ValuePath, definition: Definition): Value {
    const message = `${path.join(".")} is encrypted with Ansible Vault, so give it a value of your own`;
    this.demands.push({ message, path, place: { location: definition.locate(path), callChain: [] } });
    return "";
  }
}
