import type { Lane } from "./lanes.ts";
import { COLUMNS, type Edge, isGroup, type Layout } from "./layout.ts";
import { NodeView } from "./NodeView.tsx";
import styles from "./ReleaseMap.module.css";

export const ROW_HEIGHT = 46;
const GUTTER = 24;
const BEND = 6;

const middleOf = (row: number): number => (row + 0.5) * ROW_HEIGHT;

/** Each column of nodes is followed by one for lines. */
const trackOf = (column: number): number => 2 * column + 1;

function pathOf({ fromRow, toRow }: Edge, hasHead: boolean): string {
  const [from, to, x] = [middleOf(fromRow), middleOf(toRow), GUTTER / 2 - 2];
  const bend = Math.sign(to - from) * BEND;
  const turn = `H${x - BEND} Q${x},${from} ${x},${from + bend} V${to - bend} Q${x},${to} ${x + BEND},${to}`;
  return `M0,${from} ${from === to ? "" : turn} H${GUTTER} ${hasHead ? "m-4.5,-3.5 l3.5,3.5 l-3.5,3.5" : ""}`;
}

export function LaneView({ lane, layout }: { lane: Lane; layout: Layout }) {
  const { placed, edges, passages, rows } = layout;
  const lead = lane.hub?.workload ? lane.hub : placed[0]!.item;
  const hasHead = ({ column, toRow }: Edge) => column !== COLUMNS.entry || !passages.includes(toRow);
  // What is outside the release is known only by a name, which typing may change.
  const keyOf = ({ item, column, row }: Layout["placed"][number]) =>
    isGroup(item) || item.resource ? `${column} ${row} ${item.key}` : `${column} ${row}`;
  return (
    <section
      className={styles.lane}
      style={{ gridTemplateRows: `repeat(${rows}, ${ROW_HEIGHT}px)` }}
      aria-label={isGroup(lead) ? lead.kind : `${lead.kind} ${lead.name}`}
    >
      {[...new Set(edges.map(({ column }) => column))].map((column) => (
        <svg key={column} className={styles.edges} style={{ gridColumn: trackOf(column) + 1 }} aria-hidden>
          <path d={edges.flatMap((edge) => (edge.column === column ? pathOf(edge, hasHead(edge)) : [])).join(" ")} />
        </svg>
      ))}
      {passages.map((row) => (
        <span key={row} className={styles.passage} style={{ gridArea: `${row + 1} / ${trackOf(COLUMNS.service)}` }} />
      ))}
      {placed.map((each) => (
        <NodeView
          key={keyOf(each)}
          item={each.item}
          gridArea={`${each.row + 1} / ${trackOf(each.column)}`}
          isAttached={each.isAttached}
          isTabStop={each.item === lead}
        />
      ))}
    </section>
  );
}
