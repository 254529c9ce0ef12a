import { ChevronDown, CircleOff, CornerDownRight, Info, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ValuePath } from "../../core/diagnostic.ts";
import { pathName } from "../../fields/path.ts";
import { useAnswer } from "../../state/output/answers.ts";
import { showLine } from "../../state/output/selection.ts";
import { useView } from "../../state/view.ts";
import { classes } from "../../ui/classes.ts";
import { useAfterOutput } from "../../ui/later.ts";
import { Link } from "../../ui/Link.tsx";
import type { Destination, FieldAnswer } from "../../worker/inspector/questions.ts";
import { Awaited } from "./Awaited.tsx";
import styles from "./FieldEffect.module.css";
import { Obstacle, RemedyButton } from "./Remedy.tsx";
import { Conditions, ShortList } from "./Trace.tsx";

const REMARKS = {
  effective: "In no line now, but changing it changes the manifests.",
  "once-set": "Takes effect once it is set.",
  "notes-only": "Changes only the release notes.",
  unread: "No template reads this value.",
  undetermined: "In no line now. No change that was tried gave it an effect.",
};

function Line({ icon: Icon, warns, children }: { icon: LucideIcon; warns?: boolean; children: ReactNode }) {
  return (
    <div className={classes(styles.line, warns && styles.warns)}>
      <Icon />
      {children}
    </div>
  );
}

function DestinationLink({ destination }: { destination: Destination }) {
  const { id, kind, name, field, first, last, as, isWhole } = destination;
  const lines = first === last ? `line ${first}` : `lines ${first}–${last}`;
  const part = isWhole ? "" : pathName(field).replaceAll("\\.", ".") || lines;
  return (
    <Link
      className={styles.destination}
      title={`${as === "value" ? "It is in" : "It decides on"} ${isWhole ? "all" : lines} of ${kind} ${name}${part && `: ${part}`}`}
      onClick={() => showLine({ id, line: first })}
    >
      {as === "condition" && <span className={styles.decides}>Decides on </span>}
      <span>{kind} </span>
      <span className={styles.name}>
        <bdi>{name}</bdi>
      </span>
      {part && (
        <>
          <span className={styles.decides}> → </span>
          <code className={styles.part}>
            <bdi>{part}</bdi>
          </code>
        </>
      )}
    </Link>
  );
}

interface FindingProps {
  answer: FieldAnswer;
  isOpen: boolean;
  onToggle: () => void;
  onApplied: () => void;
}

function Finding({ answer: { destinations, effect }, isOpen, onToggle, onApplied }: FindingProps) {
  const toggle = (label: string) => (
    <button type="button" className={styles.toggle} aria-expanded={isOpen} onClick={onToggle}>
      {label}
      <ChevronDown />
    </button>
  );
  if (effect.type === "held-back" || effect.type === "overridden") {
    return (
      <>
        <Line icon={CircleOff} warns>
          <p className={classes(styles.text, isOpen && styles.whole)}>
            <Obstacle effect={effect} />
          </p>
          <RemedyButton effect={effect} onApplied={onApplied} />
          {toggle("Why")}
        </Line>
        {isOpen && (
          <div className={styles.rest}>
            <Conditions conditions={effect.conditions} />
          </div>
        )}
      </>
    );
  }
  const [first, ...others] = destinations;
  if (!first) {
    return (
      <Line icon={effect.type === "unread" ? CircleOff : Info}>
        <p className={styles.text} title={REMARKS[effect.type]}>
          {REMARKS[effect.type]}
        </p>
      </Line>
    );
  }
  return (
    <>
      <Line icon={CornerDownRight}>
        <DestinationLink destination={first} />
        {others.length > 0 && toggle(`${others.length} more`)}
      </Line>
      {isOpen && (
        <ShortList items={others} firstShown={20} className={styles.rest}>
          {(destination) => <DestinationLink destination={destination} />}
        </ShortList>
      )}
    </>
  );
}

/** Where a value lands, or what holds it back. It is one line high until the user unfolds it, whatever the answer. */
export function FieldEffect({ path, onApplied }: { path: ValuePath; onApplied: () => void }) {
  const isInSight = useView((view) => view.valuesTab === "form");
  const asked = useAnswer("field", isInSight ? path : undefined);
  const answer = useAfterOutput(asked.answer);
  const inquiry = asked.state === "waiting" && answer ? ({ state: "answered", answer } as const) : asked;
  const [isOpen, setOpen] = useState(false);
  return (
    // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- it holds links, and is no set of form controls
    <div className={styles.effect} role="group" aria-label="Effect">
      <Awaited inquiry={inquiry}>
        {(found) => <Finding answer={found} isOpen={isOpen} onToggle={() => setOpen(!isOpen)} onApplied={onApplied} />}
      </Awaited>
    </div>
  );
}
