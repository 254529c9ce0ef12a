import { use } from "react";
import { useKnownCredentials, useShowsCredentials } from "../../../state/output/credentials.ts";
import { Paged } from "../../../ui/Paged.tsx";
import { ChangesContext } from "../changes.ts";
import { factsIn, type Section } from "../facts/fact.ts";
import { PhraseView } from "./FactView.tsx";
import styles from "./WorkloadCard.module.css";

export function SectionButton({
  section,
  isOpen,
  onClick,
}: {
  section: Section;
  isOpen: boolean;
  onClick: () => void;
}) {
  const changes = use(ChangesContext);
  const isChanged = factsIn(section.rows).some((fact) => changes.of(fact));
  return (
    <button
      type="button"
      className={styles.sectionButton}
      aria-expanded={isOpen}
      data-changed={isChanged || undefined}
      title={isChanged ? "Something here has changed" : undefined}
      onClick={onClick}
    >
      {section.title} {section.count && <span className={styles.count}>{section.count}</span>}
      {section.alert && <span className={styles.alert}>{section.alert}</span>}
    </button>
  );
}

export function SectionView({ section }: { section: Section }) {
  const [known, showsCredentials] = [useKnownCredentials(), useShowsCredentials()];
  return (
    <section className={styles.section} aria-label={section.title}>
      <Paged items={section.rows}>
        {(rows) =>
          rows.map(({ label, phrases }, row) => (
            <div key={row} className={styles.row}>
              <h3>{label}</h3>
              <div>
                <Paged items={phrases}>
                  {(shown) => (
                    <ul className={styles.phrases}>
                      {shown.map((phrase, at) => (
                        <li key={at}>
                          <PhraseView phrase={phrase} hidden={showsCredentials ? undefined : known} />
                        </li>
                      ))}
                    </ul>
                  )}
                </Paged>
              </div>
            </div>
          ))
        }
      </Paged>
    </section>
  );
}
