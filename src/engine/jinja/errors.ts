import type { Call, Location, ValuePath } from "../../core/diagnostic.ts";

/** What Python would raise. Operators, filters and methods throw it, and the evaluator adds the place. */
export class PythonError extends Error {}

/** Ends the render even where the result is never used: Ansible might have succeeded, and changed the output. */
export class UrgentError extends PythonError {}

export interface Place {
  location: Location;
  /** The includes, macros and variables that led there, innermost first. */
  callChain: Call[];
}

type FaultCode = "template-syntax" | "template" | "limit";

/** The only error of a template that leaves the evaluator. */
export class TemplateFault extends Error {
  readonly code: FaultCode;
  readonly place: Place;
  /** The variable, or the key of one, that is undefined. */
  readonly valuePath: ValuePath | undefined;
  /** It ends the render even where the result that it stands for is never used. */
  isUrgent: boolean;

  constructor(code: FaultCode, message: string, place: Place, valuePath?: ValuePath) {
    super(message);
    this.code = code;
    this.isUrgent = code === "limit";
    this.place = place;
    this.valuePath = valuePath;
  }
}
