import { counted } from "../../core/wording.ts";
import type { ResourceDiff } from "../comparison/model.ts";
import type { Report, Sentence, Severity, VerdictItem } from "./model.ts";
import { printedLine, unifiedLines } from "./unified.ts";

/** GitHub takes 65,536 characters in a comment. The rest is for the frame, and for the user's own words. */
const LONGEST_REPORT = 60_000;
const LONGEST_DIFF = 8000;
const LONGEST_CODE = 500;
const MOST_DETAILS = 20;

const MARKS: Record<Severity, string> = { danger: "🛑 ", warning: "⚠️ ", note: "" };

const oneLine = (text: string): string =>
  text.replace(/[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, "\ufffd");

const fenceFor = (text: string, least: number): string =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** Nothing inside a code span is a link, a mention or HTML. */
function code(stranger: string): string {
  const text = oneLine(stranger).slice(0, LONGEST_CODE).toWellFormed() || " ";
  const [fence, padding] = [fenceFor(text, 1), /^`|`$/.test(text) ? " " : ""];
  return fence + padding + text + padding + fence;
}

const inMarkdown = (sentence: Sentence): string =>
  sentence.map((part) => (typeof part === "string" ? part : code(part.text))).join("");

function detailsOf({ details }: VerdictItem): string[] {
  const hidden = details.length - MOST_DETAILS;
  const lines = [...details.slice(0, MOST_DETAILS).map(inMarkdown), ...(hidden > 0 ? [`…and ${hidden} more.`] : [])];
  return lines.map((line) => `- ${line}`);
}

/** A summary is HTML, in which a code span does not work, so it holds only our own words. */
const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

function sectionOf(diff: ResourceDiff): string {
  const status = diff.status === "renamed" ? `renamed from ${code(diff.nameBefore!)}` : diff.status;
  const heading = `**${code(diff.kind)} ${code(diff.name)}** ${status}${diff.folded ? `; folded: ${diff.folded}` : ""}`;
  const lines = unifiedLines(diff).map((line) => oneLine(printedLine(line)));
  let length = 0;
  const shown = lines.filter((line) => (length += line.length + 1) <= LONGEST_DIFF);
  const body = [
    ...shown,
    ...(shown.length < lines.length ? [`@@ ${lines.length - shown.length} more lines @@`] : []),
  ].join("\n");
  const fence = fenceFor(body, 3);
  return body === "" ? heading : `${heading}\n\n${fence}diff\n${body}\n${fence}`;
}

/** For a pull request: the verdict, then as many of the changes as a comment holds. */
export function markdownReport({ names, verdict, diffs }: Report): string {
  let room = LONGEST_REPORT;
  const fitting = (texts: readonly string[]) =>
    texts.filter((text) => text.length + 2 <= room && (room -= text.length + 2) >= 0);
  const items = verdict.items.map(({ severity, sentence }) => `- ${MARKS[severity]}${inMarkdown(sentence)}`);
  const parts = [
    `### ${MARKS[verdict.severity]}${verdict.headline}`,
    `${code(names.before)} → ${code(names.after)}${verdict.tally && `: ${verdict.tally}`}`,
    fitting(items).join("\n"),
  ];

  const details = fitting(
    verdict.items.flatMap((item) =>
      item.details.length > 0 ? [inMarkdown(item.sentence), "", ...detailsOf(item)].join("\n") : [],
    ),
  );
  if (details.length > 0) parts.push(folded("In detail", details.join("\n\n")));

  const shown = diffs.filter(({ isOnlyNoise }) => !isOnlyNoise);
  const sections = fitting(shown.map(sectionOf));
  const omitted = shown.length - sections.length;
  if (omitted > 0) sections.push(`${counted(omitted, "more resource")} did not fit in a comment.`);
  if (shown.length > 0) parts.push(folded(`Changes to ${counted(shown.length, "resource")}`, sections.join("\n\n")));
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
