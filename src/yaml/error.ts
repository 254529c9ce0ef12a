import type { ByteString } from "../core/bytes.ts";

/** Its `message` is Go's wording, which templates can see through `fromYaml`, wrong line numbers included. */
export class YamlError extends Error {
  /** The cause, for people, without the place. */
  readonly problem: string;
  readonly line: number;
  readonly column: number;

  constructor(message: ByteString, problem: string, position: { line: number; column: number }) {
    super(message);
    this.problem = problem;
    this.line = position.line;
    this.column = position.column;
  }
}

export const CONVERSION_FAILED = "error converting YAML to JSON: ";
