import { withBudget } from "../../core/budget.ts";
import { type Diagnostic, failure, type ValuePath } from "../../core/diagnostic.ts";
import { lazy, withLazyModules } from "../../core/lazy.ts";
import { SEED_BYTES } from "../../core/random.ts";
import type { Destinations } from "../destinations.ts";
import type { ChartDescription, Dialect, FileMap, RenderOptions, RenderResult } from "../dialect.ts";
import type { Editing } from "../editing.ts";
import type { Explanation } from "../explanation.ts";
import { asFailure } from "../failure.ts";
import type { UnusedKey, ValueEffect } from "../usage.ts";
import { describeRole } from "./describe.ts";
import { holdsManifests } from "./documents.ts";
import type { Inputs } from "./host.ts";
import { NO_TARGET } from "./layout.ts";
import { Role, templateIn } from "./role.ts";
import { runTemplate, type TemplateRun } from "./run.ts";
import { isReadable, type Stack, stackOf } from "./variables.ts";

const explaining = lazy(() => import("./explanation.ts"));
const effects = lazy(() => import("./effect.ts"));
const editing = lazy(() => import("./editing.ts"));
const usage = lazy(() => import("./usage.ts"));

/** A variable that several templates lack is asked for once. */
function distinctFaults(runs: readonly TemplateRun[]): Diagnostic[] {
  const seen = new Set<string>();
  const idOf = ({ valuePath, location, message }: Diagnostic) => JSON.stringify(valuePath ?? [location, message]);
  return runs.flatMap(({ faults }) => faults).filter((fault) => seen.size < seen.add(idOf(fault)).size);
}

function resultOf(runs: readonly TemplateRun[], { warnings }: Stack, { showOnly }: RenderOptions): RenderResult {
  const documents = runs.flatMap(({ pieces }) => pieces.map(({ document }) => document));
  const texts = runs.filter(({ text, pieces }) => pieces.length === 0 && text?.trim() && !holdsManifests(text));
  const notes = texts.map(({ file, text }) => `# Source: ${file}\n${text!.trimEnd()}\n`).join("\n");
  const faults = distinctFaults(runs);
  const result = { documents, notes, clusterQueries: [] };
  // Ansible writes a file whether or not it is valid YAML.
  if (showOnly?.length && runs.length === 1 && runs[0]!.text !== undefined) {
    const diagnostics = [...warnings, ...faults.map((fault) => ({ ...fault, severity: "warning" as const }))];
    return { ...result, manifest: runs[0]!.text, diagnostics };
  }
  let manifest = "";
  for (const { source, text } of documents) manifest += `---\n# Source: ${source}\n${text}\n`;
  return { ...result, manifest: faults.length > 0 ? undefined : manifest, diagnostics: [...faults, ...warnings] };
}

/** An Ansible role, or a folder of Jinja templates. The user's layers are extra vars. */
export class AnsibleDialect implements Dialect {
  #role: Role;
  #stack: Stack | undefined;
  /** The latest of each template. */
  readonly #runs = new Map<string, TemplateRun>();

  constructor(files: FileMap) {
    this.#role = new Role(files);
  }

  load(files: FileMap): void {
    this.#role = new Role(files, this.#role);
    for (const file of this.#runs.keys()) if (!files.has(file)) this.#runs.delete(file);
  }

  describe(values: RenderOptions["values"] = []): ChartDescription {
    const role = this.#role;
    // Without values it must open even if a file is broken, so that the user can mend that.
    if (values.length === 0) return describeRole(role, role.variableFiles(NO_TARGET).filter(isReadable));
    try {
      return describeRole(role, withBudget(() => stackOf(role, { values }, this.#stack)).files);
    } catch (error) {
      throw asFailure(error);
    }
  }

  fileText(file: string): string | undefined {
    const found = this.#role.files.get(file);
    return found && templateIn(found).text;
  }

  render(options: RenderOptions): RenderResult {
    try {
      const { runs } = this.#run(options);
      return resultOf(runs, this.#stack!, options);
    } catch (error) {
      const { diagnostics } = asFailure(error);
      return { manifest: undefined, documents: [], notes: "", diagnostics, clusterQueries: [] };
    }
  }

  explain(options: RenderOptions, result: RenderResult, milliseconds: number): Explanation | undefined {
    const { explain } = explaining();
    const { runs, inputs } = this.#run(options);
    return explain(runs, inputs, result.documents, milliseconds);
  }

  unusedKeys(options: RenderOptions): UnusedKey[] {
    return usage().misspeltVariables(this.#role, options);
  }

  effect(options: RenderOptions, path: ValuePath, pause: () => Promise<void>): Promise<ValueEffect> {
    const [{ mayRead }, { effectOf }, { explain }] = [usage(), effects(), explaining()];
    const name = String(path[0]);
    if (!mayRead(this.#role, options, name)) return Promise.resolve({ type: "unread" });
    const { runs, inputs } = this.#run(options);
    // Trials would otherwise push out what the next edit can reuse.
    const trials = new Map(this.#runs);
    return effectOf(path, explain(runs, inputs, [], Infinity)!, async (layer) => {
      await pause();
      const trial = await withLazyModules(() =>
        this.#run({ ...options, values: [...(options.values ?? []), layer] }, trials),
      );
      return trial.runs.some(({ host }) => host.variablesRead.has(name));
    });
  }

  editing(): Editing {
    return editing().editingOf(this.#role, (options) => this.#inputsOf(options));
  }

  destinations(): Destinations | undefined {
    return usage().destinationsOf(this.#role);
  }

  #inputsOf(options: RenderOptions): Inputs {
    const { seed, now } = options;
    if (seed?.length !== SEED_BYTES) throw failure("option", `seed must be ${SEED_BYTES} bytes`);
    this.#stack = stackOf(this.#role, options, this.#stack);
    return { role: this.#role, variables: this.#stack.variables, seed, now: now! };
  }

  /** Throws a `Failure`. */
  #run(options: RenderOptions, latest = this.#runs): { runs: TemplateRun[]; inputs: Inputs } {
    try {
      return withBudget(() => {
        const inputs = this.#inputsOf(options);
        const runs: TemplateRun[] = [];
        for (const file of this.#role.rendered(options)) {
          const run = runTemplate(file, inputs, latest.get(file));
          latest.set(file, run);
          runs.push(run);
          if (run.faults[0]?.code === "limit") break;
        }
        return { runs, inputs };
      });
    } catch (error) {
      throw asFailure(error);
    }
  }
}
