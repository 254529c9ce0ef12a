import type { Diagnostic, Location, ValuePath } from "../core/diagnostic.ts";
import type { Conventions } from "./conventions.ts";
import type { Destinations } from "./destinations.ts";
import type { Editing } from "./editing.ts";
import type { Explanation } from "./explanation.ts";
import type { UnusedKey, ValueEffect } from "./usage.ts";

/** Paths relative to the chart, with forward slashes. */
export type FileMap = ReadonlyMap<string, Uint8Array>;

export type HelmVersion = 3 | 4;

/** One of the user's values files. Its name appears in diagnostics. */
export interface ValuesLayer {
  name: string;
  text: string;
}

/** The argument of a `--set` flag. `--set-file` takes the contents of each path that it names. */
export type Assignment =
  | { kind: "set" | "set-string" | "set-json" | "set-literal"; text: string }
  | { kind: "set-file"; text: string; readFile: (path: string) => Uint8Array };

/** Every option has a default, Helm's where it has one. */
export interface RenderOptions {
  releaseName?: string;
  namespace?: string;
  kubeVersion?: string;
  helmVersion?: HelmVersion;
  /** The user's values files, lowest first. */
  values?: readonly (string | ValuesLayer)[];
  assignments?: readonly Assignment[];
  /** Added to `.Capabilities.APIVersions`. */
  apiVersions?: readonly string[];
  /** Kubernetes objects for `lookup` to find, as YAML documents or lists. */
  clusterObjects?: string;
  isUpgrade?: boolean;
  /** `.Release.Revision`, which `helm template` leaves at 1. */
  revision?: number;
  includeCrds?: boolean;
  noHooks?: boolean;
  skipTests?: boolean;
  showOnly?: readonly string[];
  /** Those of the description's `templates` that are not to render. */
  skippedTemplates?: readonly string[];
  skipSchemaValidation?: boolean;
  renderSubchartNotes?: boolean;
  /** 32 secret bytes, from which random values, keys and certificates are drawn. */
  seed?: Uint8Array;
  now?: Date;
}

/** A document that an edit leaves unchanged is the same object in the next result. */
export interface RenderedDocument {
  /** As in Helm's `# Source:` line. */
  readonly source: string;
  /** The template's path inside the chart. */
  readonly file: string;
  readonly text: string;
  readonly role: "resource" | "hook" | "test" | "crd";
  /** Empty where the document has none. */
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace: string;
}

/** What the templates asked of the cluster, and the answer that they got. */
export type ClusterQuery =
  | { type: "api"; apiVersion: string; found: boolean }
  | { type: "lookup"; apiVersion: string; kind: string; namespace: string; name: string; found: boolean };

export interface RenderResult {
  /** What `helm template` prints, or undefined where Helm fails. */
  manifest: string | undefined;
  /** In printed order. After a failure, those that did render. */
  documents: readonly RenderedDocument[];
  notes: string;
  diagnostics: readonly Diagnostic[];
  clusterQueries: readonly ClusterQuery[];
}

export interface ChartText {
  /** Its path inside the chart. */
  file: string;
  text: string;
}

/** A file of default values. */
export interface DefaultsFile extends ChartText {
  /** Where the user's files address it: empty for the chart itself, the names or aliases down to a subchart. */
  prefix: ValuePath;
}

/** A file that describes the values at `prefix`: a JSON Schema, or questions in Rancher's format. */
export interface DeclarationFile extends DefaultsFile {
  format: "json-schema" | "questions";
}

/** A chart that this one lists as a dependency. Texts that it does not give are empty. */
export interface ChartDependency {
  name: string;
  alias: string;
  constraint: string;
  repository: string;
  /** The version in the lock file, if that meets the constraint. */
  locked: string | undefined;
  /** Undefined where charts/ lacks it. Helm ignores the alias and the condition of one that does not fit. */
  vendored: { version: string; fits: boolean } | undefined;
  location: Location;
}

export interface ChartDescription {
  /** The user's values decide which files of defaults apply, as a host's groups do for a role. */
  followsValues?: boolean;
  conventions: Conventions;
  name: string;
  version: string;
  appVersion: string;
  description: string;
  dependencies: readonly ChartDependency[];
  /** Parents before their subcharts, whose defaults they override. Switched-off subcharts are included. */
  defaults: readonly DefaultsFile[];
  /** In the same order, and not yet parsed. */
  declarations: readonly DeclarationFile[];
  /** Values files that the chart brings along as examples. */
  startingPoints: readonly ChartText[];
  /** Given where the user picks which templates render, as a role's tasks would. */
  templates?: readonly string[];
}

export interface ChartOptions {
  /** The files came out of an archive, to which Helm does not apply `.helmignore`. */
  packaged?: boolean;
}

/** A template language with its conventions for values. Its methods may throw `ModulePending`. */
export interface Dialect {
  /** Throws a `Failure` if the files are no chart. */
  describe(values?: RenderOptions["values"]): ChartDescription;
  fileText(file: string): string | undefined;
  render(options: RenderOptions): RenderResult;
  /** Works for about `milliseconds` on the render of `options` that gave `result`. Undefined until it is done. */
  explain(options: RenderOptions, result: RenderResult, milliseconds: number): Explanation | undefined;
  unusedKeys(options: RenderOptions): UnusedKey[];
  /** Awaits `pause` before each render that it tries. */
  effect(options: RenderOptions, path: ValuePath, pause: () => Promise<void>): Promise<ValueEffect>;
  /** `options` are those of a render of the defaults. */
  destinations(options: RenderOptions): Destinations | undefined;
  /** Absent where the dialect has no help for an editor of its templates. */
  editing?(): Editing;
  /** Replaces the files, and keeps what it has worked out from unchanged ones. */
  load(files: FileMap): void;
}
