import type { Location, ValuePath } from "../../core/diagnostic.ts";
import type { RandomStream } from "../../core/random.ts";
import type { Builtin } from "./builtin.ts";
import type { Place } from "./errors.ts";
import type { Settings } from "./syntax/settings.ts";
import type { Keywords, Lazy, Value } from "./values.ts";

/** A template file, or a variable's text. It is parsed once for as long as this object lives. */
export interface Source {
  readonly text: string;
  /** Of its first line. */
  readonly location: Location;
  /** Set for the text of a variable: the leaf that holds it. */
  readonly path?: ValuePath;
}

/** All that a template can see. Any method may throw a `PythonError` to refuse. */
export interface Host {
  /** Asked at most once for each name in one template. Make templated leaves with `context.lazy`. */
  variable(name: string, context: Context): Value | undefined;
  /** For `include`, `import` and `extends`. */
  template(name: string): Source | undefined;
  /** These three are asked before Jinja's own tables, with the name as it is written, dots included. */
  filter(name: string): Builtin | undefined;
  test(name: string): Builtin | undefined;
  global(name: string): Builtin | undefined;
  /** For `random` and its like. */
  random(): RandomStream;
}

/** The render under way, as filters, lookups and the host see it. */
export interface Context {
  readonly host: Host;
  /** The template that is running. */
  readonly source: Source;
  readonly place: Place;
  /**
   * As `lookup('template')` gives it: a file with a lone expression keeps its type, and an empty one is None.
   * `locals` hide variables, in the variables' own templates too. The file's header wins over `settings`.
   */
  evaluateFile(source: Source, locals: Keywords, settings?: Partial<Settings>): Value;
  /** As a variable's text is templated: a lone expression keeps its type. The result may be, or hold, `Undefined`. */
  renderValue(source: Source): Value;
  /** `renderValue` at the first read. It reports a variable that needs itself. */
  lazy(source: Source): Lazy;
  /** A variable of the host, or `Undefined`. */
  variable(name: string): Value;
  /** Whether the running template spells the text as a string. Ansible templates such a term of a lookup. */
  isConstant(text: string): boolean;
  has(kind: "filter" | "test", name: string): boolean;
  applyFilter(name: string, args: readonly Value[], keywords?: Keywords): Value;
  applyTest(name: string, args: readonly Value[], keywords?: Keywords): Value;
}
