import { withBudget } from "../../core/budget.ts";
import type { RenderOptions } from "../dialect.ts";
import type { Editing, Evaluation, Mention, Stretch } from "../editing.ts";
import { untakenIn } from "../jinja/branches.ts";
import { FILTERS } from "../jinja/filters/index.ts";
import { hasJinja } from "../jinja/syntax/settings.ts";
import { locate } from "../jinja/template.ts";
import { TESTS } from "../jinja/tests.ts";
import { ANSIBLE_FILTERS } from "./filters/index.ts";
import { type Inputs, RoleHost } from "./host.ts";
import type { Role } from "./role.ts";
import { renderSource } from "./run.ts";
import { ANSIBLE_TESTS } from "./tests/index.ts";

const namesIn = (kind: string, ...tables: object[]) =>
  [...new Set(tables.flatMap(Object.keys))]
    .filter((name) => /^\w+$/.test(name))
    .map((name) => ({ name, parameters: "", description: `A ${kind}.` }));

const FUNCTIONS = [...namesIn("filter", FILTERS, ANSIBLE_FILTERS), ...namesIn("test", TESTS, ANSIBLE_TESTS)];

/** The lines with Jinja that spell out `name`. */
function mentionsOf(role: Role, name: string): Mention[] {
  const word = new RegExp(`(?<![\\w.])${name.replace(/\W/g, "\\$&")}(?!\\w)`);
  return [...role.files.keys()].flatMap((file) =>
    role
      .template(file)
      .text.split("\n")
      .flatMap((text, at) => {
        const opening = text.search(/\{[{%]/);
        const column = opening < 0 ? -1 : text.slice(opening).search(word);
        return column < 0 ? [] : { name, text, location: { file, line: at + 1, column: opening + column + 1 } };
      }),
  );
}

function untaken(inputs: Inputs, rendered: readonly string[], file: string): Stretch[] {
  const { role } = inputs;
  if (!role.files.has(file)) return [];
  const source = role.template(file);
  const positionAt = (at: number) => {
    const { line = 1, column = 1 } = locate(source, at);
    return { line, column };
  };
  // Any template may include another.
  const name = file.replace(/.*\//, "");
  const users = rendered.filter(
    (each) => each === file || !rendered.includes(file) || role.template(each).text.includes(name),
  );
  const spans = untakenIn(
    source,
    users.map((each) => [new RoleHost(inputs, each), role.template(each)]),
  );
  return spans.map(([start, end]) => ({ start: positionAt(start), end: positionAt(end) }));
}

export const editingOf = (role: Role, inputsOf: (options: RenderOptions) => Inputs): Editing => ({
  outline: () => ({ files: [...role.files.keys()], functions: FUNCTIONS, definitions: [] }),
  uses: ({ name }) => mentionsOf(role, name),
  untaken: (options, file) => withBudget(() => untaken(inputsOf(options), role.rendered(options), file)),
  evaluate: (options, file, expression) =>
    withBudget((): Evaluation => {
      const source = { text: hasJinja(expression) ? expression : `{{ ${expression} }}`, location: { file } };
      const { text, faults } = renderSource(source, inputsOf(options));
      if (text !== undefined) return { text };
      const { severity, code, message, valuePath } = faults[0]!;
      return { diagnostic: { severity, code, message, valuePath } };
    }),
});
