import {
  ArrowRightLeft,
  Anchor,
  Braces,
  ChevronRight,
  CircleCheck,
  FileClock,
  Gauge,
  Globe,
  Info,
  KeyRound,
  Lock,
  type LucideIcon,
  OctagonX,
  Package,
  RefreshCw,
  ShieldAlert,
  Trash2,
  TriangleAlert,
} from "lucide-react";
import { memo, useState } from "react";
import { counted } from "../../core/wording.ts";
import { plainText, type Sentence, type Topic, type VerdictItem } from "../../kubernetes/verdict/model.ts";
import { useView } from "../../state/view.ts";
import { classes } from "../../ui/classes.ts";
import { Link } from "../../ui/Link.tsx";
import { Paged } from "../../ui/Paged.tsx";
import { useFrameLater } from "../../ui/later.ts";
import { goTo } from "./navigation.ts";
import { useUpgradeAdvice } from "./useUpgradeAdvice.ts";
import type { Judgement } from "./useVerdict.ts";
import styles from "./Verdict.module.css";

/** The brief has room for this many lines below its headline. */
const BRIEF_LINES = 3;

const TOPIC_ICONS: Record<Topic, LucideIcon> = {
  invalid: OctagonX,
  immutable: Lock,
  deleted: Trash2,
  regenerated: KeyRound,
  permissions: ShieldAlert,
  exposure: Globe,
  restarts: RefreshCw,
  "stale-config": FileClock,
  images: Package,
  crds: Braces,
  hooks: Anchor,
  totals: Gauge,
};

const SEVERITY_ICONS = { danger: OctagonX, warning: TriangleAlert, note: CircleCheck };

const showSummary = () => useView.setState({ showsSummary: true });

function Words({ sentence }: { sentence: Sentence }) {
  return sentence.map((part, at) => {
    if (typeof part === "string") return part;
    const { text, place, isProse } = part;
    if (isProse) return text;
    return place ? (
      <Link key={at} className={styles.place} onClick={() => goTo(place)}>
        {text}
      </Link>
    ) : (
      <code key={at}>{text}</code>
    );
  });
}

function Headline({ verdict }: Pick<Judgement, "verdict">) {
  const Icon = verdict ? SEVERITY_ICONS[verdict.severity] : Info;
  const waiting = verdict === null ? "No verdict could be reached." : "Working out what this would do…";
  return (
    <>
      <Icon className={classes(styles.icon, verdict?.severity && styles[verdict.severity], styles.answer)} />
      <h2 className={verdict ? styles.headline : styles.waiting} aria-live="polite">
        {verdict?.headline ?? waiting}
      </h2>
      <span className={styles.tally}>{verdict?.tally}</span>
    </>
  );
}

function ItemIcon({ item }: { item: VerdictItem }) {
  const Icon = TOPIC_ICONS[item.topic];
  return <Icon className={classes(styles.icon, styles[item.severity])} aria-label={item.severity} />;
}

interface BriefProps extends Judgement {
  /** The diff below lists some. */
  hasChanges: boolean;
}

/** Always as high, whatever it says, so that the diff below stays put. */
export const VerdictBrief = memo(function VerdictBrief({ verdict: last, isOutdated, hasChanges }: BriefProps) {
  // "No changes" must not stand above the first one.
  const verdict = useFrameLater(hasChanges) && isOutdated && last?.tally === "" ? undefined : last;
  const stranded = useUpgradeAdvice().advice?.stranded.length ?? 0;
  const items = verdict?.items ?? [];
  const lines = stranded > 0 ? BRIEF_LINES - 1 : BRIEF_LINES;
  const firstWraps = items.length < lines || items[0]?.severity === "danger";
  const shown = items.slice(0, firstWraps ? lines - 1 : lines);
  return (
    <section className={styles.brief} aria-label="Verdict" aria-busy={isOutdated || verdict === undefined}>
      <div className={styles.head}>
        <Headline verdict={verdict} />
        {items.length > 0 && (
          <Link className={styles.more} onClick={showSummary}>
            {items.length > shown.length ? `${items.length - shown.length} more` : "Details"}
          </Link>
        )}
      </div>
      <ul>
        {stranded > 0 && (
          <li className={styles.item}>
            <ArrowRightLeft className={classes(styles.icon, styles.warning)} />
            <p>
              The open version no longer reads <Link onClick={showSummary}>{counted(stranded, "key")} of yours</Link>.
            </p>
          </li>
        )}
        {shown.map((item, at) => (
          <li key={at} className={styles.item}>
            <ItemIcon item={item} />
            <p className={classes(firstWraps && at === 0 && styles.twoLines)} title={plainText(item.sentence)}>
              <Words sentence={item.sentence} />
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
});

function FullItem({ item }: { item: VerdictItem }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <li className={styles.item}>
      <ItemIcon item={item} />
      <div>
        <p>
          <Words sentence={item.sentence} />{" "}
          {item.details.length > 0 && (
            <button type="button" className={styles.toggle} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              Details
              <ChevronRight />
            </button>
          )}
        </p>
        {isOpen && (
          <Paged items={item.details}>
            {(details) => (
              <ul className={styles.details}>
                {details.map((sentence, at) => (
                  <li key={at}>
                    <Words sentence={sentence} />
                  </li>
                ))}
              </ul>
            )}
          </Paged>
        )}
      </div>
    </li>
  );
}

export const FullVerdict = memo(function FullVerdict({ verdict, isOutdated }: Judgement) {
  return (
    <section className={styles.full} aria-label="Verdict" aria-busy={isOutdated || verdict === undefined}>
      <div className={styles.head}>
        <Headline verdict={verdict} />
      </div>
      <ul>
        {verdict?.items.map((item, at) => (
          <FullItem key={`${item.topic} ${at}`} item={item} />
        ))}
      </ul>
    </section>
  );
});
