import { ChevronRight, CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Call, Diagnostic, Excerpt, Location } from "../core/diagnostic.ts";
import { classes } from "./classes.ts";
import styles from "./DiagnosticView.module.css";
import { Link } from "./Link.tsx";

/** Endless recursion leaves a chain of thousands. */
const CALLS_SHOWN = 12;

export const placeOf = ({ file, line, column }: Location): string =>
  [file, line, line && column].filter(Boolean).join(":");

export const shortPlaceOf = ({ file, line }: Location): string => placeOf({ file: file.split("/").at(-1)!, line });

function ExcerptView({ caption, excerpt }: { caption?: string; excerpt: Excerpt }) {
  const { firstLine, lines, line, column } = excerpt;
  return (
    <figure className={styles.excerpt}>
      {caption && <figcaption>{caption}</figcaption>}
      {lines.map((text, at) => {
        const atFault = firstLine + at === line;
        const marked = atFault && column ? /^(?:[\w.$]+|.)/.exec(text.slice(column - 1))?.[0] : undefined;
        return (
          <div key={at} className={classes(styles.line, atFault && styles.atFault)}>
            <span className={styles.number}>{firstLine + at}</span>
            <code>
              {marked && column ? (
                <>
                  {text.slice(0, column - 1)}
                  <mark>{marked}</mark>
                  {text.slice(column - 1 + marked.length)}
                </>
              ) : (
                text
              )}
            </code>
          </div>
        );
      })}
    </figure>
  );
}

type OpenPlace = ((location: Location) => void) | undefined;

function Place({ location, onOpen }: { location: Location; onOpen: OpenPlace }) {
  const place = <code>{placeOf(location)}</code>;
  return onOpen ? <Link onClick={() => onOpen(location)}>{place}</Link> : place;
}

function CallChain({ calls, onOpen }: { calls: readonly Call[]; onOpen: OpenPlace }) {
  return (
    <ol className={styles.calls} aria-label="Call chain">
      {calls.slice(0, CALLS_SHOWN).map((call, at) => (
        <li key={at}>
          in <code>{call.name}</code>, called at <Place location={call.location} onOpen={onOpen} />
        </li>
      ))}
      {calls.length > CALLS_SHOWN && <li>and {calls.length - CALLS_SHOWN} more calls</li>}
    </ol>
  );
}

interface DiagnosticViewProps {
  diagnostic: Diagnostic;
  /** They lead to where it can be mended. */
  links?: ReactNode;
  /** Starts with only the cause and the place, so that a list of problems can be taken in at a glance. */
  folded?: boolean;
  /** Makes links of the places in the call chain. */
  onOpen?: OpenPlace;
}

export function DiagnosticView({ diagnostic, links, folded = false, onOpen }: DiagnosticViewProps) {
  const { severity, message, location, excerpt, callChain = [], output } = diagnostic;
  const Icon = severity === "error" ? CircleX : TriangleAlert;
  const place = location && placeOf(location);
  return (
    <div className={classes(styles.diagnostic, styles[severity])}>
      <Icon className={styles.icon} aria-label={severity === "error" ? "Error" : "Warning"} />
      <div className={styles.body}>
        <div className={styles.head}>
          <p className={styles.message}>{message}</p>
          {links}
        </div>
        {excerpt || output || callChain.length > 0 ? (
          <details className={styles.details} open={!folded}>
            <summary className={styles.place}>
              <ChevronRight />
              {place ?? "Details"}
            </summary>
            {excerpt && <ExcerptView excerpt={excerpt} />}
            {callChain.length > 0 && <CallChain calls={callChain} onOpen={onOpen} />}
            {output && <ExcerptView caption="Rendered output" excerpt={output} />}
          </details>
        ) : (
          place && <p className={styles.place}>{place}</p>
        )}
      </div>
    </div>
  );
}
