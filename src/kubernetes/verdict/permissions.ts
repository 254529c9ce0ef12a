import { groupedBy } from "../../core/grouped.ts";
import { counted } from "../../core/wording.ts";
import { gainsIn, type Holding, isRbac } from "./holdings.ts";
import type { Sentence, VerdictItem } from "./model.ts";
import { isGrave, type Permission } from "./rules.ts";
import { type Finding, itemOf, joined, quoted, say, some, someTexts } from "./sentence.ts";
import { nameOf, type Step, titleOf, type Upgrade } from "./upgrade.ts";

const NAMED_IN_DETAIL = 12;
const ROLES_NAMED = 5;

const targetOf = ({ group, resource, name }: Permission): string =>
  `${resource}${group ? `.${group}` : ""}${name === undefined ? "" : ` ${name}`}`;

/** "get, list on secrets and pods; create on jobs.batch". */
function inWords(permissions: readonly Permission[], most: number): Sentence {
  const gravestFirst = [...permissions.filter(isGrave), ...permissions];
  const byVerbs = groupedBy(groupedBy(gravestFirst, targetOf), ([, each]) =>
    [...new Set(each.map(({ verb }) => verb))].sort().join(", "),
  );
  const phrases = [...byVerbs].map(([verbs, entries]) => {
    const targets = entries.map(([target]) => target);
    return say`${quoted(verbs)} on ${someTexts(targets, most)}`;
  });
  return joined(phrases.length > most ? [...phrases.slice(0, most), "and more"] : phrases, "; ");
}

function ofRole([step, gains]: [Step, Permission[]]): Finding {
  const saying = (most: number) => say`${titleOf(step)} newly allows ${inWords(gains, most)}.`;
  const [sentence, inFull] = [saying(1), saying(NAMED_IN_DETAIL)];
  return { subject: nameOf(step), sentence, inFull: inFull.length > sentence.length ? inFull : undefined };
}

function ofBinding(step: Step, { subjectName, roleName, namespace }: Holding): Finding {
  const where = namespace === undefined ? "across the cluster" : say`in ${quoted(namespace)}`;
  const sentence = say`${titleOf(step)} gives ${quoted(subjectName)} the role ${quoted(roleName)} ${where}.`;
  return { subject: say`${nameOf(step)} (${quoted(roleName)})`, sentence };
}

function gravestOf(gains: readonly Permission[]): Sentence {
  const resources = new Set(gains.filter(isGrave).map(({ resource }) => resource));
  const names = [...resources].map((resource) => (resource === "*" ? "a wildcard" : quoted(resource)));
  return names.length > 0 ? say`, and take in ${some(names)}` : [];
}

const changesRules = ({ diff }: Step): boolean => !!diff?.fields.some(({ path }) => path.includes("rules"));

export function permissionItems(upgrade: Upgrade): VerdictItem[] {
  if (!upgrade.steps.some(({ resource, diff }) => diff && isRbac(resource))) return [];
  const { byRole, borrowed } = gainsIn(upgrade);
  const widened = [...byRole]
    .filter(([, gains]) => gains.length > 0)
    .sort(([, a], [, b]) => Number(b.some(isGrave)) - Number(a.some(isGrave)));
  const wider = [...borrowed.map((each) => ofBinding(upgrade.stepOf.get(each.binding)!, each)), ...widened.map(ofRole)];
  const kinds = [...widened.map(([{ resource }]) => resource), ...new Set(borrowed.map(({ binding }) => binding))];
  const counts = [...groupedBy(kinds, ({ kind }) => kind)].map(([kind, { length }]) => counted(length, kind));
  const gravest = gravestOf([...byRole.values()].flat());
  const names = wider.map(({ subject }) => subject);
  const noWider = [...byRole].flatMap(([step, gains]) =>
    gains.length === 0 && changesRules(step)
      ? { subject: nameOf(step), sentence: say`${titleOf(step)} changes, and allows nothing new.` }
      : [],
  );
  return [
    ...itemOf(
      "permissions",
      "warning",
      wider,
      () => say`Permissions widen in ${some(counts)}${gravest}: ${some(names, ROLES_NAMED)}.`,
    ),
    ...itemOf(
      "permissions",
      "note",
      noWider,
      (count, roles) => say`${count} roles change, and allow nothing new: ${roles}.`,
    ),
  ];
}
