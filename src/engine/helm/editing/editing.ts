import { withBudget } from "../../../core/budget.ts";
import { decodeUtf8, encodeUtf8 } from "../../../core/bytes.ts";
import type { RenderOptions } from "../../dialect.ts";
import type { Editing, Evaluation } from "../../editing.ts";
import { asFailure } from "../../failure.ts";
import type { Parameter, TemplateFunction } from "../../gotemplate/function.ts";
import { TemplateSyntaxError } from "../../gotemplate/syntax.ts";
import type { Chart } from "../chart/chart.ts";
import { sourcesOf } from "../chart/describe.ts";
import { templatesBelow } from "../explain/explanation.ts";
import { faultDiagnostic, syntaxDiagnostic } from "../faults.ts";
import { helmFunctions } from "../functions/index.ts";
import { inHelmsOrder } from "../order.ts";
import type { FinishedRender } from "../render.ts";
import { untakenIn } from "./branches.ts";
import { mentionsIn } from "./mentions.ts";
import { usesOfValue } from "./uses.ts";

const typeName = (parameter: Parameter): string => (typeof parameter === "string" ? parameter : parameter.typeName);

const parametersOf = ({ parameters, rest }: TemplateFunction): string =>
  [...parameters.map(typeName), ...(rest ? [`${typeName(rest)}…`] : [])].join(" ");

/** A subchart with two aliases has each of its files twice. */
const mentionsBelow = (chart: Chart) =>
  inHelmsOrder(new Map(templatesBelow(chart).map((each) => [each.file, each])).values(), ({ name }) => name).flatMap(
    mentionsIn,
  );

const asTemplate = (expression: string): string =>
  expression.includes("{{")
    ? expression
    : `{{ $result := ${expression} }}{{ if kindIs "string" $result }}{{ $result }}{{ else }}{{ toYaml $result }}{{ end }}`;

/** The folder of the chart that a file is in, or nothing for the top one. */
const chartFolderOf = (file: string): string => /^(?:charts\/(?:[^/]+\.tgz\/)?[^/]+\/)*/.exec(file)![0];

function evaluateIn({ runner, runs }: FinishedRender, file: string, expression: string): Evaluation {
  const jobs = runs.map(({ job }) => job);
  const job =
    jobs.find(({ template }) => template.file === file) ??
    jobs.find(({ template }) => chartFolderOf(template.file) === chartFolderOf(file));
  const source = { file: "console", text: encodeUtf8(asTemplate(expression)) };
  if (!job) {
    const message = "The chart that this file belongs to is switched off, or has no template that prints.";
    return { diagnostic: { severity: "error", code: "template", message } };
  }
  try {
    const { output = "", faults } = runner.evaluateBeside(job, source);
    return faults[0] ? { diagnostic: faultDiagnostic(faults[0]) } : { text: decodeUtf8(output) };
  } catch (error) {
    if (error instanceof TemplateSyntaxError) return { diagnostic: syntaxDiagnostic(error, source) };
    throw error;
  }
}

function budgeted<T>(job: () => T): T {
  try {
    return withBudget(job);
  } catch (error) {
    throw asFailure(error);
  }
}

export const helmEditing = (load: () => Chart, run: (options: RenderOptions) => FinishedRender): Editing => ({
  outline() {
    const chart = budgeted(load);
    return {
      files: sourcesOf(chart.contents).flatMap((source) => source?.file ?? []),
      functions: Array.from(helmFunctions(chart.behaviours), ([name, each]) => ({
        name,
        parameters: parametersOf(each),
      })),
      definitions: mentionsBelow(chart).filter(({ kind }) => kind === "definition"),
    };
  },
  uses({ kind, name, path = name.split(".") }) {
    const chart = budgeted(load);
    const spelt = mentionsBelow(chart).filter(
      (each) => each.kind === kind && (each.name === name || (kind === "value" && each.name.startsWith(`${name}.`))),
    );
    return (kind === "value" ? usesOfValue(chart, path, spelt) : spelt).sort(
      ({ location: a }, { location: b }) => a.file.localeCompare(b.file) || a.line! - b.line!,
    );
  },
  untaken: (options, file) => budgeted(() => untakenIn(run(options), file)),
  evaluate: (options, file, expression) => budgeted(() => evaluateIn(run(options), file, expression)),
});
