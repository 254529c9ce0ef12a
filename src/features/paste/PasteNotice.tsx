import { ClipboardPaste, X } from "lucide-react";
import { useMemo, useState } from "react";
import { listed } from "../../core/wording.ts";
import type { FileMap } from "../../engine/dialect.ts";
import { cleanPaste } from "../../paste/clean.ts";
import { originalIn } from "../../paste/record.ts";
import { STAND_INS_FILE } from "../../engine/helm/paste.ts";
import { useChart } from "../../state/chart/chart.ts";
import { editPlace } from "../../state/view.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Strip } from "../../ui/Strip.tsx";
import { TextArea } from "../../ui/TextField.tsx";
import styles from "./Paste.module.css";

function guessesIn(files: FileMap): string[] {
  return [
    ...((files.get("values.yaml") ?? files.get("defaults/main.yml"))?.length ? ["its values"] : []),
    ...(files.has(STAND_INS_FILE) ? ["the named templates that it calls"] : []),
  ];
}

/** Says what was cleaned out of a paste, and what was guessed around it. */
export function PasteNotice() {
  const files = useChart(({ chart }) => (chart && "files" in chart.input ? chart.input.files : undefined));
  const original = useMemo(() => files && originalIn(files), [files]);
  const removed = useMemo(() => cleanPaste(original ?? "").removed, [original]);
  const [shown, setShown] = useState<"notice" | "original" | "nothing">("notice");
  const guesses = files ? guessesIn(files) : [];
  if (original === undefined || shown === "nothing" || removed.length + guesses.length === 0) return null;
  return (
    <Strip
      label="Pasted text"
      tone="accent"
      icon={ClipboardPaste}
      message={
        <>
          {guesses.length > 0 && <strong>The paste came without {listed(guesses)}, so those are guesses. </strong>}
          {removed.length > 0 && `Removed: ${listed(removed)}.`}
        </>
      }
      actions={
        <>
          {files?.has(STAND_INS_FILE) && (
            <Button size="sm" onClick={() => editPlace({ file: STAND_INS_FILE, line: 1 })}>
              Edit stand-ins
            </Button>
          )}
          <Button
            size="sm"
            aria-expanded={shown === "original"}
            onClick={() => setShown(shown === "original" ? "notice" : "original")}
          >
            {shown === "original" ? "Hide original" : "Show original"}
          </Button>
          <IconButton size="sm" icon={X} label="Dismiss" onClick={() => setShown("nothing")} />
        </>
      }
    >
      {shown === "original" && (
        <TextArea className={styles.original} aria-label="Original text" readOnly wrap="off" value={original} />
      )}
    </Strip>
  );
}
