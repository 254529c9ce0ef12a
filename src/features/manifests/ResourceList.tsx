// oxlint-disable jsx-a11y/prefer-tag-over-role -- a native select cannot be virtualised
import { type KeyboardEvent, useCallback, useId, useMemo } from "react";
import { counted } from "../../core/wording.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";
import type { Output } from "../../state/output/output.ts";
import { showManifest } from "../../state/view.ts";
import { classes } from "../../ui/classes.ts";
import { VirtualRows } from "../../ui/VirtualRows.tsx";
import { statusesIn } from "./changes.ts";
import type { Group } from "./groups.ts";
import styles from "./ResourceList.module.css";

const HEADING_HEIGHT = 30;
const RESOURCE_HEIGHT = 26;

type Row = { title: string; count: number } | { manifest: Manifest; namesake: boolean };

function rowsOf(groups: readonly Group[]): Row[] {
  const uses = new Map<string, number>();
  const titleOf = ({ kind, name }: Manifest) => `${kind}/${name}`;
  for (const manifest of groups.flatMap(({ members }) => members))
    uses.set(titleOf(manifest), (uses.get(titleOf(manifest)) ?? 0) + 1);
  return groups.flatMap(({ title, members }) => [
    { title, count: members.length },
    ...members.map((manifest) => ({ manifest, namesake: uses.get(titleOf(manifest))! > 1 })),
  ]);
}

interface ResourceListProps {
  output: Output;
  groups: readonly Group[];
  showsKinds: boolean;
  /** Of the search, by id. */
  matchCounts: ReadonlyMap<string, number> | undefined;
  selected: Manifest | undefined;
}

export function ResourceList({ output, groups, showsKinds, matchCounts, selected }: ResourceListProps) {
  const idPrefix = useId();
  const rows = useMemo(() => rowsOf(groups), [groups]);
  const statuses = useMemo(() => statusesIn(output), [output]);
  const heightOf = useCallback(
    (index: number) => ("manifest" in rows[index]! ? RESOURCE_HEIGHT : HEADING_HEIGHT),
    [rows],
  );
  const selectedRow = rows.findIndex((row) => "manifest" in row && row.manifest === selected);

  const moveSelection = (event: KeyboardEvent) => {
    const listed = rows.flatMap((row) => ("manifest" in row ? row.manifest : []));
    const at = selected ? listed.indexOf(selected) : -1;
    const target = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: listed.length - 1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    if (listed[target]) showManifest(listed[target]);
  };

  return (
    <VirtualRows
      role="listbox"
      aria-label="Resources"
      aria-activedescendant={selectedRow < 0 ? undefined : idPrefix + selectedRow}
      className={styles.list}
      count={rows.length}
      heightOf={heightOf}
      reveal={
        selected && selectedRow >= 0
          ? { cause: `${selected.id} ${showsKinds}`, rows: [selectedRow], align: "step" }
          : undefined
      }
      onKeyDown={moveSelection}
    >
      {(index) => {
        const row = rows[index]!;
        if (!("manifest" in row)) {
          return (
            <div key={index} className={styles.heading} style={{ height: HEADING_HEIGHT }} aria-hidden>
              <span title={row.title}>
                <bdi>{row.title}</bdi>
              </span>
              {row.count > 1 && row.count}
            </div>
          );
        }
        const { manifest, namesake } = row;
        const status = statuses.get(manifest.id);
        const matches = matchCounts?.get(manifest.id) ?? 0;
        const name = manifest.name || manifest.file;
        const text = namesake && manifest.namespace ? `${name} (${manifest.namespace})` : name;
        return (
          <button
            key={index}
            id={idPrefix + index}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === selectedRow}
            title={[`${manifest.kind} ${text}`, status, matches > 0 && counted(matches, "match", "matches")]
              .filter(Boolean)
              .join(", ")}
            className={styles.resource}
            style={{ height: RESOURCE_HEIGHT }}
            onClick={({ currentTarget }) => {
              showManifest(manifest);
              currentTarget.closest<HTMLElement>("[role=listbox]")?.focus();
            }}
          >
            <span className={showsKinds ? styles.kind : "unseen"}>{manifest.kind}</span>{" "}
            <span className={styles.name}>
              <bdi>{text}</bdi>
            </span>
            {matches > 0 && (
              <span className={styles.matches} aria-hidden>
                {matches}
              </span>
            )}
            {status && <span className={classes(styles.dot, status === "added" && styles.added)} />}
          </button>
        );
      }}
    </VirtualRows>
  );
}
