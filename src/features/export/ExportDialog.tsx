import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { CircleAlert, Download, Info } from "lucide-react";
import { RadioGroup } from "radix-ui";
import { Fragment, useState } from "react";
import type { Format } from "../../export/choices.ts";
import { useShowsCredentials } from "../../state/output/credentials.ts";
import { download } from "../../state/download.ts";
import { notify } from "../../state/notice.ts";
import { showProblems } from "../../state/view.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { EmptyState, Loading } from "../../ui/EmptyState.tsx";
import { offeredFormats, useExportChoices } from "./choices.ts";
import styles from "./ExportDialog.module.css";
import { ExportOptions } from "./ExportOptions.tsx";
import { Preview } from "./Preview.tsx";
import { useExporter } from "./useExporter.ts";

function Formats({ format }: { format: Format }) {
  return (
    <RadioGroup.Root
      className={styles.formats}
      aria-label="Format"
      value={format}
      onValueChange={(value) => useExportChoices.setState({ format: value as Format })}
    >
      {offeredFormats().map(({ id, section, label }, at) => (
        <Fragment key={id}>
          {section !== offeredFormats()[at - 1]?.section && <span className={styles.section}>{section}</span>}
          <RadioGroup.Item value={id} className={styles.format}>
            {label}
          </RadioGroup.Item>
        </Fragment>
      ))}
    </RadioGroup.Root>
  );
}

function Notes({ notes }: { notes: readonly string[] }) {
  return (
    <ul className={styles.notes} aria-label="Notes">
      {notes.map((note) => (
        <li key={note}>
          <Info />
          <p>{note.split("`").map((part, at) => (at % 2 === 0 ? part : <code key={at}>{part}</code>))}</p>
        </li>
      ))}
    </ul>
  );
}

export default function ExportDialog({ onClose }: { onClose: () => void }) {
  const choices = useExportChoices();
  const showsCredentials = useShowsCredentials();
  const { revision, exporter, error: failure } = useExporter();
  const [wanted, setWanted] = useState<{ format: Format; path: string }>();
  const path = wanted?.format === choices.format ? wanted.path : undefined;
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["export", revision, choices, path, showsCredentials],
    queryFn: exporter
      ? async () => ({ exporter, choices, outline: await exporter.remote.outline(choices, path, showsCredentials) })
      : skipToken,
    placeholderData: (previous) => (previous?.exporter === exporter ? previous : undefined),
    gcTime: 0,
  });
  const outline = typeof data?.outline === "object" ? data.outline : undefined;
  const refusal = typeof data?.outline === "string" ? data.outline : (failure ?? error)?.message;
  const { mutate: save, isPending: isSaving } = useMutation({
    mutationFn: () => exporter!.remote.download(choices),
    onSuccess: ({ name, content, type }) => download(name, content, type),
    onError: ({ message }) => notify("danger", `Nothing was downloaded. ${message}`),
  });
  const toProblems = () => {
    onClose();
    showProblems();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Close</Button>
      <Button variant="primary" icon={Download} disabled={!outline} onClick={() => isSaving || save()}>
        {isSaving ? "Packing" : "Download"} {outline?.downloadName}
      </Button>
    </>
  );
  return (
    <Dialog
      title="Export"
      description="Take your work to the tool that deploys it."
      className={styles.dialog}
      actions={actions}
      onClose={onClose}
    >
      <div className={styles.body}>
        <Formats format={choices.format} />
        <div className={styles.main} aria-busy={isPlaceholderData}>
          {exporter && (
            <ExportOptions exporter={exporter} hasSecretFile={outline?.files.some((file) => file.isSecret) ?? false} />
          )}
          {!outline && refusal === undefined && <Loading>Preparing the export…</Loading>}
          {refusal !== undefined && (
            <div role="alert" className={styles.refusal}>
              <EmptyState
                icon={CircleAlert}
                title="Nothing to export"
                action={exporter?.fault && <Button onClick={toProblems}>Show the problems</Button>}
              >
                {refusal}
              </EmptyState>
            </div>
          )}
          {data && outline && (
            <>
              <Preview
                outline={outline}
                onChoose={(chosen) => setWanted({ format: choices.format, path: chosen })}
                readText={() => data.exporter.remote.text(data.choices, outline.preview.path)}
              />
              <Notes notes={[data.exporter.fault ?? [], outline.notes].flat()} />
            </>
          )}
        </div>
      </div>
    </Dialog>
  );
}
