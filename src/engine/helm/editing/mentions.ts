// Names are found by their spelling, since a template that is being typed seldom parses.
import { decodeUtf8 } from "../../../core/bytes.ts";
import { memoized } from "../../../core/memoized.ts";
import type { Mention, Named } from "../../editing.ts";
import type { TemplateFile } from "../scope.ts";

interface Found extends Mention {
  kind: Named["kind"] | "definition";
}

const LONGEST_QUOTE = 200;
const COMMENT = /\{\{(?:-\s)?\/\*[\s\S]*?(?:\*\/|$)/g;
const NAME = /\b(define|block|include|template)\s+"([^"]+)"|\.Values\.(\w+(?:\.\w+)*)/g;

/** `index` and `offset` count from 0. */
export const mentionAt = (name: string, file: string, line: string, index: number, offset: number): Mention => ({
  name,
  location: { file, line: index + 1, column: offset + 1 },
  text: line.slice(0, LONGEST_QUOTE).trim(),
});

export const mentionsIn = memoized(({ file, text }: TemplateFile): Found[] =>
  decodeUtf8(text)
    .replace(COMMENT, (comment) => comment.replace(/./g, " "))
    .split("\n")
    .flatMap((line, at) =>
      Array.from(line.matchAll(NAME), ({ 1: keyword, 2: template, 3: value, index }): Found => {
        const kind = value ? "value" : keyword === "define" || keyword === "block" ? "definition" : "template";
        return { kind, ...mentionAt(template ?? value!, file, line, at, index) };
      }),
    ),
);
