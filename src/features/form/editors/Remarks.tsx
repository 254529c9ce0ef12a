import { Info, TriangleAlert } from "lucide-react";
import type { Remark } from "../../../fields/guides/guide.ts";
import { classes } from "../../../ui/classes.ts";
import styles from "./Editors.module.css";

const MOST_SHOWN = 6;

export function Remarks({ remarks = [] }: { remarks: readonly Remark[] | undefined }) {
  const sorted = remarks.toSorted((a, b) => Number(b.isObjection) - Number(a.isObjection));
  return (
    <>
      {sorted.slice(0, MOST_SHOWN).map(({ text, isObjection }, index) => (
        <p key={index} className={classes(styles.remark, isObjection && styles.objection)}>
          {isObjection ? <TriangleAlert aria-label="Warning" /> : <Info />}
          {text}
        </p>
      ))}
      {remarks.length > MOST_SHOWN && <p className={styles.rest}>and {remarks.length - MOST_SHOWN} more</p>}
    </>
  );
}
