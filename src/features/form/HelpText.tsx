import { useState } from "react";
import type { Help } from "../../fields/help.ts";
import styles from "./Row.module.css";

/** Backticks mark code, and a Markdown link is spelt out. Nothing in a chart's comment becomes markup or a link. */
function Prose({ text }: { text: string }) {
  const parts = text.replace(/\[([^[\]\n]+)\]\((http[^()\s]+)\)/g, "$1 ($2)").split(/`([^`\n]+)`/);
  return parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

/** Shorter help fits on one line of a pane of the usual width. */
const ONE_LINE = 60;

/** One line, which opens to the whole text and the chart's example. */
export function HelpText({ help: { text, example }, name }: { help: Help; name: string }) {
  const [isOpen, setOpen] = useState(false);
  if (!text && !example) return null;

  const hasMore = example !== "" || text.includes("\n") || text.length > ONE_LINE;
  return (
    <div className={styles.help} data-open={isOpen || !hasMore}>
      <p>
        <Prose text={isOpen ? text : text.replaceAll("\n", " · ")} />
      </p>
      {hasMore && (
        <button
          type="button"
          className={isOpen || example ? undefined : styles.quiet}
          aria-expanded={isOpen}
          aria-label={`Help for ${name}`}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? "Less" : example ? "Example" : "More"}
        </button>
      )}
      {isOpen && example && <pre>{example}</pre>}
    </div>
  );
}
