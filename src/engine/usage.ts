import type { Location, ValuePath } from "../core/diagnostic.ts";
import type { ConditionTrace, ValueSource } from "./explanation.ts";

/** Where a key was probably meant to be. `path` replaces the key's whole path, and what lies below it moves along. */
export interface KeyFix {
  /** "level" includes a dotted key that was written flat, and "subchart" a prefix that is missing or needless. */
  reason: "typo" | "level" | "subchart";
  path: ValuePath;
  /** Other paths that are just as likely. With any, let the user choose. */
  rivals: ValuePath[];
}

/** A key of one of the user's files that the chart cannot read, whatever is switched on. */
export interface UnusedKey {
  path: ValuePath;
  location: Location;
  /** "declared": the chart lists it in its defaults or its schema, so the mistake is likely the chart's. */
  reason: "unknown" | "declared";
  fix?: KeyFix;
}

export type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue };

export interface ValueChange {
  path: ValuePath;
  value: JsonValue;
  /** The chart only wants something there, and `value` is made up: ask the user for theirs. */
  isExample: boolean;
}

/** What it takes for a value to have an effect. A render has confirmed that this is enough, and that all is needed. */
export interface Remedy {
  /** Those in the way, outermost first. `holds` is their outcome now. */
  conditions: ConditionTrace[];
  changes: ValueChange[];
  /** To add to the render's `apiVersions`. */
  apiVersions: string[];
}

/** What changing a value would do to one render. */
export type ValueEffect =
  /** It changes the manifests, even if it has a part in no line now, as with a switch that is off. */
  | { type: "effective" }
  /** It is empty or missing, and takes effect once it is set. */
  | { type: "once-set" }
  | ({ type: "held-back" } & Remedy)
  /** Other values are used in its place. The changes empty them. */
  | ({ type: "overridden"; by: ValueSource[] } & Remedy)
  | { type: "notes-only" }
  /** No template can read it. */
  | { type: "unread" }
  /** A template may read it, but no change that was tried gave it an effect. */
  | { type: "undetermined" };
