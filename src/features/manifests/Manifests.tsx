import { Copy, FileCode, FileMinus } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { type ManifestDiff, originOf } from "../../kubernetes/compare.ts";
import { linesOf } from "../../kubernetes/lines.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";
import type { Span } from "../../kubernetes/word-diff.ts";
import { copyText } from "../../state/notice.ts";
import type { Output } from "../../state/output.ts";
import { selectLine, useSelection } from "../../state/selection.ts";
import { offerExplanation, showExplanation, useView } from "../../state/view.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import { CodeView } from "../../ui/code/CodeView.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Split } from "../../ui/Split.tsx";
import styles from "./Manifests.module.css";
import { ResourceList } from "./ResourceList.tsx";

function addedLines(diff: ManifestDiff | undefined): Map<number, Span[]> {
  const added = new Map<number, Span[]>();
  for (const { afterStart, addedCount, words } of diff?.status === "changed" ? diff.changes : []) {
    for (let at = 0; at < addedCount; at++) added.set(afterStart + at, words[at]?.after ?? []);
  }
  return added;
}

function ManifestText({ manifest, output }: { manifest: Manifest; output: Output }) {
  const { id, kind, name, source, role, text } = manifest;
  const diff = output.diffs.find((each) => each.id === id);
  const lines = useMemo(() => linesOf(text), [text]);
  const added = useMemo(() => addedLines(diff), [diff]);
  const { selected, choice } = useSelection();
  const isHere = selected?.id === id && selected.side === "current" && !selected.isGone;
  const onSelect = (line: number, by: "pointer" | "keys") => {
    selectLine({ side: "current", id, kind, name, line });
    if (by === "pointer") offerExplanation();
  };
  return (
    <div className={styles.manifest}>
      <div className={styles.bar}>
        <code className={styles.source} title={source}>
          <bdi>{source}</bdi>
        </code>
        {role !== "resource" && <Badge>{role}</Badge>}
        {diff && <Badge tone={diff.status === "added" ? "success" : "accent"}>{diff.status}</Badge>}
        <IconButton
          icon={Copy}
          size="sm"
          label="Copy this resource"
          className={styles.copy}
          onClick={() => void copyText(`${kind} ${name}`, text)}
        />
      </div>
      <CodeView
        key={id}
        label="Manifest text"
        documentId={id}
        lines={lines}
        language="yaml"
        added={added}
        latest={output.touched.find((each) => each.id === id)}
        selected={isHere ? { line: selected.line, cause: choice } : undefined}
        onSelect={onSelect}
        onOpen={showExplanation}
      />
    </div>
  );
}

const showSilent = () => useView.setState({ showsSilent: true });

/** `silent` lists the templates that printed nothing. It is drawn only on request, since it needs a trace. */
export function Manifests({ output, silent }: { output: Output; silent: ReactNode }) {
  const showsSilent = useView((view) => view.showsSilent);
  const { manifests } = output;
  const wanted = useView((view) => view.selectedManifest);
  const selected =
    manifests.find(({ id }) => id === wanted?.id) ??
    (wanted && manifests.find((manifest) => originOf(manifest) === originOf(wanted))) ??
    manifests.find(({ workloads }) => workloads.length > 0) ??
    manifests[0];
  if (!selected && !showsSilent) {
    return (
      <EmptyState
        icon={FileCode}
        title="No manifests"
        action={<Button onClick={showSilent}>Show what stopped them</Button>}
      >
        With these values every template prints nothing. Switch a component on in the form.
      </EmptyState>
    );
  }
  const list = (
    <div className={styles.list}>
      <ResourceList output={output} selected={showsSilent ? undefined : selected} />
      <button type="button" className={styles.silent} aria-pressed={showsSilent} onClick={showSilent}>
        <FileMinus />
        <span>Printed nothing</span>
      </button>
    </div>
  );
  const text = selected && !showsSilent ? <ManifestText manifest={selected} output={output} /> : silent;
  return (
    <Split
      id="manifests"
      label="Resize the list of resources"
      first={{ content: list, defaultSize: "32%", minSize: 140 }}
      second={{ content: text, minSize: 200 }}
    />
  );
}
