import { type ReactNode, use, useState } from "react";
import type { Call } from "../../core/diagnostic.ts";
import type { ConditionTrace, ValueSource } from "../../engine/explanation.ts";
import { valuesShape } from "../../state/output/credentials.ts";
import { showPlace } from "../../state/view.ts";
import { Badge } from "../../ui/Badge.tsx";
import { classes } from "../../ui/classes.ts";
import { placeOf, shortPlaceOf } from "../../ui/DiagnosticView.tsx";
import { Link } from "../../ui/Link.tsx";
import { OfBaseline, PlaceLink, ValueLink } from "./links.tsx";
import { maskedPreview } from "./previews.ts";
import styles from "./Trace.module.css";
import { useHiddenOnBothSides } from "./useLineAnswer.ts";

const MORE_SHOWN = 100;

const LAYER_NAMES = {
  user: "your file",
  chart: "default",
  parent: "parent chart",
  global: "global",
  unset: "unset",
};

/** A checksum names every value of another file, so a list starts short. */
export function ShortList<Item>({
  items,
  label,
  className,
  firstShown = 6,
  children,
}: {
  items: readonly Item[];
  label?: string;
  className?: string;
  firstShown?: number;
  children: (item: Item) => ReactNode;
}) {
  const [count, setCount] = useState(firstShown);
  const shown = items.length === count + 1 ? items : items.slice(0, count);
  return (
    <ul aria-label={label} className={className}>
      {shown.map((item, at) => (
        <li key={at}>{children(item)}</li>
      ))}
      {shown.length < items.length && (
        <li>
          <Link className={styles.more} onClick={() => setCount(count + MORE_SHOWN)}>
            {items.length - count} more
          </Link>
        </li>
      )}
    </ul>
  );
}

function Setter({ source: { layer, location } }: { source: ValueSource }) {
  const side = use(OfBaseline) ? "baseline" : "current";
  // The baseline's values may be in no file that is open, so their lines lead nowhere.
  const isEarlier = side === "baseline" && layer === "user";
  if (isEarlier || !location)
    return <span className={styles.place}>{isEarlier ? "the baseline’s values" : LAYER_NAMES[layer]}</span>;
  return (
    <Link
      className={classes(styles.place, layer === "user" && styles.user)}
      title={placeOf(location)}
      onClick={() => showPlace(location, side)}
    >
      {layer === "user" ? `your ${shortPlaceOf(location)}` : LAYER_NAMES[layer]}
    </Link>
  );
}

export function Values({ values, label }: { values: readonly ValueSource[]; label?: string }) {
  const hidden = useHiddenOnBothSides();
  return (
    <ShortList items={values} label={label}>
      {(source) => (
        <div className={styles.entry}>
          <span className={styles.subject}>
            <ValueLink path={source.path} />{" "}
            {source.preview && (
              <code className={styles.preview}>
                {hidden ? maskedPreview(source, hidden, valuesShape()) : source.preview}
              </code>
            )}
          </span>
          <Setter source={source} />
        </div>
      )}
    </ShortList>
  );
}

export function Conditions({ conditions, label }: { conditions: readonly ConditionTrace[]; label?: string }) {
  return (
    <ShortList items={conditions} label={label} className={styles.conditions}>
      {({ text, holds, location, values }) => (
        <>
          <div className={styles.entry}>
            <span className={styles.subject}>
              <code>{text}</code> <Badge tone={holds ? "success" : "neutral"}>{String(holds)}</Badge>
            </span>
            <PlaceLink location={location} />
          </div>
          {values.length > 0 && (
            <div className={styles.nested}>
              <Values values={values} />
            </div>
          )}
        </>
      )}
    </ShortList>
  );
}

export function Calls({ calls, label, verb }: { calls: readonly Call[]; label: string; verb: string }) {
  return (
    <ShortList items={calls} label={label}>
      {({ name, location }) => (
        <div className={styles.entry}>
          <code className={styles.subject}>{name}</code>
          <span className={styles.place}>
            {verb} <PlaceLink location={location} />
          </span>
        </div>
      )}
    </ShortList>
  );
}
