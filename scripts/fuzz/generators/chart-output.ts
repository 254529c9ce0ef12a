// Splitting, hooks, order and CRDs, under the flags that shape the output.
import { chartGenerator, type Files, inFolder, some } from "../charts/generator.ts";
import type { Dice } from "../dice.ts";

const KINDS = ["Secret", "Secret", "Service", "Job", "Namespace", "APIService", "ValidatingWebhookConfiguration"];
const ODD_KINDS = ["MutatingWebhookConfiguration", "Zebra", "apple", "Éclair", "5", "true", '""', "null"];
const HOOKS = ["pre-install", "test", "test-success", "post-delete, Test", "PRE-ROLLBACK", "typo", "test,", '""', "~"];
const SPACE = ["", "", "", "\n", "\n\n", "  \n", "\r\n", " \n \n"];
const SEPARATORS = ["---\n", "---\n", "---\n", "--- \n\n", "---", "--- ", "--- # note\n", "---\r\n", "---\n---\n"];
const ODD_DOCUMENTS = [
  "",
  "# note\n",
  "null\n",
  "{}\n",
  "\u00a0\n",
  "a: é\u2003\n",
  "a: |\n  ---\n  b\n",
  "a: 1\n...\n",
];
const RARE_DOCUMENTS = [
  "- a\n",
  "text\n",
  "a: b: c\n",
  "kind: [a]\n",
  "metadata: 1\n",
  "\f\n",
  "\v\n",
  "# Source: x/y\n",
];
const TEMPLATES = [
  "a.yaml",
  "B.yaml",
  "a/b.yaml",
  "a-b.txt",
  "é.yaml",
  "tests/t.yaml",
  "_p.tpl",
  "_d/x.yaml",
  "NOTES.txt",
];
const CRDS = ["a.yaml", "a/z.yml", "a-b.JSON", "B.yaml", "note.md"];
const SHOWN = [
  "templates/a.yaml",
  "templates/*",
  "templates/*/*",
  "templates/[a-z].yaml",
  "*/*",
  "charts/*/templates/*",
];

function document(dice: Dice): string {
  if (dice.chance(0.2)) return dice.pick(dice.chance(0.06) ? RARE_DOCUMENTS : ODD_DOCUMENTS);
  const kind = `${dice.pick(["kind", "kind", "kind", "Kind"])}: ${dice.pick(dice.chance(0.7) ? KINDS : ODD_KINDS)}\n`;
  const hook = dice.chance(0.3) ? `  annotations:\n    helm.sh/hook: ${dice.pick(HOOKS)}\n` : "";
  return `${kind}metadata:\n  name: n${dice.between(0, 999)}\n${hook}`;
}

function stream(dice: Dice): string {
  const separator = (i: number) => (i > 0 || dice.chance(0.4) ? dice.pick(SEPARATORS) : "");
  const text = dice.several(0, 3, (i) => dice.pick(SPACE) + separator(i) + document(dice) + dice.pick(SPACE)).join("");
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

function contents(dice: Dice): Files {
  const template = () => stream(dice) + dice.pick(["", "", '{{- "" -}}\n', '{{ "  " -}}\n']);
  return Object.fromEntries([
    ...some(dice, 0.35, TEMPLATES).map((path) => [`templates/${path}`, template()] as const),
    ...some(dice, 0.25, CRDS).map((path) => [`crds/${path}`, stream(dice)] as const),
  ]);
}

export default chartGenerator(0.15, (dice) => {
  const subchart = { "Chart.yaml": "apiVersion: v2\nname: sub\nversion: 1.0.0\n", ...contents(dice) };
  const folder = dice.pick(["charts/sub", "charts/sub-1.0.0.tgz/sub"]);
  return {
    args: [
      ...some(dice, 0.3, ["--include-crds", "--no-hooks", "--skip-tests", "--render-subchart-notes"]),
      ...some(dice, 0.06, SHOWN).map((pattern) => `--show-only=${pattern}`),
    ],
    files: { ...contents(dice), ...(dice.chance(0.4) && inFolder(folder, subchart)) },
  };
});
