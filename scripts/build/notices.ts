import { existsSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";

const LISTED = "licenses.json";
const PACKAGE = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** What Vite's `build.license` lists. */
interface Licence {
  name: string;
  version: string;
  identifier?: string;
  text?: string;
}

const read = (path: string): string => readFileSync(path, "utf8").trim();

function licenceIn(folder: string): Licence {
  const { name, version, license } = JSON.parse(read(`${folder}/package.json`)) as Licence & { license: string };
  return { name, version, identifier: license, text: read(`${folder}/LICENSE`) };
}

function section({ name, version, identifier, text }: Licence): string {
  if (!identifier && !text) throw new Error(`${name} states no licence.`);
  const vendored = `node_modules/${name}/ThirdPartyNotices.txt`;
  return [`${name} ${version}${identifier ? ` (${identifier})` : ""}`, text, existsSync(vendored) && read(vendored)]
    .filter(Boolean)
    .join("\n\n");
}

/** Writes notices.txt: our own notice and licence, then that of each package with code or a font in the bundle. */
export const notices = (): Plugin => ({
  name: "notices",
  apply: "build",
  config: () => ({ build: { license: { fileName: LISTED } } }),
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const listed = bundle[LISTED];
      if (listed?.type !== "asset") return this.error("Vite listed no licences.");
      delete bundle[LISTED];
      const ofCode = JSON.parse(listed.source as string) as Licence[];
      // Vite looks only at modules.
      const fonts = Object.values(bundle).flatMap((file) => (file.type === "asset" ? file.originalFileNames : []));
      const ofFonts = fonts.flatMap((path) => PACKAGE.exec(path) ?? []).map(licenceIn);
      const all = new Map([...ofFonts, ...ofCode].map((each) => [`${each.name}@${each.version}`, section(each)]));
      const sections = [read("NOTICE"), read("LICENSE"), ...all.values()];
      // With no charset from its host, a browser knows UTF-8 only by the mark.
      const source = `\ufeff${sections.join(`\n\n${"=".repeat(80)}\n\n`)}\n`;
      this.emitFile({ type: "asset", fileName: "notices.txt", source });
    },
  },
});
