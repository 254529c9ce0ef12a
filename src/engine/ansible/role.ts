import { decodeUtf8 } from "../../core/bytes.ts";
import { failure } from "../../core/diagnostic.ts";
import { memoized } from "../../core/memoized.ts";
import type { FileMap, RenderOptions } from "../dialect.ts";
import { matches } from "../helm/chart/pattern.ts";
import { parseShellPattern } from "../helm/chart/shell-pattern.ts";
import { SourceFile } from "../helm/chart/source.ts";
import type { Source } from "../jinja/host.ts";
import { stackerOf, type Target, templatesAmong } from "./layout.ts";

export const templateIn = memoized(({ file, text }: SourceFile): Source => ({
  text: decodeUtf8(text),
  location: { file },
}));

/** Undefined for a path that leads out of the role. */
function normalized(path: string): string | undefined {
  const steps: string[] = [];
  for (const step of path.split("/")) {
    if (step === ".." && steps.pop() === undefined) return undefined;
    if (step !== ".." && step !== "." && step !== "") steps.push(step);
  }
  return steps.join("/");
}

/** Where Ansible looks for the files that the template at `root` names. */
export const foldersFor = (folder: "templates" | "files", root: string): string[] =>
  [".", `${root}/..`].flatMap((base) => [`${base}/${folder}`, base]);

/** The opened files. One whose bytes are unchanged stays the same object in the next `Role`. */
export class Role {
  readonly files = new Map<string, SourceFile>();
  readonly templates: readonly string[];
  readonly #stackFor: (target: Target) => string[];

  constructor(files: FileMap, previous?: Role) {
    for (const [path, bytes] of files) {
      const known = previous?.files.get(path);
      this.files.set(path, known?.bytes === bytes ? known : new SourceFile(path, bytes));
    }
    this.templates = templatesAmong([...files.keys()]);
    this.#stackFor = stackerOf([...files.keys()]);
  }

  /** Lowest first. */
  variableFiles(target: Target): SourceFile[] {
    return this.#stackFor(target).map((path) => this.files.get(path)!);
  }

  template(path: string): Source {
    return templateIn(this.files.get(path)!);
  }

  find(name: string, folders: readonly string[]): SourceFile | undefined {
    return folders.map((folder) => this.files.get(normalized(`${folder}/${name}`) ?? "")).find(Boolean);
  }

  /** Throws a `Failure` if `showOnly` asks for a template that there is not. */
  rendered({ showOnly = [], skippedTemplates = [] }: RenderOptions): string[] {
    if (showOnly.length > 0) return [...new Set(showOnly.flatMap((wanted) => this.#matching(wanted)))];
    const skipped = new Set(skippedTemplates);
    return this.templates.filter((file) => !skipped.has(file));
  }

  #matching(wanted: string): string[] {
    if (this.files.has(wanted)) return [wanted];
    const { pieces, malformed } = parseShellPattern(wanted);
    const found = malformed ? [] : this.templates.filter((path) => matches(pieces, path));
    if (found.length > 0) return found;
    const example = this.templates[0] ? `: give a path such as ${this.templates[0]}` : "";
    throw failure("option", `the role has no template ${wanted}${example}`);
  }
}
