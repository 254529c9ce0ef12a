import type { ByteString } from "../../core/bytes.ts";
import type { RandomStream } from "../../core/random.ts";
import type { ClusterQuery } from "../dialect.ts";
import type { Dict, GoValue, List, Value } from "./values.ts";

/**
 * What each Go parameter type arrives as. The evaluator refuses other types and converts literals as Go does.
 * A missing value arrives as `null`, as `Dict.NIL` or as an empty list.
 */
interface Arguments {
  any: Value;
  string: ByteString;
  bool: boolean;
  int: number;
  float64: number;
  dict: Dict;
  list: List;
}

/** A parameter of one exact type, such as `time.Time`. */
export interface ExactType<T extends GoValue = GoValue> {
  typeName: string;
  accepts(value: Value): value is T;
  /** On integer types, which a literal can stand for. */
  fromLiteral?(value: bigint): T;
}

export type Parameter = keyof Arguments | ExactType;

type Argument<P> = P extends keyof Arguments ? Arguments[P] : P extends ExactType<infer T> ? T : never;

type ArgumentList<P extends readonly Parameter[]> = { -readonly [I in keyof P]: Argument<P[I]> };

/** All that a function may learn beyond its arguments. Going through it keeps cached results right. */
export interface CallContext {
  /** The stream for this call's place. Each call of this method gives a new one. */
  random(): RandomStream;
  now(): Date;
  /** A named input of the render, such as the pretend cluster. */
  input(name: string): unknown;
  /** Tells the user what the chart asked of the cluster. */
  report(query: ClusterQuery): void;
  /** Fails the render but carries on with it, so that the user meets all of the chart's demands at once. */
  demand(message: ByteString): void;
}

export interface TemplateFunction {
  readonly parameters: readonly Parameter[];
  readonly rest: Parameter | undefined;
  readonly run: (...args: never) => Value;
}

export type FunctionTable = Readonly<Record<string, TemplateFunction>>;

/** `run` throws a `CallError` where Go returns an error or panics. */
export function fn<const P extends readonly Parameter[]>(
  parameters: P,
  run: (...args: [...ArgumentList<P>, CallContext]) => Value,
): TemplateFunction {
  return { parameters, rest: undefined, run };
}

/** The arguments after `parameters` arrive as one array, which `run` may keep. */
export function variadic<const P extends readonly Parameter[], const R extends Parameter>(
  parameters: P,
  rest: R,
  run: (...args: [...ArgumentList<P>, Argument<R>[], CallContext]) => Value,
): TemplateFunction {
  return { parameters, rest, run };
}
