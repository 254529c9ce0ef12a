import { exceeded } from "../../core/budget.ts";
import { acceptingUndefined, builtin, type Builtins, type Extras, variadic } from "../jinja/builtin.ts";
import { PythonError } from "../jinja/errors.ts";
import { str } from "../jinja/printing.ts";
import { hasJinja } from "../jinja/syntax/settings.ts";
import { shortName } from "../jinja/templar.ts";
import { asString, defined, isTruthy, Undefined, type Value } from "../jinja/values.ts";
import { DateTime } from "./filters/datetime.ts";
import { LOOKUPS, type World } from "./lookups.ts";

/** Each takes far more of the stack than a macro does. */
const MOST_NESTED_LOOKUPS = 32;

function lookUp(name: string, extras: Extras, wantsList: boolean, world: World): Value {
  const { rest, keywords, context } = extras;
  const lookup = LOOKUPS.get(shortName(name));
  [...rest, ...keywords.values()].forEach(defined);
  try {
    const terms = rest.map((term) =>
      typeof term === "string" && hasJinja(term) && context.isConstant(term)
        ? defined(context.renderValue({ text: term, location: context.source.location }))
        : term,
    );
    if (!lookup) {
      const answer = world.answerFor(`the lookup '${name}' is not run here`, [shortName(name), ...terms], context);
      return wantsList && !Array.isArray(answer) ? [answer] : answer;
    }
    const results = terms.flatMap((term) => lookup(term, extras, world));
    if (wantsList || results.length === 0) return results;
    if (results.length === 1) return results[0]!;
    if (shortName(name) === "vars") results.forEach(defined);
    return results.every((each) => typeof each === "string") ? results.map(asString).join(",") : results;
  } catch (error) {
    const errors = keywords.get("errors");
    if (!(error instanceof PythonError) || (errors !== "ignore" && errors !== "warn")) throw error;
    return wantsList ? [] : null;
  }
}

export function globalsOf(world: World): Builtins {
  let depth = 0;
  const nested = (job: () => Value): Value => {
    try {
      if (++depth > MOST_NESTED_LOOKUPS) throw exceeded("the nesting of lookups", MOST_NESTED_LOOKUPS, "levels");
      return job();
    } finally {
      depth--;
    }
  };
  const lookup = (alwaysLists: boolean) =>
    acceptingUndefined(
      variadic("(name), *, **", (extras, name) =>
        nested(() =>
          lookUp(asString(name), extras, alwaysLists || isTruthy(extras.keywords.get("wantlist") ?? false), world),
        ),
      ),
    );
  return {
    lookup: lookup(false),
    query: lookup(true),
    q: lookup(true),
    now: builtin("utc?, fmt?", (_utc, layout = null) => {
      const now = new DateTime(world.now().getTime());
      return isTruthy(layout) ? now.format(asString(layout)) : now;
    }),
    undef: builtin(
      "hint?",
      (hint = null) => new Undefined(hint ? str(hint) : "Mandatory variable has not been overridden"),
    ),
  };
}
