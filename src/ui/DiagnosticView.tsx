import { CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Diagnostic, Excerpt, Location } from "../core/diagnostic.ts";
import { classes } from "./classes.ts";
import styles from "./DiagnosticView.module.css";

/** Endless recursion leaves a chain of thousands. */
const CALLS_SHOWN = 12;

export const placeOf = ({ file, line, column }: Location): string =>
  [file, line, line && column].filter(Boolean).join(":");

function ExcerptView({ caption, excerpt }: { caption: string; excerpt: Excerpt }) {
  const { firstLine, lines, line, column } = excerpt;
  return (
    <figure className={styles.excerpt}>
      <figcaption>{caption}</figcaption>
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

/** The cause, the place and all else that the engine knows of a problem. `links` lead to where it can be mended. */
export function DiagnosticView({ diagnostic, links }: { diagnostic: Diagnostic; links?: ReactNode }) {
  const { severity, message, location, excerpt, callChain = [], output } = diagnostic;
  const Icon = severity === "error" ? CircleX : TriangleAlert;
  return (
    <div className={classes(styles.diagnostic, styles[severity])}>
      <Icon className={styles.icon} aria-label={severity === "error" ? "Error" : "Warning"} />
      <div className={styles.body}>
        <div className={styles.head}>
          <p className={styles.message}>{message}</p>
          {links}
        </div>
        {excerpt ? (
          <ExcerptView caption={location ? placeOf(location) : "Source"} excerpt={excerpt} />
        ) : (
          location && <code className={styles.place}>{placeOf(location)}</code>
        )}
        {callChain.length > 0 && (
          <ol className={styles.calls} aria-label="Call chain">
            {callChain.slice(0, CALLS_SHOWN).map((call, at) => (
              <li key={at}>
                in <code>{call.name}</code>, called at <code>{placeOf(call.location)}</code>
              </li>
            ))}
            {callChain.length > CALLS_SHOWN && <li>and {callChain.length - CALLS_SHOWN} more calls</li>}
          </ol>
        )}
        {output && <ExcerptView caption="Rendered output" excerpt={output} />}
      </div>
    </div>
  );
}
