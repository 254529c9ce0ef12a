import { readTyped } from "../../../fields/quoting.ts";
import type { Setting } from "../../../fields/trials.ts";
import type { Scalar } from "../../../fields/value.ts";
import { splitImage } from "../../../kubernetes/image.ts";

/** Changes that might give a field the wanted text. Only a render can tell. */
export type Proposal = readonly Setting[];

const textOf = ({ value }: Setting): string => String(value ?? "");

const isNamed = ({ path }: Setting, name: RegExp): boolean => name.test(String(path.at(-1)));

export const isImagePart = (knob: Setting): boolean => isNamed(knob, /registry|hub|repo|image|tag|version|digest|sha/i);

/** What the knob must be to turn `before` into `after`, if the template keeps the text around it. */
function partFor(knob: Setting, before: string, after: string): string[] {
  const own = textOf(knob);
  const starts = own === "" ? [] : [before.indexOf(own), before.lastIndexOf(own)].filter((start) => start >= 0);
  return starts.flatMap((start) => {
    const [prefix, suffix] = [before.slice(0, start), before.slice(start + own.length)];
    const fits = after.length >= prefix.length + suffix.length && after.startsWith(prefix) && after.endsWith(suffix);
    return fits ? [after.slice(prefix.length, after.length - suffix.length)] : [];
  });
}

/** A text stays one if it can, since `1.10` and `true` mean something else unquoted. */
function spellings(knob: Setting, before: string, text: string): Scalar[] {
  if (text === "") return ["", null];
  const typed = readTyped(text, typeof knob.value === "number" ? "number" : "any");
  const sample = textOf(knob) === "" ? before && readTyped(before, "any") : knob.value;
  return typeof sample === "string" && sample !== "" ? [text, typed] : [typed, text];
}

function byOneValue(knobs: readonly Setting[], before: string, after: string): Proposal[] {
  const setTo = (knob: Setting, text: string) =>
    spellings(knob, before, text).map((value) => [{ path: knob.path, value }]);
  return [
    ...knobs.flatMap((knob) => partFor(knob, before, after).flatMap((part) => setTo(knob, part))),
    ...knobs.flatMap((knob) => setTo(knob, after)),
    // As with `--level=info`, where the template supplies `info` for an empty value.
    ...knobs.filter((knob) => textOf(knob) === "").flatMap((knob) => setTo(knob, after.slice(after.indexOf("=") + 1))),
  ];
}

const set = ({ path }: Setting, value: string): Setting => ({ path, value });

function forName(knobs: readonly Setting[], before: string, after: string): Proposal[] {
  const registries = knobs.filter((knob) =>
    textOf(knob) === "" ? isNamed(knob, /registry|hub/i) : before.startsWith(`${textOf(knob)}/`),
  );
  const repositories = knobs.filter((knob) =>
    textOf(knob) === "" ? isNamed(knob, /^(?:repository|repo|image)$/i) : `/${before}`.endsWith(`/${textOf(knob)}`),
  );
  const cuts = [after.indexOf("/"), after.lastIndexOf("/")].filter((cut) => cut > 0);
  return [
    ...[...repositories, ...registries].flatMap((knob) =>
      partFor(knob, before, after).map((part) => [set(knob, part)]),
    ),
    ...repositories.flatMap((repository) => [
      ...registries.flatMap((registry) =>
        cuts.map((cut) => [set(registry, after.slice(0, cut)), set(repository, after.slice(cut + 1))]),
      ),
      [set(repository, after)],
      [...registries.map((registry) => set(registry, "")), set(repository, after)],
    ]),
  ];
}

/** For a tag or a digest. The template may add a `v` or `sha256:`, and take the chart's version for an empty value. */
function forLabel(knobs: readonly Setting[], name: RegExp, before = "", after = ""): Proposal[] {
  const named = knobs.filter((knob) => isNamed(knob, name));
  const suffix = /-[a-z]+$/.exec(before)?.[0] ?? "";
  const bare = after.replace(/^(?:v|sha256:)/, "");
  const texts = [after, bare, after.endsWith(suffix) ? after.slice(0, after.length - suffix.length) : after];
  return [
    ...knobs.flatMap((knob) => partFor(knob, before, after).map((part) => [set(knob, part)])),
    ...texts.flatMap((text) => named.map((knob) => [set(knob, text)])),
  ];
}

function byImageParts(knobs: readonly Setting[], before: string, after: string): Proposal[] {
  const [old, wanted] = [splitImage(before), splitImage(after)];
  const choices = [
    old.name === wanted.name ? [[]] : forName(knobs, old.name, wanted.name),
    old.tag === wanted.tag ? [[]] : forLabel(knobs, /tag|version/i, old.tag, wanted.tag),
    old.digest === wanted.digest ? [[]] : forLabel(knobs, /digest|sha/i, old.digest, wanted.digest),
  ];
  return choices
    .map(distinct)
    .reduce((all, options) => all.flatMap((proposal) => options.map((option) => [...proposal, ...option])));
}

const distinct = (proposals: readonly Proposal[]): Proposal[] => [
  ...new Map(proposals.map((proposal) => [JSON.stringify(proposal), proposal])).values(),
];

/** The likeliest first. An image is taken apart, so that a new tag never ends up in the value for the repository. */
export function proposalsFor(knobs: readonly Setting[], isImage: boolean, before: string, after: string): Proposal[] {
  const whole = knobs.filter((knob) => textOf(knob) === before || isNamed(knob, /image|override/i));
  const proposals = isImage
    ? [...byImageParts(knobs, before, after), ...byOneValue(whole, before, after)]
    : byOneValue(knobs, before, after);
  const isNew = ({ path, value }: Setting) => knobs.find((knob) => knob.path === path)?.value !== value;
  return distinct(proposals.map((proposal) => proposal.filter(isNew))).filter((proposal) => proposal.length > 0);
}
