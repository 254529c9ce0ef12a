import { Popover } from "radix-ui";
import { type RefObject, useRef } from "react";
import type { Layer } from "../../../engine/explanation.ts";
import { pathName } from "../../../fields/path.ts";
import { lineOfField } from "../../../kubernetes/field-lines.ts";
import { useAnswer, WHY_NO_ANSWER } from "../../../state/output/answers.ts";
import { useReveal } from "../../../state/values/reveal.ts";
import { showLine } from "../../../state/output/selection.ts";
import { offerExplanation, showPlace } from "../../../state/view.ts";
import { shortPlaceOf } from "../../../ui/DiagnosticView.tsx";
import { Link } from "../../../ui/Link.tsx";
import type { FieldOrigin } from "../../../worker/inspector/questions.ts";
import type { Fact } from "../facts/fact.ts";
import styles from "./Fact.module.css";
import { FactEditor } from "./FactEditor.tsx";

const MOST_VALUES = 8;

const LAYERS: Record<Layer, string> = {
  user: "yours",
  chart: "default",
  parent: "default",
  global: "default",
  unset: "not set",
};

function Values({ origin: { values, isEditable }, onLeave }: { origin: FieldOrigin; onLeave: () => void }) {
  if (values.length === 0) return <p className={styles.remark}>No value sets this: it is up to the template.</p>;
  return (
    <div>
      <p className={styles.remark}>{isEditable ? "Comes from" : "Depends on"}</p>
      <ul className={styles.values}>
        {values.slice(0, MOST_VALUES).map(({ path, layer }) => (
          <li key={pathName(path)}>
            <Link
              title="Go to its field"
              onClick={() => {
                onLeave();
                useReveal.getState().reveal({ valuePath: path });
              }}
            >
              <code>{pathName(path)}</code>
            </Link>
            <span className={styles.remark}>{LAYERS[layer]}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

interface FactPopoverProps {
  fact: Fact;
  change: string | undefined;
  isMasked: boolean;
  anchor: RefObject<HTMLButtonElement | null>;
  onClose: () => void;
}

/** Where a fact comes from, with a box to change it. */
export function FactPopover({ fact, change, isMasked, anchor, onClose }: FactPopoverProps) {
  const { manifest } = fact.resource;
  const { path } = fact.field;
  const inquiry = useAnswer("origin", { id: manifest.id, path });
  const origin = inquiry.answer;
  const line = lineOfField(manifest, path);
  const name = pathName(
    path.slice(
      Math.max(path.findLastIndex((key, at) => typeof key === "number" && at < path.length - 1) + 1, path.length - 3),
    ),
  );

  const returnsFocus = useRef(true);
  const leave = () => {
    returnsFocus.current = false;
    onClose();
  };
  const showManifestLine = () => {
    leave();
    showLine({ id: manifest.id, line });
    offerExplanation();
  };
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={anchor as RefObject<HTMLButtonElement>} />
      <Popover.Portal>
        <Popover.Content
          className={styles.popover}
          aria-label={name}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          hideWhenDetached
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            (event.currentTarget as HTMLElement).focus();
          }}
          onInteractOutside={(event) => {
            if (event.target === anchor.current) event.preventDefault();
            else returnsFocus.current = false;
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (returnsFocus.current) anchor.current?.focus();
          }}
        >
          <div className={styles.body}>
            <p className={styles.title}>
              <code>{name}</code>
              {change && <span className={styles.was}>{change}</span>}
            </p>
            {origin?.isEditable && isMasked && <p className={styles.remark}>Show credentials to edit this here.</p>}
            {origin?.isEditable && !isMasked && <FactEditor fact={fact} label={name} onDone={onClose} />}
            {origin && <Values origin={origin} onLeave={leave} />}
            {inquiry.state !== "answered" && <p className={styles.remark}>{WHY_NO_ANSWER[inquiry.state]}</p>}
          </div>
          <footer className={styles.places}>
            <Link onClick={showManifestLine}>
              Line {line} of the {fact.resource.kind}
            </Link>
            {origin?.location && (
              <Link
                title="Show the template"
                onClick={() => {
                  onClose();
                  showPlace(origin.location!);
                }}
              >
                {shortPlaceOf({ ...origin.location, column: undefined })}
              </Link>
            )}
          </footer>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
