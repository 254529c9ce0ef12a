import { useState } from "react";
import { withLinksSpeltOut } from "../../fields/help.ts";
import type { FormNode } from "../../fields/nodes.ts";
import { isBlank } from "../../fields/value.ts";
import { useFormActions } from "./context.ts";
import { exampleInsertion } from "./entries.ts";
import styles from "./Row.module.css";

/** Backticks mark code, and a Markdown link is spelt out. Nothing in a chart's comment becomes markup or a link. */
function Prose({ text }: { text: string }) {
  const parts = withLinksSpeltOut(text).split(/`([^`\n]+)`/);
  return parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

/** Shorter help fits on one line of a pane of the usual width. */
const ONE_LINE = 60;

/** One line, which opens to the whole text and the chart's example. */
export function HelpText({ node, disabled }: { node: FormNode; disabled: boolean }) {
  const actions = useFormActions();
  const [isOpen, setOpen] = useState(false);
  const { name, field, shape, value } = node;
  const words = field?.help.text || (shape?.description ?? "");
  // The label has the title.
  const text = words.toLowerCase() === shape?.title?.toLowerCase() ? "" : words;
  const example = field?.help.example ?? "";
  if (!text && !example) return null;

  const hasMore = example !== "" || text.includes("\n") || text.length > ONE_LINE;
  const insert = !disabled && (isOpen || isBlank(value)) && exampleInsertion(actions, node);
  const toggle = isOpen ? "Less" : insert ? "Preview" : example ? "Example" : "More";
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
          aria-label={`${toggle}: help for ${name}`}
          onClick={() => setOpen(!isOpen)}
        >
          {toggle}
        </button>
      )}
      {insert && (
        <button type="button" className={styles.insert} aria-label={`Insert example for ${name}`} onClick={insert}>
          Insert example
        </button>
      )}
      {isOpen && example && <pre>{example}</pre>}
    </div>
  );
}
