import { useState, type ChangeEvent, type ClipboardEvent, type KeyboardEvent } from "react";
import { isInList, type FormNode } from "../../fields/nodes.ts";
import { expectationOfKey, readTyped, type Expectation } from "../../fields/quoting.ts";
import { isCollection, type Scalar } from "../../fields/value.ts";
import { Switch } from "../../ui/Switch.tsx";
import { TextArea, TextField } from "../../ui/TextField.tsx";
import { useFormActions } from "./context.ts";
import styles from "./Row.module.css";
import { summary } from "./summary.ts";

export interface ControlProps {
  node: FormNode;
  disabled: boolean;
  "aria-describedby": string;
  "aria-invalid": boolean | undefined;
}

function expectationOf({ value, chartDefault, path }: FormNode): Expectation {
  if (typeof value === "number" || typeof chartDefault === "number") return "number";
  if (typeof chartDefault === "string") return "text";
  const byKey = expectationOfKey(String(path.at(-1)));
  if (typeof value !== "string") return byKey;
  return chartDefault === undefined || readTyped(value, byKey) !== value ? "text" : byKey;
}

function placeholderOf({ value, inherited, field }: FormNode): string {
  if (value === null && inherited !== undefined && inherited !== null) return "removed (null)";
  // Seen when a number is cleared, and so is back at its default.
  if (value !== null && value !== "") return summary(value);
  return field?.help.defaultNote || (value === null ? "not set" : "");
}

/** How the control was at the first keystroke: typing must not turn it into another. */
interface Session {
  expected: Expectation;
  isMultiline: boolean;
  /** The default applies, but the box stays empty. */
  cleared?: boolean;
  /** Where the caret goes in a text area that has just replaced the text box. */
  caret?: number;
}

export function ScalarControl({ node, value, ...rest }: ControlProps & { value: Scalar }) {
  const actions = useFormActions();
  const [session, setSession] = useState<Session>();
  const common = { name: node.name, "aria-label": node.name, ...rest };

  if (typeof value === "boolean" && !session) {
    return (
      <div className={styles.control}>
        <Switch {...common} checked={value} onCheckedChange={(checked) => actions.set(node.path, checked)} />
      </div>
    );
  }

  const text = session?.cleared && !node.edited ? "" : String(value ?? "");
  const current = session ?? { expected: expectationOf(node), isMultiline: false };
  const isMultiline = current.isMultiline || text.includes("\n");

  const write = (typed: string, caret?: number) => {
    // An empty number is no number, so the default applies.
    const { inherited } = node;
    const cleared =
      typed === "" &&
      current.expected !== "text" &&
      inherited !== undefined &&
      !isInList(node) &&
      !isCollection(inherited);
    setSession({ expected: current.expected, isMultiline: isMultiline || typed.includes("\n"), cleared, caret });
    actions.type(node.path, cleared ? inherited : readTyped(typed, current.expected));
  };
  const textProps = {
    ...common,
    value: text,
    placeholder: placeholderOf(node),
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => write(event.target.value),
  };

  if (isMultiline) {
    const takeOver = (area: HTMLTextAreaElement | null) => {
      if (!area || session?.caret === undefined || area === document.activeElement) return;
      area.focus();
      area.setSelectionRange(session.caret, session.caret);
    };
    return (
      <TextArea {...textProps} ref={takeOver} className={styles.area} wrap="off" onBlur={() => setSession(undefined)} />
    );
  }

  // A text box would drop line breaks, so one that is typed or pasted makes it a text area.
  const insertLines = (event: KeyboardEvent<HTMLInputElement> | ClipboardEvent<HTMLInputElement>, lines: string) => {
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    const before = text.slice(0, selectionStart ?? 0) + lines;
    write(before + text.slice(selectionEnd ?? 0), before.length);
  };
  return (
    <div className={styles.control}>
      <TextField
        {...textProps}
        mono
        className={styles.input}
        inputMode={current.expected === "number" ? "decimal" : undefined}
        onBlur={() => setSession((ended) => (ended?.caret === undefined ? undefined : ended))}
        onKeyDown={(event) => event.key === "Enter" && event.shiftKey && insertLines(event, "\n")}
        onPaste={(event) => {
          const pasted = event.clipboardData.getData("text/plain").replaceAll("\r\n", "\n");
          if (pasted.trim().includes("\n")) insertLines(event, pasted);
        }}
      />
    </div>
  );
}
