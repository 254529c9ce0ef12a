import { Variable } from "lucide-react";
import { useRef, useState } from "react";
import type { OutputLine } from "../../kubernetes/compare.ts";
import { useOffer } from "../../state/conventions.ts";
import { useSelection } from "../../state/selection.ts";
import { Button } from "../../ui/Button.tsx";
import { lazyDialog } from "../../ui/lazy.tsx";
import styles from "./Authoring.module.css";

const MakeValueDialog = lazyDialog(() => import("./MakeValueDialog.tsx"));

/** Offers to turn the selected line's literal into a value. */
export function MakeValue() {
  const selected = useSelection((selection) => selection.selected);
  const [asked, setAsked] = useState<OutputLine>();
  const button = useRef<HTMLButtonElement>(null);
  if (!useOffer("release") || selected?.side !== "current") return null;
  const close = () => {
    setAsked(undefined);
    requestAnimationFrame(() => button.current?.focus());
  };
  return (
    <>
      <Button
        ref={button}
        size="sm"
        icon={Variable}
        command="Make this a value…"
        className={styles.offer}
        onClick={() => setAsked(selected)}
      >
        Make this a value
      </Button>
      {asked && <MakeValueDialog at={asked} onClose={close} />}
    </>
  );
}
