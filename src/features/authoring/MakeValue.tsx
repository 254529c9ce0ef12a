import { Variable } from "lucide-react";
import { useState } from "react";
import type { OutputLine } from "../../kubernetes/compare.ts";
import { useOffer } from "../../state/chart/conventions.ts";
import { useSelection } from "../../state/output/selection.ts";
import { Button } from "../../ui/Button.tsx";
import { lazyDialog } from "../../ui/lazy.tsx";
import styles from "./Authoring.module.css";

const MakeValueDialog = lazyDialog(() => import("./MakeValueDialog.tsx"));

/** Offers to turn the selected line's literal into a value. */
export function MakeValue() {
  const selected = useSelection((selection) => selection.selected);
  const [asked, setAsked] = useState<OutputLine>();
  if (!useOffer("release") || selected?.side !== "current") return null;
  return (
    <>
      <Button
        size="sm"
        icon={Variable}
        command="Make this a value…"
        className={styles.offer}
        onClick={() => setAsked(selected)}
      >
        Make this a value
      </Button>
      {asked && <MakeValueDialog at={asked} onClose={() => setAsked(undefined)} />}
    </>
  );
}
