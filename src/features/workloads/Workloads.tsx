import { Boxes } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import type { Output } from "../../state/output.ts";
import { useView } from "../../state/view.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Paged } from "../../ui/Paged.tsx";
import { WorkloadCard } from "./WorkloadCard.tsx";
import styles from "./Workloads.module.css";

/** Scrolls to a card that the latest edit changed, unless one is in view. */
function revealTouched(page: HTMLElement, touched: Output["touched"]): void {
  const ids = new Set(touched.map(({ id }) => id));
  const cards = [...page.querySelectorAll<HTMLElement>("[data-document]")].filter((card) =>
    ids.has(card.dataset.document!),
  );
  const view = page.getBoundingClientRect();
  const inView = (card: HTMLElement) => {
    const { top, bottom } = card.getBoundingClientRect();
    return (top + bottom) / 2 > view.top && (top + bottom) / 2 < view.bottom;
  };
  if (!cards.some(inView)) cards[0]?.scrollIntoView({ block: "nearest" });
}

export function Workloads({ output }: { output: Output }) {
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (page.current) revealTouched(page.current, output.touched);
  }, [output.touched]);

  const diffs = new Map(output.diffs.map((diff) => [diff.id, diff]));
  const cards = output.manifests.flatMap((manifest) => manifest.workloads.map((_, index) => ({ manifest, index })));
  if (cards.length === 0) {
    const action = <Button onClick={() => useView.setState({ outputTab: "manifests" })}>See the manifests</Button>;
    return (
      <EmptyState icon={Boxes} title="No workloads" action={output.manifests.length > 0 && action}>
        With these values the chart renders no Deployment, StatefulSet, DaemonSet, Job or Pod.
      </EmptyState>
    );
  }
  const groups = [
    { title: "Running", cards: cards.filter(({ manifest }) => manifest.role !== "hook" && manifest.role !== "test") },
    {
      title: "Hooks and tests",
      cards: cards.filter(({ manifest }) => manifest.role === "hook" || manifest.role === "test"),
    },
  ].filter((group) => group.cards.length > 0);
  return (
    <div ref={page} className={styles.page}>
      {groups.map((group) => (
        <section key={group.title} aria-label={group.title}>
          {groups.length > 1 && <p className={styles.heading}>{group.title}</p>}
          <Paged items={group.cards}>
            {(shown) => (
              <div className={styles.grid}>
                {shown.map(({ manifest, index }) => (
                  <WorkloadCard
                    key={`${index}:${manifest.id}`}
                    manifest={manifest}
                    index={index}
                    diff={diffs.get(manifest.id)}
                  />
                ))}
              </div>
            )}
          </Paged>
        </section>
      ))}
    </div>
  );
}
