import { useId } from "react";
import { blanksFor, isOfManifests } from "../../export/choices.ts";
import type { Parts } from "../../export/rendered.ts";
import { Switch } from "../../ui/Switch.tsx";
import { TextField } from "../../ui/TextField.tsx";
import { useExportChoices } from "./choices.ts";
import styles from "./ExportDialog.module.css";
import type { RunningExporter } from "./useExporter.ts";

const PARTS = [
  ["hooks", "Hooks"],
  ["uninstall-hooks", "Uninstall hooks"],
  ["tests", "Tests"],
  ["crds", "CRDs"],
] as const;

interface ToggleProps {
  choice: keyof Parts | "asFlags" | "separatesCredentials";
  label: string;
  count?: number;
}

function Toggle({ choice, label, count }: ToggleProps) {
  const id = useId();
  const isOn = useExportChoices((choices) => choices[choice]);
  return (
    <div className={styles.toggle}>
      <Switch
        id={id}
        checked={isOn && count !== 0}
        disabled={count === 0}
        onCheckedChange={(checked) => useExportChoices.setState({ [choice]: checked })}
      />
      <label htmlFor={id}>{label}</label>
      {count !== undefined && <span className={styles.count}>{count}</span>}
    </div>
  );
}

function Entry({
  choice,
  label,
  chartName,
}: {
  choice: "gitUrl" | "gitPath" | "secretsUrl";
  label: string;
  chartName: string;
}) {
  const id = useId();
  const text = useExportChoices((choices) => choices[choice]);
  return (
    <div className={styles.entry}>
      <label htmlFor={id}>{label}</label>
      <TextField
        id={id}
        value={text}
        placeholder={blanksFor(chartName)[choice]}
        onChange={({ target }) => useExportChoices.setState({ [choice]: target.value })}
      />
    </div>
  );
}

export function ExportOptions({ exporter, hasSecretFile }: { exporter: RunningExporter; hasSecretFile: boolean }) {
  const { chartName, parts, needsGit, fault } = exporter;
  const format = useExportChoices((choices) => choices.format);
  if (format === "package" || format === "folder" || format === "patch") return null;
  const countOf = (part: string) => (fault ? undefined : parts.filter((each) => each === part).length);
  const asksForGit = (format === "argo-cd" || format === "flux") && needsGit;
  const asksForSecrets = format === "argo-cd" && hasSecretFile;
  return (
    <>
      <div className={styles.options}>
        {isOfManifests(format) &&
          PARTS.map(([part, label]) => <Toggle key={part} choice={part} label={label} count={countOf(part)} />)}
        {format === "command" && <Toggle choice="asFlags" label="Values as flags" />}
        {format !== "one-file" && format !== "by-resource" && (
          <Toggle choice="separatesCredentials" label="Keep credentials apart" />
        )}
      </div>
      {(asksForGit || asksForSecrets) && (
        <div className={styles.entries}>
          {asksForGit && <Entry choice="gitUrl" label="Git repository" chartName={chartName} />}
          {asksForGit && <Entry choice="gitPath" label="The chart’s folder in it" chartName={chartName} />}
          {asksForSecrets && (
            <Entry choice="secretsUrl" label="Private repository for credentials" chartName={chartName} />
          )}
        </div>
      )}
    </>
  );
}
