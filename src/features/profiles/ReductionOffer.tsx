import { Scissors, X } from "lucide-react";
import { useMemo } from "react";
import { counted } from "../../core/wording.ts";
import { stack } from "../../fields/merge.ts";
import { leavesOf } from "../../fields/repeats.ts";
import { EMPTY_MAP, type Value } from "../../fields/value.ts";
import { useFieldTree } from "../../state/chart/chart.ts";
import { valuesIn } from "../../state/values/edits.ts";
import { useLayers } from "../../state/values/layers.ts";
import { reduceToDifferences, stacksAround, useReducing, withdrawOffer } from "../../state/values/reducing.ts";
import { useCopies } from "../../state/disk/saving.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { classes } from "../../ui/classes.ts";
import styles from "./Banner.module.css";

/** Fewer are more likely pinned on purpose than left over from a copy. */
const FEWEST_REPEATS = 5;

/** Judges a file as it came from disk, so that the offer holds still during typing and costs it nothing. */
function offerFor(id: number, imported: string, defaults: Value) {
  const inherited = stacksAround(id).map(({ below }) =>
    stack(
      defaults,
      below.map(({ text }) => valuesIn(text)),
    ),
  );
  const leaves = leavesOf(valuesIn(imported) ?? EMPTY_MAP, inherited);
  const repeats = leaves.filter(({ isRepeat }) => isRepeat).length;
  return repeats >= Math.max(FEWEST_REPEATS, leaves.length / 2) ? [{ id, repeats, total: leaves.length }] : [];
}

/** Offers to reduce a file from disk that mostly repeats what lies below it. */
export function ReductionOffer() {
  const tree = useFieldTree();
  // Where maps do not merge, a file has to repeat what it keeps.
  const defaults = tree?.merging === "deep" ? tree.defaults : undefined;
  const fileIds = useLayers(({ profile }) => profile.fileIds);
  const copies = useCopies((state) => state.copies);
  const { isWorking, withdrawn } = useReducing();
  const offer = useMemo(() => {
    const open = fileIds.filter((id) => !withdrawn.includes(id));
    return defaults ? open.flatMap((id) => offerFor(id, copies.get(id)?.text ?? "", defaults))[0] : undefined;
  }, [defaults, fileIds, copies, withdrawn]);
  const file = useLayers(({ layers }) => layers.find(({ id }) => id === offer?.id));
  if (!offer || !file || !defaults) return null;
  return (
    <section className={classes(styles.banner, styles.offer)} aria-label="Offer">
      <Scissors />
      <p>
        <strong>{file.name}</strong> looks like a full copy: {offer.repeats.toLocaleString("en")} of its{" "}
        {counted(offer.total, "value")} change nothing.
      </p>
      <Button size="sm" disabled={isWorking} onClick={() => void reduceToDifferences(file, defaults)}>
        {isWorking ? "Comparing the output…" : "Reduce to differences"}
      </Button>
      <IconButton size="sm" icon={X} label="Keep the whole file" onClick={() => withdrawOffer(file.id)} />
    </section>
  );
}
