import { type FormEvent, useId, useState } from "react";
import { HELM_AUTHORING_KIT as KIT } from "../../engine/helm/authoring/kit.ts";
import { EXAMPLES, openExample } from "../../sources/examples.ts";
import { openChart } from "../../state/chart/opening.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import { TextField } from "../../ui/TextField.tsx";
import styles from "./NewChartDialog.module.css";

const CHARTS = ["web-service", "stateful-operator", "multi-tenant"];
const STARTS = EXAMPLES.filter(({ id }) => CHARTS.includes(id)).map(({ id, title }) => ({ value: id, label: title }));

export default function NewChartDialog({ onClose }: { onClose: () => void }) {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [start, setStart] = useState(STARTS[0]!.value);
  const name = typed.trim();
  const fault = KIT.faultInName(name);

  const create = (event: FormEvent) => {
    event.preventDefault();
    onClose();
    void openChart(name, async () => {
      const example = await openExample(fetch, start);
      return { input: { ...example, files: KIT.renamed(example.files, name) } };
    });
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={id} disabled={fault !== undefined}>
        Create
      </Button>
    </>
  );
  return (
    <Dialog
      title="New chart"
      description="Start from an example under your own name. Export gives you its files."
      className={styles.dialog}
      actions={actions}
      onClose={onClose}
    >
      <form id={id} className={styles.form} onSubmit={create}>
        <label htmlFor={`${id}-name`}>Name</label>
        <TextField
          id={`${id}-name`}
          value={typed}
          placeholder="my-service"
          aria-invalid={name !== "" && fault !== undefined}
          onChange={(event) => setTyped(event.target.value)}
        />
        {name && fault && <p role="alert">{fault}</p>}
        <div className={styles.start}>
          <SegmentedControl label="Start from" options={STARTS} value={start} onChange={setStart} />
          <p>{EXAMPLES.find((example) => example.id === start)?.summary}</p>
        </div>
      </form>
    </Dialog>
  );
}
