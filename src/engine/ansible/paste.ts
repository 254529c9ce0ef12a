import type { PasteKit } from "../paste.ts";
import { META_FILE } from "./layout.ts";

export const ANSIBLE_PASTE_KIT: PasteKit = {
  filesOf({ name, fileName, template, values, standIns }) {
    const texts = {
      [META_FILE]: `galaxy_info:\n  role_name: ${JSON.stringify(name)}\n  description: Made around a pasted template\n`,
      "defaults/main.yml": values,
      ...Object.fromEntries(Array.from(standIns, ([file, text]) => [`templates/${file}`, text])),
      [`templates/${fileName}`]: template,
    };
    return new Map(Object.entries(texts).map(([file, text]) => [file, new TextEncoder().encode(text)]));
  },
  imageAt: (keys) => ["repository", "tag"].map((key) => `{{ ${[...keys, key].join(".")} }}`).join(":"),
  missingIn: ({ message }) =>
    /(?:has no file "|template not found: ')(\w[\w.-]*)(?:" in templates\/|'$)/.exec(message)?.[1],
};
