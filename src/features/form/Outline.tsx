import { ListTree } from "lucide-react";
import { memo, useRef } from "react";
import type { FormNode } from "../../fields/nodes.ts";
import { Badge } from "../../ui/Badge.tsx";
import { IconButton } from "../../ui/Button.tsx";
import { Menu, MenuItem, MenuLabel } from "../../ui/Menu.tsx";
import { isOff } from "./folding.ts";
import type { Row } from "./rows.ts";
import styles from "./ValuesForm.module.css";

interface OutlineProps {
  /** The rows of the whole form. */
  listAll: () => readonly Row[];
  onJump: (row: Row) => void;
}

const MOST_ENTRIES = 300;

/** The form's groups and top sections, to jump by. */
export const Outline = memo(function Outline({ listAll, onJump }: OutlineProps) {
  const chosen = useRef<Row>(undefined);
  const jump = (event: Event) => {
    if (!chosen.current) return;
    event.preventDefault();
    onJump(chosen.current);
    chosen.current = undefined;
  };
  return (
    <Menu trigger={<IconButton icon={ListTree} label="Outline" />} onCloseAutoFocus={jump}>
      <Entries listAll={listAll} onJump={(row) => (chosen.current = row)} />
    </Menu>
  );
});

function Entries({ listAll, onJump }: OutlineProps) {
  const tops = listAll().filter(
    ({ kind, depth, title }) => kind === "part" || kind === "group" || (kind === "value" && depth === 0 && !title),
  );
  const hasSections = tops.some(({ kind, node }) => kind === "value" && node.children.length > 0);
  const entries = tops.filter(({ node }) => !hasSections || node.children.length > 0).slice(0, MOST_ENTRIES);
  if (entries.length === 0) return <MenuLabel>There are no values</MenuLabel>;
  return entries.map((row) =>
    row.kind === "part" ? (
      <MenuLabel key={row.key}>{row.title}</MenuLabel>
    ) : (
      <MenuItem key={row.key} onSelect={() => onJump(row)}>
        {row.kind === "group" ? row.title : <Section node={row.node} />}
      </MenuItem>
    ),
  );
}

function Section({ node }: { node: FormNode }) {
  const scope = node.field?.scope;
  return (
    <span className={styles.entry}>
      <span>{node.name}</span> {node.changes > 0 && <Badge tone="accent">{node.changes} changed</Badge>}{" "}
      {scope && <Badge>{scope === "global" ? "shared" : "subchart"}</Badge>} {isOff(node) && <Badge>off</Badge>}
    </span>
  );
}
