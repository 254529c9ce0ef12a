import { counted } from "../core/wording.ts";
import { pathName } from "../fields/path.ts";
import type { Severity } from "../kubernetes/checks/finding.ts";
import { grouped, type ProblemGroup, type Report, type ReportedProblem, versionNote } from "../problems/report.ts";
import { place, printable } from "./report.ts";

interface Outcome {
  /** Undefined if the chart did not render. */
  report: Report | undefined;
  problems: readonly ReportedProblem[];
  listsAdvice: boolean;
}

const HEADINGS: Record<Severity, string> = {
  error: "Error",
  warning: "Warning",
  unchecked: "Not checked",
  advice: "Advice",
};

const listedIn = ({ problems, listsAdvice }: Outcome) =>
  problems.filter(({ severity }) => listsAdvice || severity !== "advice");

function countsIn({ problems }: Outcome): Record<Severity, number> {
  const counts = { error: 0, warning: 0, unchecked: 0, advice: 0 };
  for (const { severity } of problems) counts[severity]++;
  return counts;
}

function placeLines({ resource, location, values, fix }: ReportedProblem): string[] {
  const details = [
    ...(location ? [`at ${place({ ...location, column: undefined })}`] : []),
    ...values.map(
      ({ path, location: setAt }) =>
        `value: ${pathName(path)}${setAt ? ` (${place({ ...setAt, column: undefined })})` : ""}`,
    ),
    ...(fix ? [`fix: ${fix.label}`] : []),
  ];
  if (!resource) return details.map((line) => `  ${line}`);
  const { kind, name, field } = resource;
  return [`  ${kind} ${name}${field && `: ${field}`}`, ...details.map((line) => `    ${line}`)];
}

function groupLines(group: ProblemGroup): string[] {
  const { severity, message, rule, isFromEdits } = group[0];
  const heading = `${HEADINGS[severity]}: ${message} [${rule}${isFromEdits ? ", from your values" : ""}]`;
  return [heading, ...group.flatMap(placeLines), ""];
}

function summaryLines(outcome: Outcome): string[] {
  const { error, warning, advice } = countsIn(outcome);
  const unchecked = outcome.problems.filter(({ rule }) => rule === "no-schema").length;
  const { report, listsAdvice } = outcome;
  const checked = report ? ` in ${counted(report.resources, "resource")}, checked against ${versionNote(report)}` : "";
  return [
    `${counted(error, "error")} and ${counted(warning, "warning")}${checked}.`,
    ...(unchecked > 0 ? [`${counted(unchecked, "resource")} could not be checked; --crds FILE adds CRDs.`] : []),
    ...(advice > 0 && !listsAdvice ? [`--advice lists ${counted(advice, "piece")} of advice.`] : []),
  ];
}

export const asText = (outcome: Outcome): string =>
  [...grouped(listedIn(outcome)).flatMap(groupLines), ...summaryLines(outcome), ""].map(printable).join("\n");

/** Scripts read these names. A fix is given only in words, since its value may be a credential. */
export function asJson(outcome: Outcome): string {
  const { kubeVersion, checkedAgainst, resources } = outcome.report ?? {};
  const problems = listedIn(outcome).map(
    ({ severity, rule, message, isFromEdits, resource, location, values, fix }) => ({
      severity,
      rule,
      message,
      fromValues: isFromEdits,
      resource: resource && {
        apiVersion: resource.apiVersion,
        kind: resource.kind,
        name: resource.name,
        namespace: resource.namespace,
      },
      field: resource?.field,
      file: location?.file,
      line: location?.line,
      values: values.map(({ path, location: setAt }) => ({
        path: pathName(path),
        file: setAt?.file,
        line: setAt?.line,
      })),
      fix: fix?.label,
    }),
  );
  return `${JSON.stringify({ kubeVersion, checkedAgainst, resources, counts: countsIn(outcome), problems }, null, 2)}\n`;
}
