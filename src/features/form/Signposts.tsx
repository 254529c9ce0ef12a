import { ArrowUp, ChevronRight } from "lucide-react";
import { pathName } from "../../fields/path.ts";
import { useFormActions } from "./context.ts";
import { SHORTLIST_KEY, type Row } from "./rows.ts";
import styles from "./Signposts.module.css";
import { indentation } from "./ValueRow.tsx";

/** A row that holds no control: a heading, or the way to a value that is listed under one. */
export function Signpost({ row }: { row: Row }) {
  const actions = useFormActions();
  const { key, kind, node, depth, view, title } = row;
  if (kind === "pointer") {
    return (
      <button
        type="button"
        className={styles.pointer}
        style={indentation(depth)}
        onClick={() => actions.focus(node.path)}
      >
        <span>{pathName(node.path.slice(-1))}</span>{" "}
        <span className={styles.where}>
          in {title}
          <ArrowUp />
        </span>
      </button>
    );
  }
  const Heading = kind === "part" ? "h2" : "h3";
  return (
    <Heading className={styles[kind]} tabIndex={-1}>
      {key === SHORTLIST_KEY ? (
        <button
          type="button"
          aria-expanded={view === "open"}
          onClick={() => actions.setView({ name: key }, view === "open" ? "closed" : "open")}
        >
          <ChevronRight />
          {title}
        </button>
      ) : (
        title
      )}
    </Heading>
  );
}

/** The group or section whose heading has scrolled away. */
export function Crumbs({ row: { kind, node, depth, title } }: { row: Row }) {
  const actions = useFormActions();
  const group = kind === "value" || kind === "group" ? title : undefined;
  if (depth === 0 && group === undefined) return null;
  const path = group !== undefined ? [] : kind === "new-key" ? node.path : node.path.slice(0, -1);
  return (
    <nav className={styles.crumbs} aria-label="Current section">
      {group}
      {path.map((key, index) => (
        <button
          key={pathName(path.slice(0, index + 1))}
          type="button"
          onClick={() => actions.focus(path.slice(0, index + 1))}
        >
          {typeof key === "number" ? `[${key}]` : key}
        </button>
      ))}
    </nav>
  );
}
