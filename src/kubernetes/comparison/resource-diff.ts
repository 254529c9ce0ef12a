import { countLines } from "../lines.ts";
import type { Manifest } from "../manifest.ts";
import { maskedResource, maskManifest } from "../masking.ts";
import { parsedOf } from "../resource.ts";
import { sharedEnd } from "../../core/shared-text.ts";
import { Alignment } from "./alignment.ts";
import { summariseCrd } from "./crd.ts";
import { changesIn, type Difference, differenceOf, pathOf } from "./difference.ts";
import { fieldChangeOf } from "./field-changes.ts";
import { fileDiffOf, isFile } from "./files.ts";
import { isGenerated, isRedrawn } from "./generated.ts";
import type { Pair } from "./matching.ts";
import type { CompareOptions, ResourceDiff, Side } from "./model.ts";
import { bookkeepingIn, noiseInWords } from "./noise.ts";
import { bothOf, type Sides } from "./stretches.ts";

/** A shared end that is shorter than this is not worth a second parse. */
const LONG_END = 4096;

/** Without the top-level fields at the end that both have, which spares the parsing of a CRD whose labels changed. */
function withoutSharedEnd(pair: Pair): Pair {
  const { before, after } = pair;
  // What is a credential in a Secret may hang on its type.
  if (!before || !after || after.text.length < LONG_END || after.kind === "Secret") return pair;
  const topKey = /\n(?=\w+:)/g;
  topKey.lastIndex = after.text.length - sharedEnd(before.text, after.text);
  const length = after.text.length - 1 - (topKey.exec(after.text)?.index ?? Infinity);
  if (length < LONG_END) return pair;
  const heads = bothOf({ before, after }, (each) => ({ ...each, text: each.text.slice(0, -length) }));
  const standsAlone = (head: Manifest) => !/(?:^|\s)&\w/.test(head.text) && parsedOf(head) instanceof Map;
  return standsAlone(heads.before) && standsAlone(heads.after) ? heads : pair;
}

const shownText = (manifest: Manifest | undefined, { showsCredentials, known }: CompareOptions): string =>
  !manifest ? "" : showsCredentials ? manifest.text : maskManifest(manifest, known);

/** A shared end is masked once, on the side that stays the same from one edit to the next. */
function shownTexts(pair: Pair, heads: Sides<Manifest | undefined>, options: CompareOptions): Sides<string> {
  const [before, formerHead] = [shownText(pair.before, options), shownText(heads.before, options)];
  if (!before.startsWith(formerHead)) return { before, after: shownText(pair.after, options) };
  return { before, after: shownText(heads.after, options) + before.slice(formerHead.length) };
}

export const diffIdOf = ({ before, after }: Pair): string => after?.id ?? `removed:${before!.id}`;

function statusOf({ before, after }: Pair, changes: readonly Difference[]): ResourceDiff["status"] {
  if (!before || !after) return before ? "removed" : "added";
  const renames = ({ label, noise }: Difference) => !noise && /^metadata\.name(?:space)?$/.test(label);
  return changes.some(renames) ? "renamed" : "changed";
}

const isInSchema = (difference: Difference): boolean => pathOf(difference).includes("openAPIV3Schema");

/** Undefined if the two mean the same. */
export function resourceDiffOf(pair: Pair, sides: Sides<Side>, options: CompareOptions): ResourceDiff | undefined {
  const { source, kind, name, namespace, role } = pair.after ?? pair.before;
  const heads: Sides<Manifest | undefined> = withoutSharedEnd(pair);
  // What cannot be parsed is compared as text.
  const roots = bothOf(heads, (head) => ({ data: head && (parsedOf(head) ?? head.text), path: [] }));
  const whole = differenceOf(roots.before, roots.after, { kind, namespace: options.namespace });
  const changes = changesIn(whole);
  for (const each of changes) each.noise ??= isGenerated(kind, each, sides) ? "generated" : bookkeepingIn(each);
  const status = statusOf(pair, changes);
  if (status === "changed" && changes.every(({ noise }) => noise === "generated")) return undefined;

  const fileChanges = changes.filter((each) => !each.noise && isFile(kind, each));
  const fileIndexes = new Map(fileChanges.map((each, index) => [each, index]));
  const texts = bothOf(heads, (head) => head?.text ?? "");
  const { stretches, places } = new Alignment(texts, whole, fileIndexes);
  if (heads !== pair) {
    const count = countLines(pair.after!.text) - stretches.lines.after.length;
    const { before, after } = bothOf(stretches.lines, ({ length }) => ({ start: length, end: length + count }));
    stretches.add("same", before, after);
  }

  const files = fileChanges.map((each) => {
    const entry = (side: keyof Pair) => {
      const [manifest, field, line] = [pair[side], each[side], places.get(each)![side]];
      if (!manifest || !line || field.data === null) return undefined;
      return { manifest, field, line, lineText: stretches.lines[side][line - 1]! };
    };
    const entries = { before: entry("before"), after: entry("after") };
    return fileDiffOf(each, entries, options, (was, is) => isRedrawn(each, was, is, sides));
  });

  const isCrd = kind === "CustomResourceDefinition";
  const listed = pair.before && pair.after ? changes.filter((each) => !isCrd || !isInSchema(each)) : [];
  const shownData = bothOf(heads, (head) => {
    if (!head || listed.every((each) => fileIndexes.has(each))) return undefined;
    return parsedOf(options.showsCredentials ? head : maskedResource(head, options.known));
  });
  const fields = listed.map((each) => {
    const index = fileIndexes.get(each);
    const file = index === undefined ? undefined : { index, diff: files[index]! };
    return fieldChangeOf(each, places.get(each)!, shownData, file);
  });

  const changesSpec = changes.some((each) => pathOf(each)[0] !== "metadata");
  return {
    id: diffIdOf(pair),
    source,
    kind,
    name,
    namespace,
    role,
    status,
    idBefore: pair.before?.id,
    nameBefore: pair.before?.name,
    isOnlyNoise: status === "changed" && changes.every(({ noise }) => noise),
    lines: stretches.finish(shownTexts(pair, heads, options)),
    fields,
    files,
    folded: noiseInWords(fields),
    crd: isCrd && changesSpec ? summariseCrd(roots.before.data, roots.after.data) : undefined,
  };
}
