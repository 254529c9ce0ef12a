import { Fragment, use, useRef, useState } from "react";
import type { Known } from "../../../credentials/known.ts";
import { MASK, maskValue } from "../../../credentials/mask.ts";
import { startsWith } from "../../../fields/path.ts";
import { credentialFields } from "../../../kubernetes/masking.ts";
import { isSet, textAt } from "../../../kubernetes/object.ts";
import { classes } from "../../../ui/classes.ts";
import { ChangesContext } from "../changes.ts";
import type { Fact, Phrase } from "../facts/fact.ts";
import styles from "./Fact.module.css";
import { FactPopover } from "./FactPopover.tsx";

/** A script can be an argument. */
const LONGEST = 240;

function maskedText({ resource, field }: Fact, text: string, hidden: Known): string {
  const found = credentialFields(resource.manifest, hidden).filter(({ path }) => startsWith(path, field.path));
  if (found.length === 0) return text;
  const masked = found.some(({ isWhole }) => isWhole) ? MASK : maskValue([], text, hidden);
  // Only its place in the manifest may show what is secret in it.
  return masked === text ? MASK : masked;
}

function FactView({ fact, hidden }: { fact: Fact; hidden: Known | undefined }) {
  const button = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
  const change = use(ChangesContext).of(fact);

  const plain = fact.words ?? textAt(fact.field.data);
  const text = hidden && isSet(fact.field) ? maskedText(fact, plain, hidden) : plain;
  const isAbsent = !isSet(fact.field) || text === "";
  const isOurWording = typeof fact.field.data === "boolean" && fact.words !== undefined;
  return (
    <>
      <button
        ref={button}
        type="button"
        className={classes(
          styles.fact,
          isAbsent && styles.absent,
          isOurWording && styles.worded,
          fact.isRisky && styles.risky,
        )}
        data-changed={change && ""}
        title={change}
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text || "empty"}
      </button>
      {isOpen && (
        <FactPopover
          fact={fact}
          change={change}
          isMasked={text !== plain}
          anchor={button}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

/** With `hidden`, these and all other credentials are masked. */
export function PhraseView({ phrase, hidden }: { phrase: Phrase; hidden?: Known }) {
  return phrase.map((part, at) => (
    <Fragment key={at}>
      {at > 0 && " "}
      {typeof part === "string" ? part : <FactView fact={part} hidden={hidden} />}
    </Fragment>
  ));
}
