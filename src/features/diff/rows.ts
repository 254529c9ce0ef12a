import { counted } from "../../core/wording.ts";
import type {
  FieldChange,
  FileDiff,
  FilePlace,
  LineDiff,
  ResourceDiff,
  Stretch,
} from "../../kubernetes/comparison/model.ts";
import { linesOf } from "../../kubernetes/lines.ts";
import type { Span } from "../../kubernetes/word-diff.ts";
import type { DiffLayout } from "../../state/view.ts";

const CONTEXT_LINES = 3;
/** A fold takes a row itself, so it must hide at least this. */
const SHORTEST_FOLD = 3;
/** Of a resource that is added or removed whole. */
const PREVIEW_ROWS = 60;
const NO_MARKS: readonly Span[] = [];

/** A line of one side. */
export interface Half {
  /** In the document, or in the file that it holds. */
  number: number;
  text: string;
  marks: readonly Span[];
  /** In the document. */
  line: number;
  /** Set if `line` holds this one in base64. */
  decodedLine?: number | undefined;
}

export interface Pair {
  before: Half | undefined;
  after: Half | undefined;
}

/** Changed lines that stand close together. */
export interface Change {
  /** Stays the same while an edit goes on. */
  key: string;
  pairs: Pair[];
}

/** Something hidden. Its `key` goes by the baseline, which edits do not move. */
export interface Fold {
  key: string;
  label: string;
}

export type Row =
  | { type: "resource" }
  | { type: "file"; file: FileDiff }
  /** What is hidden above a change, or the start of one, or both. */
  | { type: "gap"; fold?: Fold | undefined; change?: Change | undefined }
  | ({ type: "line"; changed: boolean; language: "yaml" | "text" } & Pair)
  | ({ type: "field"; field: FieldChange; change: Change } & Pair)
  | { type: "remark"; text: string }
  /** A field of a CRD. */
  | { type: "schema"; text: string; effect: "added" | "removed" | "tightened" };

export const comesOrGoes = ({ status }: ResourceDiff): boolean => status === "added" || status === "removed";

const heightOf = ({ beforeCount, afterCount }: Stretch): number => Math.max(beforeCount, afterCount);

/** A value of one line is explained with the line that encodes it. */
function placed(number: number, count: number, place: FilePlace | undefined): Pick<Half, "line" | "decodedLine"> {
  if (!place) return { line: number };
  if (place.layout === "block") return { line: place.line + number };
  return { line: place.line, decodedLine: place.layout === "base64" && count > 1 ? number : undefined };
}

/** Lays out one resource. `unfolded` holds the keys of the folds that the user has opened. */
class Layout {
  readonly rows: Row[] = [{ type: "resource" }];
  readonly #diff: ResourceDiff;
  readonly #layout: DiffLayout;
  readonly #unfolded: ReadonlySet<string>;

  constructor(diff: ResourceDiff, layout: DiffLayout, unfolded: ReadonlySet<string>) {
    this.#diff = diff;
    this.#layout = layout;
    this.#unfolded = unfolded;
    const isWhole = comesOrGoes(diff);
    if (diff.crd) this.#addSummary();
    if (this.#layout === "fields" ? !isWhole : diff.crd && !unfolded.has("lines")) this.#addFields();
    else this.#addText(diff.lines);
    if (isWhole && !diff.crd) this.#cut();
    if (diff.crd && this.#layout !== "fields" && !unfolded.has("lines")) this.#addFold("lines", "Show its lines");
    else if (diff.folded && !this.#showsNoise) this.#addFold("noise", `Folded: ${diff.folded}`);
  }

  get #showsNoise(): boolean {
    return this.#diff.isOnlyNoise || this.#unfolded.has("noise");
  }

  #addFold(key: string, label: string): void {
    this.rows.push({ type: "gap", fold: { key, label } });
  }

  /** The table of fields shows no more of a whole resource than why it is there. */
  #cut(): void {
    const kept = this.#layout === "fields" ? 2 : PREVIEW_ROWS;
    if (this.rows.length - kept < SHORTEST_FOLD || this.#unfolded.has("rest")) return;
    const { length } = this.rows.splice(kept).filter(({ type }) => type === "line");
    const last = this.rows.at(-1);
    if (last?.type === "gap" && !last.fold) last.fold = { key: "rest", label: counted(length, "line") };
    else this.#addFold("rest", counted(length, "more line"));
  }

  #addSummary(): void {
    const { sentence, fieldsAdded, fieldsRemoved, fieldsTightened } = this.#diff.crd!;
    const fields = [
      ...fieldsRemoved.map((text) => ({ type: "schema", text, effect: "removed" }) as const),
      ...fieldsTightened.map((text) => ({ type: "schema", text, effect: "tightened" }) as const),
      ...fieldsAdded.map((text) => ({ type: "schema", text, effect: "added" }) as const),
    ];
    const isShort = fields.length < CONTEXT_LINES + SHORTEST_FOLD || this.#unfolded.has("schema");
    this.rows.push({ type: "remark", text: sentence });
    for (const field of isShort ? fields : fields.slice(0, CONTEXT_LINES)) this.rows.push(field);
    if (!isShort) this.#addFold("schema", counted(fields.length - CONTEXT_LINES, "more field"));
  }

  #addFields(): void {
    const half = (text: string | undefined, line = 1) =>
      text === undefined ? undefined : { number: line, line, text, marks: NO_MARKS };
    for (const field of this.#diff.fields) {
      if (field.noise && !this.#showsNoise) continue;
      const file = field.file === undefined ? undefined : this.#diff.files[field.file];
      if (file) {
        this.#addText(file.lines, file);
        continue;
      }
      const pair = { before: half(field.before, field.beforeLine), after: half(field.after, field.afterLine) };
      this.rows.push({
        type: "field",
        field,
        change: { key: `${field.label}:${field.beforeLine ?? field.afterLine}`, pairs: [pair] },
        ...pair,
      });
    }
  }

  #addText({ before, after, stretches }: LineDiff, file?: FileDiff): void {
    if (file) this.rows.push({ type: "file", file });
    const lines = { before: linesOf(before), after: linesOf(after) };
    const language = !file || /\.(ya?ml|json)$/.test(file.name) ? "yaml" : "text";

    /** Rows `from` up to `to` of a stretch. */
    const show = (stretch: Stretch, from = 0, to = heightOf(stretch)): Pair[] => {
      const half = (side: "before" | "after", at: number): Half | undefined => {
        if (at >= stretch[`${side}Count`]) return undefined;
        const number = stretch[`${side}Start`] + at + 1;
        const marks = stretch.words?.[at]?.[side] ?? NO_MARKS;
        return {
          number,
          text: lines[side][number - 1] ?? "",
          marks,
          ...placed(number, lines[side].length, file?.[side]),
        };
      };
      const pairs = Array.from({ length: to - from }, (_, at) => ({
        before: half("before", from + at),
        after: half("after", from + at),
      }));
      const changed = stretch.type !== "same";
      for (const pair of this.#layout === "inline" && changed ? unpaired(pairs) : pairs)
        this.rows.push({ type: "line", changed, language, ...pair });
      return pairs;
    };
    const showQuiet = (run: readonly Stretch[], from: number, to: number) => {
      let start = 0;
      for (const stretch of run) {
        const [first, last] = [Math.max(0, from - start), Math.min(heightOf(stretch), to - start)];
        if (first < last) show(stretch, first, last);
        start += heightOf(stretch);
      }
    };

    let change: Change | undefined;
    let quiet: Stretch[] = [];
    /** Folds the lines between the last change and `next`, but for some context. */
    const leadUpTo = (next: Stretch | undefined) => {
      const keyOf = (stretch: Stretch | undefined) => `${file?.name ?? ""}:${stretch?.beforeStart}`;
      const count = quiet.reduce((sum, stretch) => sum + heightOf(stretch), 0);
      const isChange = next !== undefined && next.type !== "file";
      const lead = change ? Math.min(count, CONTEXT_LINES) : 0;
      const trail = isChange ? Math.min(count - lead, CONTEXT_LINES) : 0;
      const hidden = count - lead - trail;
      const isFar = hidden >= SHORTEST_FOLD || (hidden > 1 && hidden === count);
      const noun = quiet.some(({ type }) => type === "noise") ? "folded line" : "unchanged line";
      const key = keyOf(quiet[0]);
      const fold = isFar && !this.#unfolded.has(key) ? { key, label: counted(hidden, noun) } : undefined;
      const begun = isChange && (isFar || !change) ? { key: keyOf(next), pairs: [] } : undefined;
      const cut = isFar ? count - trail : begun ? 0 : count;
      showQuiet(quiet, 0, fold ? lead : cut);
      if (fold || begun) this.rows.push({ type: "gap", fold, change: begun });
      showQuiet(quiet, cut, count);
      change = isChange ? (begun ?? change) : undefined;
      quiet = [];
    };

    for (const stretch of stretches) {
      if (stretch.type === "same" || (stretch.type === "noise" && !this.#showsNoise)) {
        quiet.push(stretch);
        continue;
      }
      leadUpTo(stretch);
      const inner = stretch.type === "file" ? this.#diff.files[stretch.file!] : undefined;
      if (inner) this.#addText(inner.lines, inner);
      else for (const pair of show(stretch)) change?.pairs.push(pair);
    }
    leadUpTo(undefined);
  }
}

/** All the old lines, and then all the new. */
const unpaired = (pairs: readonly Pair[]): Pair[] => [
  ...pairs.flatMap(({ before }) => (before ? { before, after: undefined } : [])),
  ...pairs.flatMap(({ after }) => (after ? { before: undefined, after } : [])),
];

export const rowsOf = (diff: ResourceDiff, layout: DiffLayout, unfolded: ReadonlySet<string>): Row[] =>
  new Layout(diff, layout, unfolded).rows;

export const showsLines = (row: Row | undefined): row is Extract<Row, Pair> =>
  row?.type === "line" || row?.type === "field";

/**
 * The first changed row at or below a line of the new document, or at the place of one that was removed. `fileLine`
 * chooses among the lines of a file that all stand on that one.
 */
export function rowOfLine(rows: readonly Row[], line: number, fileLine = 0): number | undefined {
  let reached = 0;
  const at = rows.findIndex((row) => {
    if (!showsLines(row)) return false;
    const { after } = row;
    const isThere = after
      ? after.line > line || (after.line === line && after.number >= fileLine)
      : reached + 1 >= line;
    reached = after?.line ?? reached;
    return isThere && (row.type === "field" || row.changed);
  });
  return at < 0 ? undefined : at;
}
