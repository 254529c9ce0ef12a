import { groupedBy } from "../../core/grouped.ts";
import { counted } from "../../core/wording.ts";
import { pairsOf } from "../comparison/matching.ts";
import { Twins } from "../comparison/twins.ts";
import { splitImage } from "../image.ts";
import { type Container, podsOf } from "../pods.ts";
import type { Resource } from "../resource.ts";
import type { Quoted, Sentence, VerdictItem } from "./model.ts";
import { itemOf, quoted, say, some } from "./sentence.ts";
import { linked, type Upgrade } from "./upgrade.ts";

interface Image {
  registry: string;
  repository: string;
  version: string;
  /** As written. */
  reference: Quoted;
}

function imageOf(reference: Quoted): Image {
  const { name, tag, digest } = splitImage(reference.text);
  const [first = "", ...rest] = name.split("/");
  const hasRegistry = rest.length > 0 && /[.:]|^localhost$/.test(first);
  const registry = hasRegistry ? first.replace(/^(?:index|registry-1)\.(?=docker\.io$)/, "") : "docker.io";
  const path = hasRegistry ? rest.join("/") : name;
  const version = [tag ?? (digest ? "" : "latest"), digest?.slice(0, 19)].filter(Boolean).join("@");
  return { registry, repository: registry === "docker.io" ? path.replace(/^library\//, "") : path, version, reference };
}

const keyOf = ({ registry, repository, version }: Image): string => `${registry}/${repository}:${version}`;

const containersOf = (resource: Resource | undefined): Container[] =>
  (resource ? podsOf(resource) : []).flatMap(({ containers }) => containers.filter(({ image }) => image));

interface Move {
  from: Image | undefined;
  to: Image;
}

/** A new container's image succeeds that of the same repository, if the release had one. */
function movesIn({ steps }: Upgrade, former: readonly Image[]): Move[] {
  const [known, byRepository] = [new Set(former.map(keyOf)), new Map(former.map((each) => [each.repository, each]))];
  const moves = new Map<string, Move>();
  for (const step of steps.filter(({ diff }) => diff)) {
    const [was, is] = [containersOf(step.before), containersOf(step.after)];
    const twins = new Twins(was, is);
    twins.joinBy(({ name }) => name);
    twins.joinBy(({ role }) => (was.length === is.length ? role : undefined));
    for (const { before, after } of pairsOf(twins, was, is)) {
      if (!after) continue;
      const to = imageOf(linked(after.image, step, after.imageField.path));
      const from = before ? imageOf(quoted(before.image)) : byRepository.get(to.repository);
      const key = `${from && keyOf(from)} ${keyOf(to)}`;
      const isNews = before ? keyOf(from!) !== keyOf(to) : !known.has(keyOf(to));
      if (isNews && !moves.has(key)) moves.set(key, { from, to });
    }
  }
  return [...moves.values()];
}

const largestGroups = (moves: readonly Move[], sortOf: (move: Move) => string): Move[][] =>
  [...groupedBy(moves, sortOf).values()].sort((a, b) => b.length - a.length);

function inFull({ from, to }: Move): Sentence {
  if (!from) return say`Image ${to.reference} is new.`;
  if (from.registry !== to.registry || from.repository !== to.repository)
    return say`Image ${from.reference} becomes ${to.reference}.`;
  const name = quoted(splitImage(to.reference.text).name, to.reference.place);
  return say`Image ${name} goes from ${quoted(from.version)} to ${quoted(to.version)}.`;
}

function registryItems(moves: readonly Move[], former: readonly Image[]): VerdictItem[] {
  const known = new Set(former.map(({ registry }) => registry));
  const moved = moves.filter(({ from, to }) => (from ? from.registry !== to.registry : !known.has(to.registry)));
  const phrases = largestGroups(moved, ({ from, to }) => `${from?.registry} ${to.registry}`).map((group) => {
    const { from, to } = group[0]!;
    const [images, s] = [counted(group.length, from ? "image" : "new image"), group.length === 1 ? "s" : ""];
    const target = quoted(to.registry, to.reference.place);
    return from
      ? say`${images} move${s} from ${quoted(from.registry)} to ${target}`
      : say`${images} come${s} from ${target}`;
  });
  const severity = moved.some(({ from }) => from) ? "warning" : "note";
  return moved.length > 0
    ? [{ topic: "images", severity, sentence: say`${some(phrases)}.`, details: moved.map(inFull) }]
    : [];
}

function subjectOf(group: readonly Move[], areAllNew: boolean): Sentence {
  const { from, to } = group[0]!;
  const name = quoted(to.repository, to.reference.place);
  if (!from) return say`${name}${areAllNew ? "" : " (new)"}`;
  if (from.repository !== to.repository) return say`${quoted(from.repository)} → ${name}`;
  const others = group.length > 1 ? ` (and ${group.length - 1} more)` : "";
  return say`${name}${others} ${quoted(from.version)} → ${quoted(to.version)}`;
}

export function imageItems(upgrade: Upgrade): VerdictItem[] {
  const former = upgrade.resources.before.flatMap(containersOf).map(({ image }) => imageOf(quoted(image)));
  const moves = movesIn(upgrade, former);
  const changed = moves.filter(({ from, to }) => from?.repository !== to.repository || from.version !== to.version);
  const areAllNew = changed.every(({ from }) => !from);
  const findings = largestGroups(changed, ({ from, to }) =>
    from?.repository === to.repository ? `${from.version} ${to.version}` : `${from?.repository} ${keyOf(to)}`,
  ).flatMap((group) => group.map((move) => ({ subject: subjectOf(group, areAllNew), sentence: inFull(move) })));
  return [
    ...registryItems(moves, former),
    ...itemOf(
      "images",
      "note",
      findings,
      (count, names) => say`${count} images ${areAllNew ? "are new" : "change"}: ${names}.`,
    ),
  ];
}
