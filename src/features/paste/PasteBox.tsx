import { useMutation } from "@tanstack/react-query";
import { CircleAlert, ClipboardPaste } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { openPasted } from "../../state/chart/pasting.ts";
import { Button } from "../../ui/Button.tsx";
import { TextArea } from "../../ui/TextField.tsx";
import styles from "./Paste.module.css";

/** A browser takes seconds to lay out more than this in a text area. */
const MOST_CHARACTERS_SHOWN = 500_000;

function selectLine(area: HTMLTextAreaElement, line: number): void {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * (line - 1)) / lines.length - area.clientHeight / 2;
}

export function PasteBox() {
  const [text, setText] = useState("");
  const area = useRef<HTMLTextAreaElement>(null);
  const id = useId();
  const {
    mutate,
    reset,
    data: fault,
    isPending,
  } = useMutation({
    mutationFn: openPasted,
    networkMode: "always",
    onSuccess(found, pasted) {
      if (!found || !area.current) return;
      flushSync(() => setText(pasted));
      if (found.line) selectLine(area.current, found.line);
    },
  });
  const isEmpty = text.trim() === "";
  const open = () => (isEmpty ? area.current?.focus() : isPending || mutate(text));
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) open();
  };
  const onPaste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData.getData("text");
    if (!isEmpty || pasted.length <= MOST_CHARACTERS_SHOWN) return;
    event.preventDefault();
    mutate(pasted);
  };
  return (
    <div className={styles.box} data-filled={!isEmpty}>
      <label htmlFor={id}>
        <ClipboardPaste />
        Paste a template or manifest
      </label>
      <p className={styles.hint}>From a web page or from kubectl, just as you copied it</p>
      <TextArea
        ref={area}
        id={id}
        className={styles.area}
        aria-invalid={fault !== undefined}
        aria-describedby={`${id}-fault`}
        placeholder="apiVersion: apps/v1 …"
        wrap="off"
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          reset();
        }}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
      <div id={`${id}-fault`} role="alert" className={styles.fault}>
        {fault && <CircleAlert />}
        {fault?.message}
      </div>
      <Button variant={isEmpty ? "secondary" : "primary"} aria-busy={isPending} onClick={open}>
        Open pasted text
      </Button>
    </div>
  );
}
