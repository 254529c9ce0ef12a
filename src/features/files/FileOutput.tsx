import { FileOutput as Icon } from "lucide-react";
import { useMemo, useState } from "react";
import { linesOf } from "../../kubernetes/lines.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";
import { maskManifest } from "../../kubernetes/masking.ts";
import { useHiddenCredentials } from "../../state/output/credentials.ts";
import { selectLine } from "../../state/output/selection.ts";
import { editPlace, useView } from "../../state/view.ts";
import { CodeView } from "../../ui/code/CodeView.tsx";
import { EmptyState, Loading } from "../../ui/EmptyState.tsx";
import type { FileStudy } from "../../worker/inspector/file-study.ts";
import { useFileStudy, useLinkedLine } from "./inquiries.ts";

/** Line 0 is the heading of its manifest. */
interface Row {
  manifest: Manifest;
  line: number;
}

/** A helper has a part in nearly every resource, and each that is shown must be searched for credentials at every key. */
const MOST_CALLERS = 8;

/** What the file prints or else what it has a part in: by its line `line`, if that has any. */
function relatedTo(
  file: string,
  line: number | undefined,
  manifests: readonly Manifest[],
  study: FileStudy | undefined,
) {
  const own = manifests.filter((manifest) => manifest.file === file);
  if (own.length > 0 || !study?.links.size) return own;
  const linked = manifests.filter(({ id }) => study.links.has(id));
  const byLine = linked.filter(
    ({ id }) => line !== undefined && study.links.get(id)!.some((each) => each.includes(line)),
  );
  // An edit to a named template may have renamed all that it has a part in.
  return [byLine, linked].find(({ length }) => length > 0) ?? manifests;
}

function OutputOf({ file, manifests }: { file: string; manifests: readonly Manifest[] }) {
  const { study, isCurrent } = useFileStudy(file);
  const hidden = useHiddenCredentials();
  const linkedLine = useLinkedLine();
  const [chosen, choose] = useState<number>();

  // Line numbers are those of the study, so the choice of resources holds still while the user types.
  const [line, setLine] = useState<number>();
  if (isCurrent && linkedLine.by === "template" && linkedLine.line !== line) setLine(linkedLine.line);
  const related = useMemo(() => relatedTo(file, line, manifests, study), [file, line, manifests, study]);

  const { rows, lines } = useMemo(() => {
    const shown = related.some((manifest) => manifest.file === file) ? related : related.slice(0, MOST_CALLERS);
    const texts = shown.map((each, at) => [
      `# ${each.kind} ${each.name}${related.length > 1 ? ` (${at + 1} of ${related.length})` : ""}`,
      ...linesOf(hidden ? maskManifest(each, hidden) : each.text),
    ]);
    return {
      rows: texts.flatMap((text, at) => text.map((_, line): Row => ({ manifest: shown[at]!, line }))),
      lines: texts.flat(),
    };
  }, [related, file, hidden]);

  const linksOf = ({ manifest, line }: Row) => study?.links.get(manifest.id)?.[line - 1] ?? [];
  const linked = rows.flatMap((row, at) =>
    linkedLine.line !== undefined && linksOf(row).includes(linkedLine.line) ? at : [],
  );
  const marked = linkedLine.by === "output" ? chosen : linked[0];

  if (rows.length === 0) {
    if (!study && !isCurrent) return <Loading>Tracing the file…</Loading>;
    return (
      <EmptyState icon={Icon} title="No resource comes from this file">
        In a template, the dimmed branches are those that your values leave out. The Diff tab shows what an edit to any
        other file changes.
      </EmptyState>
    );
  }
  return (
    <CodeView
      label="Output of the file"
      language="yaml"
      lines={lines}
      origins={rows}
      linked={new Set(linked)}
      selected={marked === undefined ? undefined : { line: marked + 1, cause: linkedLine }}
      onSelect={(number) => {
        const row = rows[number - 1]!;
        choose(number - 1);
        useLinkedLine.setState({ line: linksOf(row)[0], by: "output" });
        if (row.line > 0) selectLine({ ...row.manifest, side: "current", line: row.line });
      }}
      onOpen={() => editPlace({ file, line: linkedLine.line })}
    />
  );
}

/** What the file in hand prints or, if it holds named templates, the resources that they have a part in. */
export default function FileOutput({ manifests }: { manifests: readonly Manifest[] }) {
  const file = useView((view) => view.file);
  return file === undefined ? (
    <Loading>Reading the files…</Loading>
  ) : (
    <OutputOf key={file} file={file} manifests={manifests} />
  );
}
