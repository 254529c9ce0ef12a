import { ArrowRight, Boxes, Database, Globe, type LucideIcon, ScrollText } from "lucide-react";
import { EXAMPLES } from "../../sources/examples.ts";
import styles from "./Examples.module.css";
import { openExampleChart, prefetchExample } from "./open-example.ts";

const ICONS: Record<string, LucideIcon> = {
  "web-service": Globe,
  "stateful-operator": Database,
  "ansible-role": ScrollText,
};

export function Examples() {
  return (
    <ul className={styles.examples}>
      {EXAMPLES.map((example) => {
        const Icon = ICONS[example.id] ?? Boxes;
        const prefetch = () => prefetchExample(example.id);
        return (
          <li key={example.id}>
            <button
              type="button"
              className={styles.example}
              onPointerEnter={prefetch}
              onFocus={prefetch}
              onClick={() => openExampleChart(example)}
            >
              <span className={styles.title}>
                <Icon />
                {example.title}
                <ArrowRight className={styles.arrow} />
              </span>
              <span className={styles.summary}>{example.summary}</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
