import { ChevronDown, GitCompareArrows } from "lucide-react";
import { useState } from "react";
import type { ManifestDiff, OutputLine } from "../../kubernetes/compare.ts";
import type { Output } from "../../state/output.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import styles from "./Diff.module.css";
import { DiffRows } from "./DiffRows.tsx";
import { STATUS_ICONS } from "./ResourceHeader.tsx";

function summaryOf(diffs: readonly ManifestDiff[]): string {
  return (["changed", "added", "removed"] as const)
    .map((status) => ({ status, count: diffs.filter((diff) => diff.status === status).length }))
    .filter(({ count }) => count > 0)
    .map(({ status, count }) => `${count} ${status}`)
    .join(" · ");
}

export function Diff({ output }: { output: Output }) {
  const { diffs, touched, comparedWithDefaults } = output;
  const [jump, setJump] = useState<{ since: readonly OutputLine[]; id: string }>();
  if (diffs.length === 0) {
    return (
      <EmptyState icon={GitCompareArrows} title="No changes">
        {comparedWithDefaults
          ? "The output is the same as with the chart’s defaults. Change a value to see what it does."
          : "The chart’s defaults do not render, so edits are compared with the first values that did. Change a value to see what it does."}
      </EmptyState>
    );
  }
  const summary = (
    <Button variant="ghost" size="sm">
      {summaryOf(diffs)}
      <ChevronDown />
    </Button>
  );
  return (
    <div className={styles.diff}>
      <div className={styles.bar}>
        <p className={styles.side}>
          {comparedWithDefaults ? "Chart defaults" : "First working values"}
          {!comparedWithDefaults && <span className={styles.aside}>the defaults do not render</span>}
        </p>
        <div className={styles.side}>
          Your values
          <Menu trigger={summary} align="end">
            {diffs.map(({ id, kind, name, status }) => (
              <MenuItem key={id} icon={STATUS_ICONS[status]} onSelect={() => setJump({ since: touched, id })}>
                <span>
                  <span className={styles.aside}>{kind}</span> {name}
                </span>
              </MenuItem>
            ))}
          </Menu>
        </div>
      </div>
      <section className={styles.rows} aria-label="Changes">
        <DiffRows output={output} jump={jump?.since === touched ? jump : undefined} />
      </section>
    </div>
  );
}
