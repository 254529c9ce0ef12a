// Trees of subcharts: aliases, conditions, tags, globals, imports, nulls, type clashes and changes to shared values.
import { chartGenerator, type Files, inFolder, lines, some } from "../charts/generator.ts";
import { assignmentsOf, KEYS, mostly, table, type Table, yamlOf } from "../charts/values.ts";
import type { Dice } from "../dice.ts";

interface Tree {
  files: Files;
  /** The subcharts, by the names that values address them by. */
  sections: [string, Tree][];
}

const NAMES = ["db", "web", "job"];
const TAGS = ["front", "back"];

const flag = (dice: Dice): unknown => dice.pick([true, true, true, false, false, null, "false", {}]);

function valuesFor(dice: Dice, sections: Tree["sections"]): Table {
  const values = table(dice, 3);
  if (dice.chance(0.4)) values.enabled = flag(dice);
  if (dice.chance(0.6))
    values.global = mostly(dice, { ...table(dice, 4), ...(dice.chance(0.3) && { lit: flag(dice) }) });
  if (dice.chance(0.3))
    values.tags = mostly(dice, Object.fromEntries(some(dice, 0.6, TAGS).map((tag) => [tag, flag(dice)])));
  if (dice.chance(0.3)) values.exports = { a: table(dice, 3), b: { global: table(dice, 2), db: table(dice, 2) } };
  for (const [name, tree] of some(dice, 0.6, sections)) values[name] = mostly(dice, valuesFor(dice, tree.sections));
  return values;
}

function dependency(dice: Dice, name: string, alias: string | undefined, version: string | undefined): Table {
  const own = `${alias ?? name}.enabled`;
  const conditions = [
    own,
    own,
    `${name}.enabled`,
    "enabled",
    "global.lit",
    "a.b",
    `nope,${own}`,
    `a, ${own}`,
    ` ${own} `,
  ];
  const path = () => dice.pick([...KEYS, "a.b", "b.c", "global", "global.a", "exports.a", "db", "db.a"]);
  const anImport = () =>
    dice.chance(0.3) ? dice.pick(KEYS) : { child: path(), parent: dice.chance(0.2) ? "." : path() };
  return {
    name,
    version,
    alias,
    condition: dice.chance(0.6) ? dice.pick(conditions) : undefined,
    tags: dice.chance(0.3) ? some(dice, 0.6, TAGS) : undefined,
    "import-values": dice.chance(0.35) ? dice.several(0, 3, anImport) : undefined,
  };
}

function mutation(dice: Dice): string {
  const path = dice.pick(["a", "a.b", "global", "global.a", "global.a.b", "global.b.c", "global.c.a.b", "db", "db.a"]);
  const change = dice.pick([`set . "by" $.Chart.Name`, `unset . "a"`]);
  const walk = path
    .split(".")
    .map((key) => `{{ $at = ternary $at dict (kindIs "map" $at) }}{{ $at = index $at "${key}" }}`);
  return dice.pick([
    `{{ $at := .Values.AsMap }}${walk.join("")}{{ if kindIs "map" $at }}{{ range list $at }}{{ $_ := ${change} }}{{ end }}{{ end }}`,
    `{{ $_ := set .Values "c" .Chart.Name }}`,
    `{{ $_ := set .Release "Name" .Chart.Name }}`,
    `{{ range .Subcharts }}{{ $_ := set .Values "seen" .Chart.Name }}{{ end }}`,
  ]);
}

const template = (dice: Dice): string =>
  lines([
    ...dice.several(0, 2, () => mutation(dice)),
    "values: {{ toJson .Values }}",
    "release: {{ .Release.Name }} {{ .Template.BasePath }} {{ .Chart.IsRoot }}",
    "subcharts: {{ keys .Subcharts | sortAlpha }}",
    "dependencies: {{ toJson .Chart.Dependencies }}",
  ]);

/** Helm orders subcharts that no dependency matches at random, and that shows in globals: a chart has one at most. */
function tree(dice: Dice, name: string, depth: number, isListed: boolean): Tree {
  const files: Files = {};
  const sections: Tree["sections"] = [];
  const dependencies: Table[] = [];
  const names = some(dice, [0.7, 0.3, 0.15, 0][depth]!, NAMES).slice(0, isListed ? undefined : 1);
  const listsNothing = names.length === 1 && dice.chance(0.15);
  for (const [i, child] of names.entries()) {
    const isMatched = !listsNothing && (i > 0 || dice.chance(0.85));
    const subchart = tree(dice, child, depth + 1, isListed && !listsNothing);
    const folder = dice.pick([child, child, `${child}-x`, `${child}-1.2.3.tgz/${child}`]);
    Object.assign(files, inFolder(`charts/${folder}`, subchart.files));
    const aliases = dice.pick([
      [undefined],
      [undefined],
      [`${child}1`],
      [`${child}1`, `${child}2`],
      [undefined, `${child}1`],
    ]);
    if (isMatched || (!listsNothing && dice.chance(0.5))) {
      const version = dice.pick(isMatched ? ["1.2.3", "^1", "*", "1.x"] : ["2.x", "", undefined, "latest"]);
      dependencies.push(...aliases.map((alias) => dependency(dice, child, alias, version)));
    }
    for (const alias of isMatched ? aliases : [child]) sections.push([alias ?? child, subchart]);
  }
  const isOld = dice.chance(0.15);
  const listing = dependencies.length > 0 || (!listsNothing && names.length > 0) ? { dependencies } : {};
  const type = depth > 0 && dice.chance(0.1) ? "library" : undefined;
  files["Chart.yaml"] = yamlOf({
    apiVersion: isOld ? "v1" : "v2",
    name,
    version: "1.2.3",
    type,
    ...(!isOld && listing),
  });
  if (isOld) files["requirements.yaml"] = yamlOf(listing);
  if (dice.chance(0.9)) files["values.yaml"] = yamlOf(valuesFor(dice, sections));
  files["templates/out.yaml"] = template(dice);
  return { files, sections };
}

export default chartGenerator(0.3, (dice) => {
  const { files, sections } = tree(dice, "top", 0, true);
  const args = dice.several(0, 2, (i) => {
    files[`user${i}.yaml`] = yamlOf(valuesFor(dice, sections));
    return `--values=user${i}.yaml`;
  });
  if (dice.chance(0.3))
    args.push(
      ...assignmentsOf(dice, valuesFor(dice, sections))
        .slice(0, 3)
        .map((each) => `--set=${each}`),
    );
  return { args, files };
});
