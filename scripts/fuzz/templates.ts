import type { Dice } from "./dice.ts";

const LITERALS =
  String.raw`0 1 2 3 -1 +2 1.5 1e3 1e6 .5 2. 0x1F -0x1E 0b11 0o17 017 1_000 0x1p-2 1i 2+0i 'a' '\n' '\x41' 'é'
  9223372036854775807 true false "" "a" "hello" "k" "é\t\"" "\xff" "\u00e9" "\101" "<no value>"`
    .split(/\s+(?!value)/)
    .concat("`r\\n`");
const FIELDS = "text count ratio enabled list map map.a map.b map.b.c nope map.nope".split(" ");
const FAILING_FIELDS = ["nope.deeper", "text.x"];
const RELATIVE_FIELDS = [".a", ".b", ".c", ".k", ".b.c", ".nope", ".AsMap", ".Values"];
const UNARY = "not len toJson toString typeOf kindOf empty quote print list".split(" ");
const BINARY = "and or eq ne lt le gt ge index default print coalesce append".split(" ");
const FORGIVING = "and or default print coalesce list".split(" ");
const NAMES = ["x", "y", "long_name", "é", "1"];

/** Writes templates that use all of text/template's syntax, with few functions. */
export class TemplateWriter {
  readonly #dice: Dice;
  #variables: string[] = ["$"];
  #defined: string[] = [];
  #loops = 0;

  constructor(dice: Dice) {
    this.#dice = dice;
  }

  definitions(): string {
    return this.#dice.several(0, 2, () => this.#definition()).join("");
  }

  body(): string {
    return this.#body(3);
  }

  #action(inside: string): string {
    const dice = this.#dice;
    return (
      dice.pick(["{{ ", "{{ ", "{{", "{{- ", "{{-\t "]) + inside + dice.pick([" }}", " }}", "}}", " -}}", "  -}}"])
    );
  }

  #named(body: () => string): string {
    const outer = { variables: this.#variables, loops: this.#loops };
    this.#variables = ["$"];
    this.#loops = 0;
    const text = body();
    this.#variables = outer.variables;
    this.#loops = outer.loops;
    return text;
  }

  #definition(): string {
    const name = this.#dice.chance(0.02) ? "t0" : `t${this.#defined.length}`;
    const text = this.#action(`define "${name}"`) + this.#named(() => this.#body(1)) + this.#action("end");
    this.#defined.push(name);
    return text;
  }

  #body(depth: number): string {
    const variables = this.#variables.length;
    const text = this.#dice.several(depth > 2 ? 1 : 0, 3, () => this.#statement(depth)).join("");
    if (this.#dice.chance(0.97)) this.#variables.length = variables;
    return text;
  }

  #declare(): string {
    const name = this.#dice.chance(0.01) ? "$" : `$${this.#dice.pick(NAMES)}`;
    this.#variables.push(name);
    return name;
  }

  #assignable(): string {
    return this.#dice.pick(this.#variables.length > 1 ? this.#variables.slice(1) : this.#variables);
  }

  #statement(depth: number): string {
    const dice = this.#dice;
    const kind = dice.between(0, depth > 0 ? 13 : 8);
    if (kind <= 1) return dice.pick(["a", " b ", " ", "\t", "} ", "{ ", "é", "<no ", "value>", "-"]);
    if (kind <= 4) return this.#action(this.#pipeline(2));
    if (kind === 5) return this.#action(this.#binding(this.#pipeline(1)));
    if (kind === 6) return dice.pick(["{{/* c */}}", "{{- /* }} */ -}}", "{{/**/ -}}"]);
    if (kind === 7 && this.#loops > 0) return this.#action(dice.pick(["break", "continue"]));
    if (kind <= 8) return this.#call();
    if (kind <= 11) return this.#choice(dice.pick(["if", "with"]), depth - 1);
    return this.#range(depth - 1);
  }

  #binding(pipeline: string): string {
    const dice = this.#dice;
    return this.#variables.length === 1 || dice.chance(0.6)
      ? `${this.#declare()}${dice.pick([" := ", ":="])}${pipeline}`
      : `${this.#assignable()} = ${pipeline}`;
  }

  #call(): string {
    const dice = this.#dice;
    if (this.#defined.length > 0 && dice.chance(0.7)) {
      return this.#action(`template "${dice.pick(this.#defined)}"${dice.chance(0.9) ? ` ${this.#context(1)}` : ""}`);
    }
    const opening = this.#action(`block "b${dice.between(0, 500)}" ${this.#context(0)}`);
    return opening + this.#named(() => this.#body(0)) + this.#action("end");
  }

  #context(depth: number): string {
    return this.#dice.chance(0.8) ? "$" : this.#pipeline(depth);
  }

  #choice(keyword: string, depth: number): string {
    const dice = this.#dice;
    const variables = this.#variables.length;
    const test = () => (dice.chance(0.2) ? this.#binding(this.#pipeline(1)) : this.#pipeline(1));
    const branches = dice.several(
      1,
      2,
      (i) => this.#action(`${i > 0 ? "else " : ""}${keyword} ${test()}`) + this.#body(depth),
    );
    const otherwise = dice.chance(0.5) ? this.#action("else") + this.#body(depth) : "";
    this.#variables.length = Math.min(variables, this.#variables.length);
    return branches.join("") + otherwise + this.#action("end");
  }

  #range(depth: number): string {
    const dice = this.#dice;
    const variables = this.#variables.length;
    const subject = dice.pick([
      "$.Values.list",
      "$.Values.map",
      "(list)",
      "3",
      "(until 2)",
      "$.Values.nope",
      "(add 1 1)",
      `(split "" "ab")`,
      ".",
    ]);
    const assigns = dice.chance(0.15);
    const names = dice.several(0, /^3|add/.test(subject) && dice.chance(0.9) ? 1 : 2, () =>
      assigns ? this.#assignable() : this.#declare(),
    );
    const opening = this.#action(
      `range ${names.length > 0 ? `${names.join(", ")} ${assigns ? "=" : ":="} ` : ""}${subject}`,
    );
    this.#loops++;
    const body = this.#body(depth);
    this.#loops--;
    const otherwise = dice.chance(0.3) ? this.#action("else") + this.#body(depth) : "";
    this.#variables.length = Math.min(variables, this.#variables.length);
    return opening + body + otherwise + this.#action("end");
  }

  #pipeline(depth: number): string {
    const dice = this.#dice;
    const later = () => (dice.chance(0.6) ? dice.pick(UNARY) : `${this.#binary()} ${this.#operand(depth - 1)}`);
    return [this.#command(depth), ...dice.several(0, dice.chance(0.3) ? 2 : 0, later)].join(dice.pick([" | ", "|"]));
  }

  #binary(): string {
    return this.#dice.pick(this.#dice.chance(0.6) ? FORGIVING : BINARY);
  }

  #command(depth: number): string {
    const dice = this.#dice;
    const kind = dice.between(0, 19);
    const operand = () => this.#operand(depth - 1);
    if (kind < 9) return this.#operand(depth);
    if (kind < 12) return `${dice.pick(UNARY)} ${operand()}`;
    if (kind < 16) return `${this.#binary()} ${dice.several(2, dice.chance(0.2) ? 3 : 2, operand).join(" ")}`;
    if (kind === 16)
      return dice.pick([
        `$.Values.Table "map"`,
        `"map.a" | $.Values.PathValue`,
        `(semver "1.2.3").Compare (semver "1.0.0")`,
        `${operand()} ${operand()}`,
        `($.Values.nope).x ${operand()}`,
      ]);
    if (kind === 17 && this.#defined.length > 0) return `include "${dice.pick(this.#defined)}" ${operand()}`;
    if (kind === 17) return `dict "a" ${operand()} "k" ${operand()}`;
    const inner = new TemplateWriter(dice);
    inner.#defined = [...this.#defined];
    return `tpl ${JSON.stringify((dice.chance(0.3) ? inner.#definition() : "") + inner.#body(0))} ${dice.pick(["$", operand()])}`;
  }

  #operand(depth: number): string {
    const dice = this.#dice;
    const kind = dice.between(0, depth > 0 ? 19 : 15);
    if (kind < 6) return dice.pick(LITERALS);
    if (kind < 11) return `$.Values.${dice.pick(dice.chance(0.02) ? FAILING_FIELDS : FIELDS)}`;
    if (kind < 14) return dice.pick([".", ...this.#variables]);
    if (kind === 14) return dice.chance(0.3) ? "nil" : dice.pick(["list", "dict"]);
    if (kind === 15 && dice.chance(0.3))
      return dice.pick(["", ...this.#variables]) + dice.pick(RELATIVE_FIELDS.slice(0, -2));
    if (depth <= 0) return dice.pick(LITERALS);
    return `(${this.#pipeline(depth - 1)})${dice.chance(0.05) ? dice.pick(RELATIVE_FIELDS) : ""}`;
  }
}

/** The real root context holds pointers, which Go prints as addresses. */
export const inPlainContext = (definitions: string, body: string): string =>
  `${definitions}{{ block "main" dict "Values" .Values }}${body}{{ end }}`;
