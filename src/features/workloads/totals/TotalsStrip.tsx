import { useMemo } from "react";
import { counted } from "../../../core/wording.ts";
import { bytesInWords } from "../../../kubernetes/quantity.ts";
import { totalsOf } from "../../../kubernetes/totals.ts";
import { useView } from "../../../state/view.ts";
import { rangeInWords } from "../names.ts";

import type { Release } from "../release.ts";
import { COMPUTING } from "./amounts.ts";
import styles from "./Totals.module.css";

interface Tile {
  label: string;
  figure: string;
  remarks: (string | false)[];
}

function tilesOf({ resources, namespace }: Release): Tile[] {
  const { standing, perNode, passing, storage, claims, images } = totalsOf(resources, namespace);
  const computing = COMPUTING.map(({ name, label, inWords }) => {
    const [{ request }, onNode] = [standing[name], perNode[name].request];
    const lacking = standing[name].unrequested.length + perNode[name].unrequested.length;
    const figure =
      request.max > 0 ? rangeInWords(request, inWords) : onNode.max > 0 ? `${inWords(onNode.max)} per node` : "";
    return {
      label: `${label} requested`,
      figure: name === "cpu" && request.max >= 1 ? `${figure} ${request.max === 1 ? "core" : "cores"}` : figure,
      remarks: [
        request.max > 0 && onNode.max > 0 && `+ ${inWords(onNode.max)} per node`,
        lacking > 0 && `not set in ${counted(lacking, "workload")}`,
      ],
    };
  });
  const isPerNodeOnly = standing.pods.max === 0 && perNode.pods.max > 0;
  return [
    {
      label: "Pods",
      figure: isPerNodeOnly ? `${perNode.pods.max} per node` : rangeInWords(standing.pods),
      remarks: [
        !isPerNodeOnly && perNode.pods.max > 0 && `+ ${perNode.pods.max} per node`,
        passing.pods.max > 0 && `+ ${passing.pods.max} short-lived`,
      ],
    },
    ...computing,
    {
      label: "Storage",
      figure: claims.max > 0 ? rangeInWords(storage, bytesInWords) : "",
      remarks: [claims.max > 0 && `${rangeInWords(claims)} ${claims.max === 1 ? "claim" : "claims"}`],
    },
    { label: "Images", figure: String(images.length), remarks: [] },
  ];
}

/** The totals at a glance. Each leads to the whole account. */
export function TotalsStrip({ release }: { release: Release }) {
  const tiles = useMemo(() => tilesOf(release), [release]);
  return (
    <section className={styles.strip} aria-label="Totals at a glance">
      <button type="button" title="Show the totals" onClick={() => useView.setState({ workloadsView: "totals" })}>
        {tiles.map(({ label, figure, remarks }) => (
          <span key={label} className={styles.tile}>
            <span>{label}</span> <strong data-empty={!figure || undefined}>{figure || "None"}</strong>{" "}
            <span>{remarks.filter(Boolean).join(", ")} </span>
          </span>
        ))}
      </button>
    </section>
  );
}
