import { ShieldCheck } from "lucide-react";
import { counted } from "../../core/wording.ts";
import type { Withheld } from "../../workspace/document.ts";
import styles from "./Share.module.css";

export const placesOf = ({ places, isFile }: Withheld): string =>
  isFile ? `a binary file, ${places.join(", ")}` : places.join(", ");

export function WithheldList({ withheld }: { withheld: readonly Withheld[] }) {
  const sorted = withheld.toSorted((a, b) => Number(a.isOptional ?? false) - Number(b.isOptional ?? false));
  return (
    <>
      <p className={styles.safe}>
        <ShieldCheck />
        {withheld.length === 0 ? (
          "No credentials were found, so nothing is withheld."
        ) : (
          <span>
            <strong>{counted(withheld.length, "credential")} withheld.</strong> The recipient is asked for those that
            the output needs.
          </span>
        )}
      </p>
      {withheld.length > 0 && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls.
        <ul className={styles.withheld} aria-label="Withheld" tabIndex={0}>
          {sorted.map((entry) => (
            <li key={entry.number}>
              <code>{entry.name}</code>
              <span>
                {placesOf(entry)}
                {entry.isOptional && " (not needed)"}
              </span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
