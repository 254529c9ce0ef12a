import { LimitError, withBudget } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import type { DataMap } from "../../../core/data.ts";
import { memoized } from "../../../core/memoized.ts";
import {
  Analysis,
  parseOrSkip,
  type Program,
  type TemplatedString,
  templatedStrings,
} from "../../gotemplate/analysis/analysis.ts";
import { WHOLE } from "../../gotemplate/analysis/reads.ts";
import { application, constant, nextId, Place, table, type Term } from "../../gotemplate/analysis/terms.ts";
import type { FunctionNames } from "../../gotemplate/parser.ts";
import type { ParsedSource, Template } from "../../gotemplate/syntax.ts";
import { toData } from "../../gotemplate/values.ts";
import type { Chart } from "../chart/chart.ts";
import { type SubchartSwitch, switchesAlong } from "../explain/switches.ts";
import { helmFunctions } from "../functions/index.ts";
import { inHelmsOrder, isPartial } from "../order.ts";
import type { TemplateFile } from "../scope.ts";
import { coalesce, type DefaultsTree } from "../values/coalesce.ts";
import { withImports } from "../values/imports.ts";
import { NO_VALUES } from "../values/tables.ts";

export const GLOBAL = "global";

/** A chart of the tree, whether it is on or off. */
export interface Member {
  chart: Chart;
  prefix: readonly ByteString[];
  /** The top of its values. */
  place: Place;
  switches: readonly SubchartSwitch[];
  context: Term;
}

export interface FileOutput {
  name: ByteString;
  member: Member;
  output: Term;
}

/** All that a chart's templates could read, with every subchart on. */
export interface ChartAnalysis {
  analysis: Analysis;
  /** Parents first. */
  members: readonly Member[];
  /** The top of each chart's values, with those of its subcharts. */
  tops: ReadonlyMap<Place, readonly Place[]>;
  outputs: readonly FileOutput[];
  tree: DefaultsTree;
  /** The defaults of all the charts, as the user's files address them. */
  defaults: DataMap;
}

const parsedFiles = new WeakMap<TemplateFile, ParsedSource | undefined>();

function parsed(template: TemplateFile, functions: FunctionNames): ParsedSource | undefined {
  if (!parsedFiles.has(template)) parsedFiles.set(template, parseOrSkip(template.name, template, functions));
  return parsedFiles.get(template);
}

function defaultsTree({ name, contents, subcharts, dependencies, behaviours }: Chart): DefaultsTree {
  const own = { name, defaults: contents.values, subcharts: subcharts.map(defaultsTree) };
  const importsAny = dependencies.some(({ imports }) => imports.length > 0);
  return importsAny ? { ...own, defaults: withImports(own, dependencies, behaviours) } : own;
}

function membersOf(root: Chart, top: Place): Member[] {
  const members: Member[] = [];
  const add = (chart: Chart, prefix: readonly ByteString[], place: Place): Term => {
    const entries = new Map<ByteString, Term>(
      ["Release", "Chart", "Capabilities"].map((name) => [name, application(name, [])]),
    );
    const context = table(entries, [], true);
    members.push({ chart, prefix, place, switches: switchesAlong(root, prefix), context });
    const subcharts = chart.subcharts.map(
      (each) => [each.name, add(each, [...prefix, each.name], place.child(each.name))] as const,
    );
    const template = new Map<ByteString, Term>([
      ["BasePath", constant(`${chart.path}/templates`)],
      ["Name", application("Name", [])],
    ]);
    entries
      .set("Values", place)
      .set("Files", { type: "files", id: nextId(), files: chart.contents.files })
      .set("Template", table(template, [], true))
      .set("Subcharts", table(new Map(subcharts), [], true));
    return context;
  };
  add(root, [], top);
  return members;
}

const isSameText = (a: Template, b: Template): boolean => a.source.text === b.source.text;

/** The last definition of a name wins, so earlier ones count only while all later ones can be switched off. */
function definitionsIn(files: readonly { member: Member; source: ParsedSource }[]): Map<ByteString, Template[]> {
  const definitions = new Map<ByteString, Template[]>();
  for (const { member, source } of files) {
    for (const template of [source.top, ...source.definitions]) {
      if (template.isBlank) continue;
      const rivals = member.switches.length > 0 ? (definitions.get(template.name) ?? []) : [];
      definitions.set(template.name, [...rivals.filter((rival) => !isSameText(rival, template)), template]);
    }
  }
  return definitions;
}

/** A string under `global` is also one of each subchart's. */
function stringsIn(values: DataMap, members: readonly Member[]): TemplatedString[] {
  return templatedStrings(values).flatMap((each) => {
    const depth = each.keys.indexOf(GLOBAL);
    if (depth === -1) return each;
    return [each, ...members.map(({ prefix }) => ({ ...each, keys: [...prefix, ...each.keys.slice(depth)] }))];
  });
}

export function analyse(root: Chart, options: Pick<Program, "keepsSpace" | "onRead">): ChartAnalysis | undefined {
  const functions = helmFunctions(root.behaviours);
  const values = new Place();
  const tree = defaultsTree(root);
  const members = membersOf(root, values);
  const templates = members.flatMap((member) => member.chart.templates.map((template) => ({ member, template })));
  const files = [];
  for (const { member, template } of inHelmsOrder(templates, ({ template }) => template.name)) {
    const source = parsed(template, functions);
    if (source) files.push({ member, source });
    else if (member.switches.length === 0) return undefined;
  }
  const analysis = new Analysis({ values, definitions: definitionsIn(files), functions, ...options });
  const { reads } = analysis;
  const name = (keys: readonly (ByteString | number)[]) =>
    keys.reduce((place, key) => reads.name(place.child(String(key))), values);
  for (const { chart, prefix, place, switches } of members) {
    reads.name(place);
    for (const keys of switches[0]?.values ?? []) name(keys);
    // Nothing is known of a subchart that is missing or does not parse.
    if (chart.templates.some((template) => !parsed(template, functions))) reads.use(place, WHOLE);
    for (const dependency of chart.dependencies) name([...prefix, dependency.name]);
  }
  const outputs = files
    .filter(({ source }) => !isPartial(source.top.name))
    .map(({ member, source }) => ({ name: source.top.name, member, output: analysis.run(source.top, member.context) }));
  const defaults = toData(coalesce(tree, NO_VALUES, "keep")) as DataMap;
  analysis.finish(stringsIn(defaults, members));
  const tops = new Map(
    members.map(({ chart, place }) => [place, chart.subcharts.map((each) => place.child(each.name))]),
  );
  return { analysis, members, tops, outputs, tree, defaults };
}

export function withinLimits<T>(job: () => T): T | undefined {
  try {
    return withBudget(job);
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

/** Keeps the analysis of a chart, and its extension by the templates in the user's latest values. */
class Analyst {
  readonly #ofChart: ChartAnalysis | undefined;
  #latest: { key: string; result: ChartAnalysis | undefined } | undefined;

  constructor(chart: Chart) {
    this.#ofChart = withinLimits(() => analyse(chart, { keepsSpace: false }));
  }

  with(layers: readonly DataMap[]): ChartAnalysis | undefined {
    const base = this.#ofChart;
    if (!base) return undefined;
    const strings = layers.flatMap((values) => stringsIn(values, base.members));
    if (strings.length === 0) return base;
    const key = JSON.stringify(strings);
    if (this.#latest?.key !== key) {
      const result = withinLimits(() => {
        const analysis = new Analysis(base.analysis.program, base.analysis);
        analysis.finish([...strings, ...stringsIn(base.defaults, base.members)]);
        return { ...base, analysis };
      });
      this.#latest = { key, result };
    }
    return this.#latest.result;
  }
}

const analystOf = memoized((chart: Chart) => new Analyst(chart));

/** Undefined where a template does not parse, or the chart is too much work to follow. */
export const analysisOf = (chart: Chart, layers: readonly DataMap[]): ChartAnalysis | undefined =>
  analystOf(chart).with(layers);
