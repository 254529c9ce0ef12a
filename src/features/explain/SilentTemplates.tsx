import { useAnswer } from "../../state/answers.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Paged } from "../../ui/Paged.tsx";
import { Awaited } from "./Awaited.tsx";
import { PlaceLink } from "./links.tsx";
import styles from "./SilentTemplates.module.css";
import { Conditions } from "./Trace.tsx";

/** The templates that printed nothing, and what stopped each. */
export function SilentTemplates() {
  const inquiry = useAnswer("silentTemplates", null);
  const count = inquiry.answer?.length;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
    <section className={styles.silent} aria-label="Templates that printed nothing" tabIndex={0}>
      <h2>Templates that printed nothing {count !== undefined && <Badge>{count}</Badge>}</h2>
      <div className={styles.body}>
        <Awaited inquiry={inquiry}>
          {(templates) =>
            templates.length === 0 ? (
              <p>None. The templates of a subchart that is switched off are not run at all.</p>
            ) : (
              <Paged items={templates}>
                {(shown) => (
                  <ul className={styles.templates}>
                    {shown.map(({ file, source, stoppedBy }) => (
                      <li key={source}>
                        <h3>
                          <PlaceLink location={{ file }} full />
                        </h3>
                        {stoppedBy.length > 0 ? (
                          <Conditions conditions={stoppedBy} />
                        ) : (
                          <p>No condition stopped it. It has nothing to print.</p>
                        )}
                      </li>
                    ))}
                  </ul>
                )}
              </Paged>
            )
          }
        </Awaited>
      </div>
    </section>
  );
}
