/** A path in which null stands for any key or list index. */
export type PathPattern = readonly (string | null)[];

/** A document that a template file may print. */
export interface PossibleResource {
  /** The template's path inside the chart. */
  file: string;
  /** Where the user's files address the chart that it belongs to. */
  prefix: readonly string[];
  /** Several where the template chooses, and none where that cannot be told. */
  apiVersions: readonly string[];
  kind: string;
  /** The values that decide whether it is printed at all. */
  gates: readonly PathPattern[];
  isOnByDefault: boolean;
}

/**
 * How a value fills a field. "value": printed as it is. "tree": as YAML or JSON. "converted": all of the field, but
 * quoted, encoded or cast. "source": a text that is printed as YAML. "part": a piece of a longer text.
 */
export type Manner = "value" | "tree" | "converted" | "source" | "part";

export interface Destination {
  resource: PossibleResource;
  field: PathPattern;
  as: Manner;
}

/** A value that templates can read, whatever is switched on. */
export interface ValueUse {
  destinations: Destination[];
  /** The chart's defaults have it. */
  isDeclared: boolean;
  /** By key, with null for any key or list index. */
  children: Map<string | null, ValueUse>;
}

export interface Destinations {
  values: ValueUse;
  resources: readonly PossibleResource[];
  /** The values that switch whole subcharts. Every render reads them, though no template does. */
  switches: readonly PathPattern[];
  /** The YAML files in which the chart defines custom resources, without any template actions. */
  definitions: readonly string[];
}
