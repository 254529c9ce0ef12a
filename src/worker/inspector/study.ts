import type { ValuePath } from "../../core/diagnostic.ts";
import { unlessWithdrawn } from "../../core/turns.ts";
import type { RenderResult } from "../../engine/dialect.ts";
import type { Explanation, LineExplanation, Reach, ValueSource } from "../../engine/explanation.ts";
import type { Renderer } from "../../engine/renderer.ts";
import { namesRead } from "../../fields/landing/activity.ts";
import { mostTelling } from "../../fields/telling.ts";
import type { Trials } from "../../fields/trials.ts";
import { linesOf } from "../../kubernetes/lines.ts";
import { type Manifest, manifestsOf } from "../../kubernetes/manifest.ts";
import type { RenderInput } from "../protocol.ts";
import { maskDecoded, maskManifest } from "../../kubernetes/masking.ts";
import type {
  About,
  Answer,
  Destination,
  FieldAnswer,
  LineAnswer,
  LineQuestion,
  OutputField,
  Topic,
} from "./questions.ts";
import { optionsFor } from "../render-request.ts";

export type Answers = { [T in Topic]: (about: About<T>, signal: AbortSignal) => Promise<Answer<T>> };

type InTurn = <T>(job: () => Promise<T>) => Promise<T>;

/** An encoded file or a dashboard is one line, of which the page shows only the start. */
const LONGEST_QUOTE = 400;

const quote = (text: string | undefined, line: number): string =>
  (text?.split("\n", line)[line - 1] ?? "").slice(0, LONGEST_QUOTE).trim();

/** The values in an encoded file are as secret as its lines. */
function withoutPreviews(explanation: LineExplanation): LineExplanation {
  const blank = (values: ValueSource[]) => values.map((source) => ({ ...source, preview: "" }));
  const choices = explanation.choices.map((choice) => ({ ...choice, values: blank(choice.values) }));
  return { ...explanation, values: blank(explanation.values), choices };
}

function destinationsIn({ document, ranges }: Reach, { id, source, kind, name }: Manifest): Destination[] {
  const kindLine = linesOf(document.text).findIndex((line) => line.startsWith("kind:")) + 1;
  const whole = ranges.find(({ as, first, last }) => as === "condition" && first <= kindLine && kindLine <= last);
  return ranges
    .filter((range) => !whole || range === whole || range.as === "value")
    .map((range) => ({ ...range, id, source, kind, name, isWhole: range === whole }));
}

/** A field that is named like its value, as `replicas` is like `replicaCount`, is the one that users look for. */
const stemOf = (key: string | number | undefined): string => String(key).slice(0, 5).toLowerCase();

/** Answers questions about one render, which it traces when the first of them needs that. */
export class Study implements Answers {
  readonly #renderer: Renderer;
  readonly #result: RenderResult;
  readonly #manifests: readonly Manifest[];
  readonly #inTurn: InTurn;
  readonly #input: RenderInput;
  #explanation: Explanation | undefined;
  #trials: Promise<Trials> | undefined;

  constructor(renderer: Renderer, result: RenderResult, inTurn: InTurn, input: RenderInput) {
    this.#renderer = renderer;
    this.#result = result;
    this.#manifests = manifestsOf(result.documents);
    this.#inTurn = inTurn;
    this.#input = input;
  }

  async line({ decodedLine, ...at }: About<"line">, signal: AbortSignal): Promise<LineAnswer> {
    const outer = await this.#lineAt(at, signal);
    const { explanation } = (decodedLine ? outer.explanation?.decoded?.[decodedLine - 1] : outer) ?? {};
    const text = decodedLine ? outer.decoded[decodedLine - 1] : outer.text;
    if (!explanation) return { text: quote(text, 1), decodedCount: 0 };
    const { decoded = [], ...whole } = { ...explanation, values: mostTelling(explanation.values) };
    const rest = decoded.length > 0 ? withoutPreviews(whole) : whole;
    const { file, line = 1 } = rest.location;
    const templateText = quote(await this.#renderer.fileText(file), line);
    return { text: quote(text, 1), explanation: { ...rest, templateText }, decodedCount: textsOf(decoded).length };
  }

  async decoded(at: LineQuestion, signal: AbortSignal): Promise<string[]> {
    return (await this.#lineAt(at, signal)).decoded;
  }

  async field(path: ValuePath, signal: AbortSignal): Promise<FieldAnswer> {
    const manifests = new Map(this.#result.documents.map((rendered, at) => [rendered, this.#manifests[at]!]));
    const all = (await this.#trace(signal))
      .reach(path)
      .flatMap((reach) => destinationsIn(reach, manifests.get(reach.document)!));
    const stems = path.map(stemOf);
    const likeness = ({ field }: Destination) => stems.lastIndexOf(stemOf(field.at(-1)));
    const holding = all.filter(({ as }) => as === "value").sort((a, b) => likeness(b) - likeness(a));
    const destinations = [...holding, ...all.filter(({ as }) => as !== "value")];
    // A value that is printed needs no trial renders.
    if (holding.length > 0) return { destinations, effect: { type: "effective" } };
    return { destinations, effect: await this.#renderer.effect(this.#result, path, signal) };
  }

  async origin(field: OutputField, signal: AbortSignal): Promise<Answer<"origin">> {
    return (await this.#steeringOf(field, signal))?.origin();
  }

  async steering({ text, ...field }: About<"steering">, signal: AbortSignal): Promise<Answer<"steering">> {
    return (await this.#steeringOf(field, signal))?.steer(text);
  }

  async silentTemplates(_: null, signal: AbortSignal): Promise<Answer<"silentTemplates">> {
    return (await this.#trace(signal)).silentTemplates();
  }

  async namesRead(_: null, signal: AbortSignal): Promise<Answer<"namesRead">> {
    return namesRead((await this.#trace(signal)).reads());
  }

  unusedKeys(): Promise<Answer<"unusedKeys">> {
    return this.#renderer.unusedKeys(this.#result);
  }

  #trace(signal: AbortSignal): Promise<Explanation> {
    return this.#inTurn(async () => (this.#explanation ??= await this.#renderer.explain(this.#result, signal)));
  }

  #documentWith(id: string) {
    return this.#result.documents[this.#manifests.findIndex((manifest) => manifest.id === id)];
  }

  async #steeringOf({ id, path }: OutputField, signal: AbortSignal) {
    const document = this.#documentWith(id);
    if (!document) return undefined;
    const { FieldSteering } = await import("./steering/steering.ts");
    const explanation = await this.#trace(signal);
    this.#trials ??= import("../../fields/trials.ts").then(({ trialsOn }) =>
      trialsOn(this.#renderer, optionsFor(this.#input, this.#input.values)),
    );
    const { values, render } = await this.#trials;
    const renderWith: typeof render = async (changes) => {
      await unlessWithdrawn(signal);
      return this.#inTurn(() => render(changes));
    };
    return new FieldSteering({ result: this.#result, explanation, values, render: renderWith }, document, path);
  }

  async #lineAt({ id, line, known }: LineQuestion, signal: AbortSignal) {
    const rendered = this.#documentWith(id);
    const explanation = rendered && (await this.#trace(signal)).line(rendered, line);
    const decoded = textsOf(explanation?.decoded ?? []);
    if (!rendered || !known) return { text: quote(rendered?.text, line), explanation, decoded };
    const text = quote(maskManifest(rendered, known), line);
    return { text, explanation, decoded: maskDecoded(rendered, line, decoded, known) };
  }
}

const textsOf = (decoded: NonNullable<LineExplanation["decoded"]>): string[] =>
  linesOf(decoded.map(({ text }) => text).join("\n"));
