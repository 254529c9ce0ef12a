import { Binary, Copy } from "lucide-react";
import { useMemo } from "react";
import { MASK } from "../../credentials/mask.ts";
import { linesOf } from "../../kubernetes/lines.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";
import { copyText } from "../../state/notice.ts";
import { type Output, useIsStale } from "../../state/output/output.ts";
import { selectLine, useSelection } from "../../state/output/selection.ts";
import { offerExplanation, showExplanation } from "../../state/view.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import { CodeView } from "../../ui/code/CodeView.tsx";
import { useBrowsing } from "./browsing.ts";
import { addedLines, diffOf } from "./changes.ts";
import styles from "./Manifests.module.css";
import { nthMatch } from "./search.ts";
import { encodedFiles, type Lens, type Origin, shownThrough } from "./shown.ts";

interface ManifestTextProps {
  manifest: Manifest;
  output: Output;
  lens: Lens;
  pattern: RegExp | undefined;
  /** Of the current match. */
  index: number;
}

export function ManifestText({ manifest, output, lens, pattern, index }: ManifestTextProps) {
  const { id, kind, name, source, role, text } = manifest;
  const isStale = useIsStale();
  const diff = diffOf(output, id);
  const { text: shown, origins } = useMemo(() => shownThrough(lens, manifest), [lens, manifest]);
  const lines = useMemo(() => linesOf(shown), [shown]);
  const added = useMemo(() => addedLines(diff, lines, origins), [diff, lines, origins]);
  const search = useMemo(() => {
    const match = pattern && nthMatch(lines, pattern, index);
    return pattern && { pattern, current: match && { ...match, cause: `${index} ${pattern.source}` } };
  }, [lines, pattern, index]);

  const { selected, decoded, choice } = useSelection();
  const shownLine = (line: number, decodedLine?: number) =>
    origins ? origins.findIndex((each) => each.line === line && each.decodedLine === decodedLine) + 1 : line;
  const isHere = selected?.id === id && selected.side === "current" && !selected.isGone;
  const touched = output.touched.find((each) => each.id === id);
  const onSelect = (chosen: number, by: "pointer" | "keys") => {
    const { line, decodedLine }: Origin = origins?.[chosen - 1] ?? { line: chosen };
    selectLine({ side: "current", id, kind, name, line }, decodedLine);
    if (by === "pointer") offerExplanation();
  };

  // What is copied is what is seen, but never decoded, which would not be the same resource.
  const copied = origins ? shownThrough({ ...lens, decodes: false }, manifest).text : shown;
  const caveat = copied !== text && copied.includes(MASK) ? ", with its credentials masked" : "";
  return (
    <div className={styles.manifest}>
      <div className={styles.bar}>
        <code className={styles.source} title={source}>
          <bdi>{source}</bdi>
        </code>
        {role !== "resource" && <Badge>{role}</Badge>}
        {diff && <Badge tone={diff.status === "added" ? "success" : "accent"}>{diff.status}</Badge>}
        <div className={styles.actions}>
          {encodedFiles(manifest, lens.hidden).length > 0 && (
            <Button size="sm" icon={Binary} onClick={() => useBrowsing.setState({ decodes: !lens.decodes })}>
              {lens.decodes ? "Show base64" : "Decode"}
            </Button>
          )}
          <IconButton
            icon={Copy}
            size="sm"
            label={`Copy this resource${caveat}`}
            disabled={isStale}
            onClick={() => void copyText(`${kind} ${name}${caveat}`, copied)}
          />
        </div>
      </div>
      <CodeView
        key={id}
        label="Manifest text"
        lines={lines}
        language="yaml"
        added={added}
        origins={origins}
        search={search}
        latest={origins ? undefined : touched}
        selected={
          isHere
            ? { line: shownLine(selected.line, decoded?.line) || shownLine(selected.line), cause: choice }
            : undefined
        }
        onSelect={onSelect}
        onOpen={showExplanation}
      />
    </div>
  );
}
