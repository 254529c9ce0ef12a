import { memoized } from "../../core/memoized.ts";
import { finderOf } from "../../credentials/known.ts";
import { hasContent } from "../lines.ts";
import type { Manifest } from "../manifest.ts";
import { knownInSecrets } from "../masking.ts";
import { type Pair, pairManifests } from "./matching.ts";
import type { CompareOptions, Generated, ResourceDiff, Side } from "./model.ts";
import { resourceDiffOf } from "./resource-diff.ts";

/** Helm prints a template that holds only comments, and applies nothing for it. */
const isResource = ({ kind, text }: Manifest): boolean => kind !== "" || hasContent(text);

/** `helm get manifest` prints no hooks and nothing from `crds/`, so their absence there is no news. */
function comparable(side: Side, other: Side): readonly Manifest[] {
  const roles = other.isPasted ? new Set(other.manifests.map(({ role }) => role)).add("resource") : undefined;
  return side.manifests.filter((each) => isResource(each) && (!roles || roles.has(each.role)));
}

export const pairSides = (before: Side, after: Side, { namespace }: CompareOptions): Pair[] =>
  pairManifests(comparable(before, after), comparable(after, before), namespace);

const contentOf = memoized((generated: Generated) => JSON.stringify([...generated]));

const passwordsOf = memoized((manifests: readonly Manifest[]) => knownInSecrets(manifests));

/** What a Secret of these sides holds is masked wherever else it stands. */
const knowing = (options: CompareOptions, sides: readonly Side[]): CompareOptions => ({
  ...options,
  known: [...new Set([...(options.known ?? []), ...sides.flatMap(({ manifests }) => passwordsOf(manifests))])],
});

const compared = new WeakMap<Manifest, { inputs: unknown[]; diff: ResourceDiff | undefined }>();

/** It gives undefined for a pair that means the same, and the same object again for one that it compared last time. */
export function pairComparer(before: Side, after: Side, given: CompareOptions) {
  // No values file tells the passwords of a real release.
  const options = before.isPasted ? knowing(given, [before]) : given;
  const shared = [
    options.namespace,
    options.showsCredentials || finderOf(options.known),
    ...[before, after].map(({ generated, isPasted }) => isPasted || (generated?.size ? contentOf(generated) : "")),
  ];
  return (pair: Pair): ResourceDiff | undefined => {
    if (pair.before?.text === pair.after?.text) return undefined;
    const subject = pair.after ?? pair.before;
    const inputs = [pair.before, pair.after, ...shared];
    let last = compared.get(subject);
    if (!last?.inputs.every((input, at) => input === inputs[at])) {
      compared.set(subject, (last = { inputs, diff: resourceDiffOf(pair, { before, after }, options) }));
    }
    return last.diff;
  };
}

/** The resources that differ. */
export function compareSides(before: Side, after: Side, options: CompareOptions): ResourceDiff[] {
  const compare = pairComparer(before, after, knowing(options, [before, after]));
  return pairSides(before, after, options).flatMap((pair) => compare(pair) ?? []);
}
