import { Check, ChevronDown, Dices, Eye, EyeOff } from "lucide-react";
import { useState, type ChangeEvent, type ClipboardEvent, type KeyboardEvent } from "react";
import { isSecret } from "../../fields/credentials.ts";
import { isInList, type FormNode } from "../../fields/nodes.ts";
import { expectationOfKey, readTyped, type Expectation } from "../../fields/quoting.ts";
import { rangeInWords } from "../../fields/shape.ts";
import { typesOf } from "../../fields/starting-value.ts";
import { isCollection, type Scalar } from "../../fields/value.ts";
import { Button } from "../../ui/Button.tsx";
import { classes } from "../../ui/classes.ts";
import { TextArea, TextField } from "../../ui/TextField.tsx";
import { ActionMenu } from "./ActionMenu.tsx";
import { blankLabel } from "./blanks.ts";
import { useFormActions } from "./context.ts";
import controlStyles from "./Controls.module.css";
import styles from "./Row.module.css";
import type { ControlProps } from "./ScalarControl.tsx";
import { generateSecret, maskedSummary } from "./secrets.ts";
import { summary } from "./summary.ts";

function expectationOf({ value, chartDefault, path, shape }: FormNode): Expectation {
  const types = typesOf(shape);
  if (types.length > 0 && types.every((type) => type === "integer" || type === "number")) return "number";
  if (types.includes("string") && !types.some((type) => ["integer", "number", "boolean"].includes(type))) return "text";
  // Kubernetes takes 1 for a count or a port, and "1" for a name.
  if (shape?.landing && types.includes("integer")) return "number";
  if (typeof value === "number" || typeof chartDefault === "number") return "number";
  if (typeof chartDefault === "string") return "text";
  const byKey = expectationOfKey(String(path.at(-1)));
  if (typeof value !== "string") return byKey;
  return chartDefault === undefined || readTyped(value, byKey) !== value ? "text" : byKey;
}

/** A value shows here when a number is cleared, and so is back at its default. */
const placeholderOf = (node: FormNode): string =>
  node.value === null || node.value === "" ? blankLabel(node) : maskedSummary(node, node.value);

/** How the control was at the first keystroke: typing must not turn it into another. */
interface Session {
  expected: Expectation;
  isMultiline: boolean;
  /** The default applies, but the box stays empty. */
  cleared?: boolean;
  /** Where the caret goes in a text area that has just replaced the text box. */
  caret?: number;
}

interface TextControlProps extends ControlProps {
  value: Scalar;
  /** Told whether the user is typing here. */
  onTyping: (isTyping: boolean) => void;
}

export function TextControl({ node, value, onTyping, ...rest }: TextControlProps) {
  const actions = useFormActions();
  const [session, setSession] = useState<Session>();
  const [isRevealed, setRevealed] = useState(false);
  const { name, path, shape } = node;
  const isCredential = isSecret(node, value);
  const isMasked = isCredential && !isRevealed;

  const text = session?.cleared && !node.edited ? "" : String(value ?? "");
  const current = session ?? { expected: expectationOf(node), isMultiline: false };
  const isMultiline = current.isMultiline || text.includes("\n") || shape?.meaning === "long-text";

  const write = (typed: string, caret?: number) => {
    // An empty number is no number, so the default applies.
    const { inherited } = node;
    const cleared =
      typed === "" &&
      current.expected !== "text" &&
      inherited !== undefined &&
      typeof inherited !== "string" &&
      !isInList(node) &&
      !isCollection(inherited);
    setSession({ expected: current.expected, isMultiline: isMultiline || typed.includes("\n"), cleared, caret });
    onTyping(true);
    actions.type(path, cleared ? inherited : readTyped(typed, current.expected));
  };
  const endSession = () => {
    setSession(undefined);
    onTyping(false);
  };
  const choose = (chosen: Scalar) => {
    actions.set(path, chosen);
    actions.focus(path);
  };
  const textProps = {
    ...rest,
    name,
    "aria-label": name,
    value: text,
    // Chromium's autofill studies the whole page again whenever a placeholder changes.
    placeholder: text === "" ? placeholderOf(node) : undefined,
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => write(event.target.value),
  };

  const reveal = isCredential && (
    <Button
      variant="ghost"
      icon={isRevealed ? EyeOff : Eye}
      aria-label={`${isRevealed ? "Hide" : "Reveal"} ${name}`}
      title={isRevealed ? "Hide" : "Reveal"}
      onClick={() => setRevealed(!isRevealed)}
    />
  );
  if (isMultiline) {
    const takeOver = (area: HTMLTextAreaElement | null) => {
      if (!area || session?.caret === undefined || area === document.activeElement) return;
      area.focus();
      area.setSelectionRange(session.caret, session.caret);
    };
    return (
      <>
        <TextArea
          {...textProps}
          ref={takeOver}
          className={classes(styles.area, isMasked && controlStyles.masked)}
          wrap="off"
          onBlur={endSession}
        />
        {reveal && (
          <div className={controlStyles.adorned}>
            <div className={controlStyles.adornments}>{reveal}</div>
          </div>
        )}
      </>
    );
  }

  // A text box would drop line breaks, so one that is typed or pasted makes it a text area.
  const insertLines = (event: KeyboardEvent<HTMLInputElement> | ClipboardEvent<HTMLInputElement>, lines: string) => {
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    const before = text.slice(0, selectionStart ?? 0) + lines;
    write(before + text.slice(selectionEnd ?? 0), before.length);
  };
  const suggestions = isCredential ? [] : (shape?.suggestions ?? []);
  const bounds =
    current.expected === "number" &&
    suggestions.length === 0 &&
    !isCredential &&
    text.length < 6 &&
    rangeInWords(shape?.minimum, shape?.maximum);
  return (
    <div className={controlStyles.adorned} data-buttons={isCredential ? 2 : Math.min(suggestions.length, 1)}>
      <TextField
        {...textProps}
        type={isMasked ? "password" : "text"}
        autoComplete={isMasked ? "new-password" : "off"}
        mono
        className={styles.input}
        inputMode={current.expected === "number" ? "decimal" : undefined}
        onBlur={() => session?.caret === undefined && endSession()}
        onKeyDown={(event) => event.key === "Enter" && event.shiftKey && insertLines(event, "\n")}
        onPaste={(event) => {
          const pasted = event.clipboardData.getData("text/plain").replaceAll("\r\n", "\n");
          if (pasted.trim().includes("\n")) insertLines(event, pasted);
        }}
      />
      <div className={controlStyles.adornments}>
        {reveal}
        {isCredential && (
          <Button
            variant="ghost"
            icon={Dices}
            aria-label={`Generate ${name}`}
            title="Generate a random value"
            disabled={rest.disabled}
            onClick={() => choose(generateSecret(shape))}
          />
        )}
        {suggestions.length > 0 && (
          <ActionMenu
            icon={ChevronDown}
            aria-label={`Suggestions for ${name}`}
            disabled={rest.disabled}
            items={suggestions.map((each) => ({
              label: summary(each),
              icon: each === value ? Check : undefined,
              run: () => choose(each),
            }))}
          />
        )}
        {bounds && <span className={controlStyles.bounds}>{bounds}</span>}
      </div>
    </div>
  );
}
