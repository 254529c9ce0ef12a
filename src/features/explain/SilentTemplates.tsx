import { useState } from "react";
import type { SilentTemplate } from "../../engine/explanation.ts";
import { useAnswer } from "../../state/output/answers.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Paged } from "../../ui/Paged.tsx";
import { TextField } from "../../ui/TextField.tsx";
import { Awaited } from "./Awaited.tsx";
import { PlaceLink } from "./links.tsx";
import styles from "./SilentTemplates.module.css";
import { Conditions } from "./Trace.tsx";

const isInSubchart = ({ file }: SilentTemplate): number => Number(file.startsWith("charts/"));

function List({ templates, filter }: { templates: readonly SilentTemplate[]; filter: string }) {
  if (templates.length === 0) return <p>Every template printed something.</p>;
  const matches = templates
    .filter(({ file }) => file.toLowerCase().includes(filter.trim().toLowerCase()))
    .sort((a, b) => isInSubchart(a) - isInSubchart(b));
  if (matches.length === 0) return <p>No file of that name printed nothing.</p>;
  return (
    <Paged items={matches}>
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
  );
}

/** The templates that printed nothing, and what stopped each. */
export function SilentTemplates() {
  const inquiry = useAnswer("silentTemplates", null);
  const [filter, setFilter] = useState("");
  return (
    <section className={styles.silent} aria-label="Templates that printed nothing">
      <div className={styles.bar}>
        <h2>Templates that printed nothing</h2>
        {inquiry.answer && <Badge>{inquiry.answer.length}</Badge>}
        <TextField
          aria-label="Filter by file"
          placeholder="Filter by file"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      </div>
      <div className={styles.body}>
        <Awaited inquiry={inquiry}>{(templates) => <List templates={templates} filter={filter} />}</Awaited>
      </div>
    </section>
  );
}
