import { ChevronDown, ChevronRight, FilePlus2, FileText, Lock, Pencil, RotateCcw, Trash2 } from "lucide-react";
import { type KeyboardEvent, memo, useId, useMemo, useState } from "react";
import { useShallow } from "zustand/shallow";
import { changeFiles, useChartFiles } from "../../state/chart/chart-files.ts";
import { useChartEdits } from "../../state/chart/chart.ts";
import { editPlace, useView } from "../../state/view.ts";
import { IconButton } from "../../ui/Button.tsx";
import { useNameDialog } from "../../ui/NameDialog.tsx";
import { SearchField } from "../../ui/SearchField.tsx";
import { VirtualRows } from "../../ui/VirtualRows.tsx";
import styles from "./Files.module.css";
import { deletion, entriesOf, faultInPath, foldersAbove, isWithin, marksOf, renaming, reverting } from "./tree.ts";

const rowHeight = () => 26;
const LETTERS = { added: "A", changed: "M", deleted: "D" };

const filesNow = () => useChartFiles.getState().files!;

interface FileTreeProps {
  file: string;
  /** With the files of packed subcharts. */
  readable: readonly string[] | undefined;
}

export const FileTree = memo(function FileTree({ file, readable }: FileTreeProps) {
  const id = useId();
  const { ask, dialog } = useNameDialog();
  const original = useChartFiles((state) => state.original)!;
  const marks = useChartEdits(useShallow(({ edits }) => marksOf(original, edits)));
  const [query, setQuery] = useState("");
  const [open, setOpen] = useState<ReadonlySet<string>>(new Set(["templates", ...foldersAbove(file)]));
  const [chosen, choose] = useState({ file, path: file });
  if (chosen.file !== file) {
    choose({ file, path: file });
    setOpen(new Set([...open, ...foldersAbove(file)]));
  }

  const own = useMemo(
    () => new Set([...original.keys(), ...[...marks].flatMap(([path, mark]) => (mark === "added" ? path : []))]),
    [original, marks],
  );
  const wanted = query.trim().toLowerCase();
  const entries = useMemo(() => {
    const packed = readable?.filter((path) => foldersAbove(path).some((folder) => own.has(folder))) ?? [];
    const paths = [...own, ...packed].filter((path) => path.toLowerCase().includes(wanted));
    return entriesOf(paths, (folder) => wanted !== "" || open.has(folder));
  }, [own, readable, wanted, open]);

  const { path } = chosen;
  const row = entries.findIndex((entry) => entry.path === path);
  const isFolder = entries[row]?.isFolder ?? false;
  const isPacked = (each: string) => foldersAbove(each).some((folder) => own.has(folder));
  const canChange = row >= 0 && !isPacked(path) && marks.get(path) !== "deleted";
  const setFolder = (folder: string, isOpen: boolean) =>
    setOpen(new Set(isOpen ? [...open, folder] : [...open].filter((each) => each !== folder)));
  const moveTo = (index: number) => {
    const entry = entries[index]!;
    choose({ file: entry.isFolder ? file : entry.path, path: entry.path });
    if (entry.isFolder) return;
    setOpen(new Set([...open, ...foldersAbove(entry.path)]));
    useView.setState({ file: entry.path });
  };

  const create = () =>
    ask({
      title: "New file",
      description: "Its path from the top of the tree. Folders are made as needed.",
      confirm: "Create",
      initial: `${canChange && !own.has(path) ? path : isPacked(file) ? "templates" : (foldersAbove(file).at(-1) ?? "templates")}/new.yaml`,
      taken: [],
      faultIn: (name) => faultInPath(name, [...filesNow().keys()]),
      onConfirm(name) {
        changeFiles(new Map([[name, new Uint8Array()]]));
        editPlace({ file: name });
      },
    });
  const rename = () =>
    ask({
      title: isFolder ? "Rename folder" : "Rename file",
      description: "Its path from the top of the tree. Another folder in the path moves it there.",
      confirm: "Rename",
      initial: path,
      taken: [],
      faultIn: (name) =>
        faultInPath(
          name,
          [...filesNow().keys()].filter((each) => !isWithin(each, path)),
        ),
      onConfirm(name) {
        changeFiles(renaming(filesNow(), path, name));
        if (isWithin(file, path)) useView.setState({ file: name + file.slice(path.length) });
      },
    });
  const remove = () => changeFiles(deletion(filesNow(), path));
  const revert = () => changeFiles(reverting(original, useChartEdits.getState().edits, path));

  const onKeyDown = (event: KeyboardEvent) => {
    const parent = foldersAbove(path).at(-1);
    const action = {
      ArrowRight: () => isFolder && setFolder(path, true),
      ArrowLeft: () => (isFolder && open.has(path) ? setFolder(path, false) : parent && choose({ file, path: parent })),
      F2: () => canChange && rename(),
      Delete: () => canChange && remove(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };

  return (
    <nav className={styles.column} aria-label="Chart files">
      <div className={styles.bar}>
        <IconButton size="sm" icon={FilePlus2} label="New file" command="New file…" onClick={create} />
        <IconButton
          size="sm"
          icon={Pencil}
          label="Rename"
          command="Rename this file…"
          shortcut="F2"
          disabled={!canChange}
          onClick={rename}
        />
        <IconButton
          size="sm"
          icon={Trash2}
          label="Delete"
          command="Delete this file"
          shortcut="Del"
          disabled={!canChange}
          onClick={remove}
        />
        <IconButton
          size="sm"
          icon={RotateCcw}
          label="Revert"
          command="Revert this file"
          disabled={!marks.has(path)}
          onClick={revert}
        />
      </div>
      <SearchField
        className={styles.search}
        label="Find a file"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      {entries.length === 0 && <p className={styles.hint}>No file has that in its path.</p>}
      <VirtualRows
        role="tree"
        aria-label="Files"
        aria-activedescendant={row >= 0 ? `${id}-${row}` : undefined}
        className={styles.tree}
        count={entries.length}
        heightOf={rowHeight}
        onKeyDown={onKeyDown}
        cursor={{
          row: row >= 0 ? row : undefined,
          cause: `${path} ${wanted}`,
          onMove: moveTo,
          onOpen: () => (isFolder ? setFolder(path, !open.has(path)) : editPlace({ file: path })),
        }}
      >
        {(index) => {
          const entry = entries[index]!;
          const mark = marks.get(entry.path);
          const isOpen = wanted !== "" || open.has(entry.path);
          const Icon = entry.isFolder ? (isOpen ? ChevronDown : ChevronRight) : isPacked(entry.path) ? Lock : FileText;
          return (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the tree has the focus and the keys
            <div
              key={entry.path}
              id={`${id}-${index}`}
              role="treeitem"
              aria-label={mark ? `${entry.path}, ${mark}` : entry.path}
              aria-level={entry.depth + 1}
              aria-selected={index === row}
              aria-expanded={entry.isFolder ? isOpen : undefined}
              title={entry.path}
              data-mark={mark}
              className={styles.entry}
              style={{ paddingLeft: 8 + entry.depth * 10 }}
              onClick={() => {
                moveTo(index);
                if (entry.isFolder) setFolder(entry.path, !isOpen);
              }}
            >
              <Icon />
              <span className={styles.name}>{entry.name}</span>
              {mark && <span className={styles.mark} data-letter={entry.isFolder ? "•" : LETTERS[mark]} />}
            </div>
          );
        }}
      </VirtualRows>
      {dialog}
    </nav>
  );
});
