import { spend, spendOnBytes } from "../../core/budget.ts";
import { decodeUtf8 } from "../../core/bytes.ts";
import type { SourceFile } from "../helm/chart/source.ts";
import type { Extras } from "../jinja/builtin.ts";
import { PythonError, UrgentError } from "../jinja/errors.ts";
import type { Context } from "../jinja/host.ts";
import { str } from "../jinja/printing.ts";
import { strip } from "../jinja/strings.ts";
import { asString, defined, Dict, isTruthy, sequenceOf, Undefined, type Value } from "../jinja/values.ts";
import { foreignLineIn } from "./encoding.ts";
import { asDict } from "./filters/dicts.ts";
import { patternOf } from "./filters/regex/pattern.ts";
import { templateIn } from "./role.ts";

/** What lies outside the template. */
export interface World {
  file(name: string, folder: "templates" | "files"): SourceFile | undefined;
  /** Runs a job whose includes are sought in other folders than the usual ones. */
  includingFrom(folders: (usual: readonly string[]) => string[], job: () => Value): Value;
  variableNames(): string[];
  now(): Date;
  /** What the user gave in place of a call that is refused. */
  answerFor(reason: string, call: readonly Value[], context: Context): Value;
}

/** Gives the results for one term. */
type Lookup = (term: Value, extras: Extras, world: World) => readonly Value[];

const DELIMITERS = ["variable_start_string", "variable_end_string", "comment_start_string", "comment_end_string"];

function fileFor(term: Value, folder: "templates" | "files", world: World): SourceFile {
  const found = world.file(asString(term), folder);
  if (!found) throw new PythonError(`the role has no file ${JSON.stringify(term)} in ${folder}/`);
  spendOnBytes(found.text.length);
  return found;
}

const template: Lookup = (term, { keywords, context }, world) => {
  const source = templateIn(fileFor(term, "templates", world));
  const given = asDict(keywords.get("template_vars") ?? new Dict());
  const locals = new Map(given.entries().map(([key, value]) => [str(key), defined(value)]));
  const settings = [...keywords].flatMap(([name, value]): [string, string | boolean][] => {
    if (name === "trim_blocks") return [[name, isTruthy(value)]];
    if (DELIMITERS.includes(name) && value === "") throw new PythonError(`${name} is empty`);
    return DELIMITERS.includes(name) && value !== null ? [[name, str(value)]] : [];
  });
  const besideFirst = (usual: readonly string[]) => [`${source.location.file}/..`, ...usual];
  return [world.includingFrom(besideFirst, () => context.evaluateFile(source, locals, Object.fromEntries(settings)))];
};

const file: Lookup = (term, { keywords }, world) => {
  const found = fileFor(term, "files", world);
  if (foreignLineIn(found.text))
    throw new UrgentError(`${found.file} is not UTF-8 text, which is all that lookups read here`);
  const whole = decodeUtf8(found.text);
  const text = isTruthy(keywords.get("lstrip") ?? false) ? strip(whole, null, "start") : whole;
  return [isTruthy(keywords.get("rstrip") ?? true) ? strip(text, null, "end") : text];
};

const vars: Lookup = (term, { keywords, context }, world) => {
  const value = world.includingFrom(
    () => ["."],
    () => context.variable(asString(term)),
  );
  // A variable that is set, but to something undefined, has a place.
  return [value instanceof Undefined && !value.place ? (keywords.get("default") ?? value) : value];
};

const varnames: Lookup = (term, _, world) => {
  const pattern = patternOf(term, false, false);
  return world.variableNames().filter((name) => (spend(4), pattern.findAll(name, 1).length > 0));
};

const dict: Lookup = (term, { context }) => context.applyFilter("dict2items", [asDict(term)]) as Value[];

/** Those that need no host. */
export const LOOKUPS = new Map<string, Lookup>(
  Object.entries<Lookup>({
    template,
    file,
    vars,
    varnames,
    dict,
    list: (term) => [term],
    items: (term) => sequenceOf(term) ?? [term],
  }),
);
