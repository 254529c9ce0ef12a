import { keepPreviousData, queryOptions, skipToken, useQuery } from "@tanstack/react-query";
import { CircleAlert, CircleCheck } from "lucide-react";
import { type FormEvent, useEffect, useId, useState } from "react";
import type { OutputLine } from "../../kubernetes/compare.ts";
import { loadChartFiles } from "../../state/chart/chart-files.ts";
import { sourceOf, useChart } from "../../state/chart/chart.ts";
import { type SettledRender, useSettled } from "../../state/output/settled.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/TextField.tsx";
import styles from "./Authoring.module.css";
import { applyToChart } from "./changes.ts";
import { FileChange } from "./FileChange.tsx";

const textOf = (bytes: Uint8Array | undefined) => new TextDecoder().decode(bytes);

const trialQuery = (render: SettledRender | undefined, { id, line }: OutputLine, path: string | undefined) =>
  queryOptions({
    queryKey: ["lift", render?.id, id, line, path],
    queryFn: render
      ? async ({ signal }) => {
          await loadChartFiles();
          const source = await sourceOf(useChart.getState().chart!);
          const reply = await render.inspector.lift(render.current, { source, id, line, path }, signal);
          return {
            files: source.files,
            reply: reply ?? { reason: "The trial was stopped. Close this, and try again." },
          };
        }
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

export default function MakeValueDialog({ at, onClose }: { at: OutputLine; onClose: () => void }) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  // Enter may come before the trial of the last key has ended.
  const [isConfirmed, setConfirmed] = useState(false);
  const render = useSettled((state) => state.render);
  const { data: trial, isPlaceholderData } = useQuery(trialQuery(render, at, typed?.trim()));
  const isCurrent = trial !== undefined && !isPlaceholderData;
  const lift = trial && "changes" in trial.reply ? trial.reply : undefined;
  const reason = isCurrent && "reason" in trial.reply ? trial.reply.reason : undefined;

  useEffect(() => {
    if (!isConfirmed || !isCurrent || !lift) return;
    onClose();
    applyToChart(lift.changes, `${lift.path} is now a value`);
  }, [isConfirmed, isCurrent, lift, onClose]);

  const submit = (event: FormEvent) => {
    event.preventDefault();
    setConfirmed(true);
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={id} disabled={reason !== undefined}>
        Make it a value
      </Button>
    </>
  );
  return (
    <Dialog
      title="Make this a value"
      description="The text moves from the template to the chart’s defaults, and gets a field in the form."
      className={styles.dialog}
      actions={actions}
      onClose={onClose}
    >
      <form id={id} className={styles.form} onSubmit={submit}>
        <label htmlFor={`${id}-path`}>Path</label>
        <TextField
          id={`${id}-path`}
          mono
          value={typed ?? lift?.ownPath ?? ""}
          onChange={({ target }) => {
            setTyped(target.value);
            setConfirmed(false);
          }}
        />
        {reason ? (
          <p key="refusal" role="alert" className={styles.verdict}>
            <CircleAlert size={16} />
            {reason}
          </p>
        ) : (
          <output className={styles.verdict}>
            {isCurrent && <CircleCheck size={16} />}
            {isCurrent ? "Rendered with these changes: the output is the same, byte for byte." : "Trying it…"}
          </output>
        )}
      </form>
      {trial &&
        Array.from(lift?.changes ?? [], ([path, bytes]) => (
          <FileChange key={path} path={path} before={textOf(trial.files.get(path))} after={textOf(bytes)} />
        ))}
    </Dialog>
  );
}
