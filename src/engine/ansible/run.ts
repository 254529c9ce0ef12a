import { spend, stepsLeft, stepsSince } from "../../core/budget.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { excerptAround } from "../../core/excerpt.ts";
import { TemplateFault } from "../jinja/errors.ts";
import type { Source } from "../jinja/host.ts";
import { Templar } from "../jinja/templar.ts";
import type { Undefined } from "../jinja/values.ts";
import { type Piece, piecesOf } from "./documents.ts";
import { foreignLineIn, NOT_UTF8 } from "./encoding.ts";
import { type Demand, type Inputs, RoleHost } from "./host.ts";
import { isSameNode } from "./pyyaml/node.ts";

const MOST_DEMANDS = 200;

/** One render of one template. */
export interface TemplateRun {
  file: string;
  source: Source;
  host: RoleHost;
  /** Undefined where it failed. */
  text: string | undefined;
  pieces: readonly Piece[];
  faults: readonly Diagnostic[];
  steps: number;
}

function diagnosticOf(code: Diagnostic["code"], { message, path, place }: Demand, { role }: Inputs): Diagnostic {
  const { location, callChain } = place;
  const text = location.layer === undefined ? role.files.get(location.file)?.text : undefined;
  return {
    severity: "error",
    code,
    message,
    location,
    ...(text && location.line && { excerpt: excerptAround(text, location.line, location.column) }),
    ...(callChain.length > 0 && { callChain }),
    ...(path && { valuePath: path }),
  };
}

function isCurrent({ host, source, file, text }: TemplateRun, inputs: Inputs): boolean {
  const { role, variables, seed, now } = host.inputs;
  // A fault names lines, which any edit may move.
  if (text === undefined || source !== inputs.role.template(file) || host.othersRead.has("variables")) return false;
  if (host.othersRead.has("seed") && seed.some((byte, at) => byte !== inputs.seed[at])) return false;
  if (host.othersRead.has("now") && now.getTime() !== inputs.now.getTime()) return false;
  if (
    role !== inputs.role &&
    [...host.filesRead.values()].some(({ name, folders, found }) => inputs.role.find(name, folders) !== found)
  )
    return false;
  for (const name of host.variablesRead.keys())
    if (!isSameNode(variables.get(name)?.node, inputs.variables.get(name)?.node)) return false;
  return true;
}

function attempt(source: Source, host: RoleHost, onUndefined?: (value: Undefined) => void): string | TemplateFault {
  try {
    return new Templar(host, { onUndefined }).renderFile(source);
  } catch (error) {
    if (error instanceof TemplateFault) return error;
    throw error;
  }
}

/** Renders again, past each undefined variable, to name them all at once. */
function faultsOf(source: Source, inputs: Inputs, fault: TemplateFault | undefined): Diagnostic[] {
  const own = fault && { message: fault.message, path: fault.valuePath, place: fault.place };
  const host = new RoleHost(inputs, source.location.file);
  const { demands } = host;
  if (fault?.code !== "limit")
    attempt(source, host, ({ message, path, place }) => path && demands.push({ message, path, place: place! }));
  if (demands.length === 0) return [diagnosticOf(own!.path ? "demand" : fault!.code, own!, inputs)];
  const distinct = new Map(demands.toReversed().map((demand) => [JSON.stringify(demand.path), demand]));
  const earliest = demands.filter((demand) => distinct.get(JSON.stringify(demand.path)) === demand);
  return earliest.slice(0, MOST_DEMANDS).map((demand) => diagnosticOf("demand", demand, inputs));
}

/** The output is not yet cut into pieces. */
export function renderSource(source: Source, inputs: Inputs): TemplateRun {
  const { file } = source.location;
  const [host, left] = [new RoleHost(inputs, file), stepsLeft()];
  const text = attempt(source, host);
  const run = { file, source, host, pieces: [], steps: stepsSince(left) };
  if (typeof text === "string" && host.demands.length === 0) return { ...run, text, faults: [] };
  return { ...run, text: undefined, faults: faultsOf(source, inputs, typeof text === "string" ? undefined : text) };
}

/** Another encoding does no harm in a comment, so it is looked for only where the output shows its marks. */
function encodingFaults({ file, host }: TemplateRun): Diagnostic[] {
  const files = [host.inputs.role.files.get(file), ...Array.from(host.filesRead.values(), ({ found }) => found)];
  return [...new Set(files)].flatMap((each) => {
    const line = each && foreignLineIn(each.text);
    return line ? { severity: "error", code: "template", message: NOT_UTF8, location: { file: each.file, line } } : [];
  });
}

/** `previous` itself, if all that it read is unchanged. */
export function runTemplate(file: string, inputs: Inputs, previous: TemplateRun | undefined): TemplateRun {
  if (previous && isCurrent(previous, inputs)) {
    // So that the limit does not depend on what was rendered before.
    spend(previous.steps);
    return previous;
  }
  const run = renderSource(inputs.role.template(file), inputs);
  if (run.text === undefined) return run;
  const faults = run.text.includes("\ufffd") ? encodingFaults(run) : [];
  return faults.length > 0
    ? { ...run, text: undefined, faults }
    : { ...run, ...piecesOf(file, run.text, previous?.pieces ?? []) };
}
