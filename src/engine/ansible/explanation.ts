import { withBudget } from "../../core/budget.ts";
import type { ValuePath } from "../../core/diagnostic.ts";
import { memoized } from "../../core/memoized.ts";
import type { RenderedDocument } from "../dialect.ts";
import type {
  ConditionTrace,
  Explanation,
  FileReads,
  LineExplanation,
  Reach,
  SilentTemplate,
  ValueSource,
} from "../explanation.ts";
import { asFailure } from "../failure.ts";
import { rangesOf } from "../ranges.ts";
import { TemplateFault } from "../jinja/errors.ts";
import { str } from "../jinja/printing.ts";
import { type FileTrace, type LineTrace, type TracedCondition, traceFile } from "../jinja/trace.ts";
import { BUILT_IN_VARIABLES, type Inputs, RoleHost } from "./host.ts";
import { childrenOf, nodeAt, type YamlNode } from "./pyyaml/node.ts";
import type { TemplateRun } from "./run.ts";

const LONGEST_PREVIEW = 80;

function preview(node: YamlNode, room: number): string {
  if (node.kind === "scalar") {
    const { value } = node;
    if (typeof value === "string") return JSON.stringify(value.slice(0, room + 4));
    return typeof value === "boolean" || value === null ? String(value) : str(value);
  }
  let text = "";
  for (const [key, child] of childrenOf(node)) {
    if (text.length > room) break;
    text += `${text && ", "}${node.kind === "map" ? `${key}: ` : ""}${preview(child, room - text.length - 1)}`;
  }
  return node.kind === "list" ? `[${text}]` : `{${text}}`;
}

export const overlap = (a: ValuePath, b: ValuePath): boolean => a.every((key, at) => at >= b.length || key === b[at]);

const pathsIn = memoized(({ lines, conditions }: FileTrace): ValuePath[] => {
  const paths = [...conditions, ...lines.flatMap((line) => (line ? [line, ...line.choices] : []))].flatMap(
    (each) => each.paths,
  );
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
});

export class RoleExplanation implements Explanation {
  readonly #inputs: Inputs;
  readonly #traces: ReadonlyMap<TemplateRun, FileTrace | undefined>;
  readonly #places = new Map<RenderedDocument, { trace: FileTrace | undefined; linesAbove: number }>();

  /** `documents` are equal to those of the runs, in their order. */
  constructor(
    inputs: Inputs,
    traces: ReadonlyMap<TemplateRun, FileTrace | undefined>,
    documents: readonly RenderedDocument[],
  ) {
    this.#inputs = inputs;
    this.#traces = traces;
    for (const [{ pieces }, trace] of traces)
      for (const { document, linesAbove } of pieces)
        this.#places.set(documents[this.#places.size] ?? document, { trace, linesAbove });
  }

  line(document: RenderedDocument, line: number): LineExplanation | undefined {
    const trace = this.#lineOf(document, line - 1);
    if (!trace) return undefined;
    const { paths, conditions, choices, ...rest } = trace;
    const explained = (all: TracedCondition[]) => all.map((each) => this.#condition(each));
    return { ...rest, values: this.#sources(paths), conditions: explained(conditions), choices: explained(choices) };
  }

  reach(path: ValuePath): Reach[] {
    const hasIt = ({ paths }: { paths: ValuePath[] }) => paths.some((each) => overlap(each, path));
    return [...this.#places].flatMap(([document, { trace }]) => {
      if (!trace || !hasIt({ paths: pathsIn(trace) })) return [];
      const ranges = rangesOf(document.text.split("\n"), (at) => {
        const line = this.#lineOf(document, at);
        if (!line) return undefined;
        return hasIt(line)
          ? "value"
          : line.conditions.some(hasIt) || line.choices.some(hasIt)
            ? "condition"
            : undefined;
      });
      return ranges.length > 0 ? { document, ranges } : [];
    });
  }

  source(path: ValuePath): ValueSource {
    const definition = this.#inputs.variables.get(String(path[0]));
    const node = definition && nodeAt(definition.node, path.slice(1));
    if (!definition || !node) return { path, layer: "unset", location: undefined, preview: "" };
    const text = preview(node, LONGEST_PREVIEW);
    return {
      path,
      layer: definition.file.layer === undefined ? "chart" : "user",
      location: definition.locate(path),
      preview: text.length > LONGEST_PREVIEW ? `${text.slice(0, LONGEST_PREVIEW - 1)}…` : text,
    };
  }

  silentTemplates(): SilentTemplate[] {
    return [...this.#traces].flatMap(([{ file, text }, trace]) => {
      if (!trace || /^[ \t]*(?!---)[^#\s]/m.test(text!)) return [];
      const stoppedBy = trace.conditions.filter(({ holds }) => !holds).map((each) => this.#condition(each));
      return { file, source: file, stoppedBy };
    });
  }

  reads(): FileReads[] {
    return Array.from(this.#traces, ([{ file, host }, trace]) => ({
      file,
      source: file,
      values: trace ? pathsIn(trace) : Array.from(host.variablesRead.keys(), (name) => [name]),
    }));
  }

  /** All that the render decided. */
  conditions(): ConditionTrace[] {
    return [...this.#traces.values()].flatMap((trace) => trace?.conditions ?? []).map((each) => this.#condition(each));
  }

  #lineOf(document: RenderedDocument, index: number): LineTrace | undefined {
    const place = this.#places.get(document);
    return place?.trace?.lines[place.linesAbove + index];
  }

  #condition({ paths, text, holds, location }: TracedCondition): ConditionTrace {
    return { text, holds, location, values: this.#sources(paths) };
  }

  /** A path that goes on into what a variable's template gave ends at that variable. */
  #sources(paths: readonly ValuePath[]): ValueSource[] {
    const { variables } = this.#inputs;
    const written = paths.flatMap((path) => {
      const root = variables.get(String(path[0]))?.node;
      if (!root) return BUILT_IN_VARIABLES.has(String(path[0])) ? [] : [path];
      const leaf = path.findIndex((_, at) => nodeAt(root, path.slice(1, at + 1))?.kind === "scalar");
      return [leaf < 0 ? path : path.slice(0, leaf + 1)];
    });
    return Array.from(new Map(written.map((path) => [JSON.stringify(path), path])).values(), (path) =>
      this.source(path),
    );
  }
}

const traced = new WeakMap<TemplateRun, { host: RoleHost; trace: FileTrace | undefined }>();

/** A trace names the lines of variables, so it does not outlast a change to their file. */
function isTraced(run: TemplateRun, { variables }: Inputs): boolean {
  const read = traced.get(run)?.host.variablesRead;
  return read !== undefined && [...read].every(([name, definition]) => variables.get(name) === definition);
}

function trace(run: TemplateRun, inputs: Inputs): void {
  const host = new RoleHost(inputs, run.file);
  try {
    traced.set(run, {
      host,
      trace: run.text === undefined ? undefined : withBudget(() => traceFile(host, run.source)),
    });
  } catch (error) {
    // Tracing costs more than rendering, and so may reach a limit that the render did not.
    if (!(error instanceof TemplateFault)) asFailure(error);
    traced.set(run, { host, trace: undefined });
  }
}

/** Undefined if `milliseconds` were too few. The next call goes on from there. */
export function explain(
  runs: readonly TemplateRun[],
  inputs: Inputs,
  documents: readonly RenderedDocument[],
  milliseconds: number,
): RoleExplanation | undefined {
  const deadline = performance.now() + milliseconds;
  for (const run of runs.filter((each) => each.text !== undefined && !isTraced(each, inputs))) {
    trace(run, inputs);
    if (performance.now() > deadline && !run.host.othersRead.has("variables")) return undefined;
  }
  return new RoleExplanation(inputs, new Map(runs.map((run) => [run, traced.get(run)?.trace])), documents);
}
