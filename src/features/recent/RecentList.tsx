import { Pencil, Trash2 } from "lucide-react";
import { deleteRecent, isOpenHere, openRecent, renameRecent, titleOf } from "../../state/saved/recent.ts";
import { Badge } from "../../ui/Badge.tsx";
import { IconButton } from "../../ui/Button.tsx";
import { useNameDialog } from "../../ui/NameDialog.tsx";
import type { Row } from "../../workspace/store.ts";
import styles from "./RecentList.module.css";

const TIME = new Intl.DateTimeFormat("en", { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat("en", { dateStyle: "medium" });

function when(time: number): string {
  const day = DAY.format(time);
  return `${day === DAY.format() ? "Today" : day}, ${TIME.format(time)}`;
}

function detailsOf({ chart, isBlank, document }: Row): string {
  const { name, profiles, files, settings, receivedAs, served } = document;
  const values = (profiles.length > 1 ? profiles : files).map((each) => each.name).join(", ");
  const origin = served ? "from the command" : receivedAs && `from a ${receivedAs}`;
  return [name && chart, settings.releaseName, isBlank ? "No edits" : values, origin].filter(Boolean).join(" · ");
}

interface ItemProps {
  row: Row;
  hasTwin: boolean;
  onOpen: (() => void) | undefined;
}

function Item({ row, hasTwin, onOpen }: ItemProps) {
  const { ask, dialog } = useNameDialog();
  const title = titleOf(row);
  const isOpen = isOpenHere(row);
  const open = () => {
    onOpen?.();
    if (!isOpen) void openRecent(row);
  };
  const rename = () =>
    ask({
      title: "Rename workspace",
      description: "The name shows in this list, and goes with links and files.",
      confirm: "Rename",
      initial: title,
      taken: [],
      onConfirm: (name) => void renameRecent(row, name),
    });
  return (
    <li className={styles.item}>
      <button type="button" className={styles.open} onClick={open}>
        <span className={styles.title}>{title}</span>
        {isOpen && <Badge tone="accent">Open</Badge>}
        {hasTwin && <Badge tone="warning">Edited in two tabs</Badge>}
        <span className={styles.details}>{detailsOf(row)}</span>
        <span className={styles.time}>{when(row.usedAt)}</span>
      </button>
      <IconButton size="sm" icon={Pencil} label={`Rename ${title}`} onClick={rename} />
      <IconButton
        size="sm"
        icon={Trash2}
        label={`Delete ${title}`}
        disabled={isOpen}
        onClick={() => void deleteRecent(row)}
      />
      {dialog}
    </li>
  );
}

export function RecentList({ rows, onOpen }: { rows: readonly Row[]; onOpen?: () => void }) {
  const hasTwin = (row: Row) =>
    rows.some((other) => other !== row && other.key[0] === row.key[0] && titleOf(other) === titleOf(row));
  return (
    <ul className={styles.list} aria-label="Recent workspaces">
      {rows.map((row) => (
        <Item key={row.key[1]} row={row} hasTwin={hasTwin(row)} onOpen={onOpen} />
      ))}
    </ul>
  );
}
