import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  agrees,
  type Answer,
  ANSWER_LINE,
  isSnippetLine,
  snippetFiles,
  SNIPPETS_FOLDER,
} from "../../src/engine/conformance/snippets.ts";
import { askHelm } from "./ask.ts";

/** Bytes outside ASCII are escaped, so that the fixture stays readable text. */
const quote = (text: string): string =>
  JSON.stringify(text).replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

const answerLine = (version: string, answer: Answer): string =>
  "output" in answer ? `  ${version}= ${quote(answer.output)}` : `  ${version}! ${quote(answer.error)}`;

export async function recordSnippets(only: RegExp): Promise<void> {
  for (const file of snippetFiles().filter((name) => only.test(name))) {
    const path = join(SNIPPETS_FOLDER, file);
    const lines = readFileSync(path, "utf8")
      .split("\n")
      .filter((line) => !ANSWER_LINE.test(line));
    const templates = lines.filter(isSnippetLine);
    const [helm4, helm3] = await Promise.all([askHelm(4, templates), askHelm(3, templates)]);
    let next = 0;
    const recorded = lines.flatMap((line) => {
      if (!isSnippetLine(line)) return line;
      const [four, three] = [helm4[next]!, helm3[next++]!];
      return agrees(four, three) ? [line, answerLine("", four)] : [line, answerLine("4", four), answerLine("3", three)];
    });
    writeFileSync(path, recorded.join("\n"));
    console.log(`${file}: ${templates.length} snippets`);
  }
}
