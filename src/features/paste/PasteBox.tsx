import { useMutation } from "@tanstack/react-query";
import { CircleAlert, ClipboardPaste } from "lucide-react";
import { type KeyboardEvent, useId, useRef, useState } from "react";
import { openPasted } from "../../state/pasting.ts";
import { Button } from "../../ui/Button.tsx";
import { TextArea } from "../../ui/TextField.tsx";
import styles from "./Paste.module.css";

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
    onSuccess: (found) => found?.line && area.current && selectLine(area.current, found.line),
  });
  const isEmpty = text.trim() === "";
  const open = () => (isEmpty ? area.current?.focus() : isPending || mutate(text));
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) open();
  };
  return (
    <div className={styles.box} data-filled={!isEmpty}>
      <label htmlFor={id}>
        <ClipboardPaste />
        Paste a template or manifest
      </label>
      <TextArea
        ref={area}
        id={id}
        className={styles.area}
        aria-invalid={fault !== undefined}
        aria-describedby={`${id}-fault`}
        placeholder="From a web page or from kubectl, just as you copied it"
        wrap="off"
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          reset();
        }}
        onKeyDown={onKeyDown}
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
