import type { ByteString } from "../../../core/bytes.ts";
import type { Fault } from "../../gotemplate/fault.ts";
import { ValueNode } from "../../gotemplate/trace/cause.ts";
import { Origins } from "../../gotemplate/trace/origin.ts";
import type { TextTrace } from "../../gotemplate/trace/text.ts";
import { Tracer } from "../../gotemplate/trace/tracer.ts";
import type { Dict } from "../../gotemplate/values.ts";
import type { Write } from "../../incremental/ledger.ts";
import type { FileRun, TemplateRunner } from "../templates.ts";
import type { EnabledChart } from "../values/resolve.ts";

export interface FileTrace {
  /** Undefined where the file failed, or was too much work to trace. */
  readonly output: TextTrace | undefined;
  /** With the values to blame. */
  readonly faults: readonly Fault[];
  /** The latest file before it that wrote to shared dicts, whose origins it may have read. */
  readonly follows: FileTrace | undefined;
}

/** The keys under which the user's files address each enabled chart, by the chart's path. */
export function prefixesOf(
  enabled: EnabledChart,
  prefix: readonly ByteString[] = [],
): [ByteString, readonly ByteString[]][] {
  return [
    [enabled.chart.path, prefix],
    ...enabled.subcharts.flatMap((each) => prefixesOf(each, [...prefix, each.name])),
  ];
}

/** Traces template files on demand, and keeps each trace for as long as the file's run is kept. */
export class Traces {
  readonly #runner: TemplateRunner;
  readonly #values = new ValueNode();
  readonly #traces = new WeakMap<FileRun, FileTrace>();
  /** The files whose writes `#origins` knows of, in order, with the writes of their traced runs. */
  readonly #writers = new Map<FileRun, { trace: FileTrace; writes: readonly Write[] }>();
  #origins = new Origins();

  constructor(runner: TemplateRunner) {
    this.#runner = runner;
  }

  /** The traces of `runs` that are at hand. */
  known(runs: readonly FileRun[]): Map<FileRun, FileTrace> {
    const traces = new Map<FileRun, FileTrace>();
    let writer: FileTrace | undefined;
    for (const run of runs) {
      const trace = this.#traces.get(run);
      const isCurrent = trace !== undefined && trace.follows === writer;
      if (isCurrent) traces.set(run, trace);
      if (run.writes.length === 0) continue;
      if (!isCurrent) break;
      writer = trace;
    }
    return traces;
  }

  /** Traces the `wanted` among the latest render's `runs`, or as many as `milliseconds` allow, and at least one. */
  extend(root: EnabledChart, runs: readonly FileRun[], wanted: readonly FileRun[], milliseconds = Infinity): void {
    const known = this.known(runs);
    const missing = new Set(wanted.filter((run) => !known.has(run)));
    if (missing.size === 0) return;
    const origins = this.#originsFor(
      runs,
      runs.find((run) => missing.has(run))!,
    );
    origins.homes = this.#homes(root);
    let writer: FileTrace | undefined;
    let deadline = Infinity;
    this.#runner.revisit(runs, (run, observe) => {
      const traced = this.#writers.get(run);
      if (traced) writer = traced.trace;
      const isWriter = run.writes.length > 0;
      if (traced || missing.size === 0 || !(isWriter || missing.has(run))) return traced?.writes ?? run.writes;
      const tracer = new Tracer(origins);
      const { output, faults, writes } = observe(tracer);
      const trace = known.get(run) ?? {
        output: output === undefined ? undefined : tracer.output,
        faults,
        follows: writer,
      };
      this.#traces.set(run, trace);
      if (isWriter) this.#writers.set(run, { trace: (writer = trace), writes });
      if (missing.delete(run)) deadline = Math.min(deadline, performance.now() + milliseconds);
      if (performance.now() > deadline) missing.clear();
      return [];
    });
  }

  /** Goes on from the last turn if the writers that it traced are still the ones that come first. */
  #originsFor(runs: readonly FileRun[], first: FileRun): Origins {
    const earlier = runs.slice(0, runs.indexOf(first)).filter(({ writes }) => writes.length > 0);
    if ([...this.#writers.keys()].some((run, i) => run !== earlier[i])) {
      this.#writers.clear();
      this.#origins = new Origins();
    }
    return this.#origins;
  }

  #homes(root: EnabledChart): Map<Dict, ValueNode> {
    const values = this.#runner.values();
    return new Map(
      prefixesOf(root).map(([path, prefix]) => [
        values.get(path)!,
        prefix.reduce((node, key) => node.child(key), this.#values),
      ]),
    );
  }
}
