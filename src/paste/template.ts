import { ANSIBLE_PASTE_KIT } from "../engine/ansible/paste.ts";
import type { FileMap } from "../engine/dialect.ts";
import { HELM_PASTE_KIT } from "../engine/helm/paste.ts";
import type { Cleaned } from "./clean.ts";
import { labelOf } from "./plausible.ts";
import { completeSketch } from "./sketch.ts";

const LONGEST_NAME = 24;

const DIALECTS = {
  helm: { kit: HELM_PASTE_KIT, usualName: "pasted.yaml" },
  ansible: { kit: ANSIBLE_PASTE_KIT, usualName: "pasted.yml.j2" },
};

/** Charts name their helpers after themselves. Charts and roles keep their templates in a folder below their own. */
function nameOf({ text, path = "" }: Cleaned): string {
  const prefixes = [...text.matchAll(/\{\{[^{}]*?(?:include|template) +"([\w-]+)\./g)].map((match) => match[1]!);
  const folder = /([\w-]+)\/templates\//.exec(path)?.[1];
  const name = [...prefixes.filter((prefix) => prefix !== "common"), folder].find(Boolean) ?? "";
  return labelOf(name.slice(0, LONGEST_NAME)) || "app";
}

/** A chart or a role around one template. Throws a `Failure` if the template does not parse. */
export async function wrapTemplate(cleaned: Cleaned, dialect: keyof typeof DIALECTS): Promise<FileMap> {
  const { kit, usualName } = DIALECTS[dialect];
  // Helm would print nothing for a file that starts with an underscore.
  const fileName = cleaned.path?.replace(/^(?:.*\/)?[_.]*/, "") || usualName;
  const bare = { name: nameOf(cleaned), fileName, template: cleaned.text, values: "", standIns: new Map() };
  return (await completeSketch(kit, bare)).files;
}
