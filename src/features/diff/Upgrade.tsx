import { ArrowRight, ChevronRight } from "lucide-react";
import { memo, type MouseEvent, type ReactNode } from "react";
import type { ValuePath } from "../../core/diagnostic.ts";
import { counted } from "../../core/wording.ts";
import { passFocusOn } from "../../ui/focus.ts";
import { maskValue } from "../../credentials/mask.ts";
import { pathName } from "../../fields/path.ts";
import type { ChangedDefault, StrandedKey } from "../../fields/upgrade/advice.ts";
import { isCollection, isMap, sameValue, sizeOf, type Value } from "../../fields/value.ts";
import { useFieldTree } from "../../state/chart/chart.ts";
import { useKnownCredentials, useShowsCredentials } from "../../state/output/credentials.ts";
import { applyMove, applyValues } from "../../state/values/edits.ts";
import { useLayers } from "../../state/values/layers.ts";
import { useReveal } from "../../state/values/reveal.ts";
import { Button } from "../../ui/Button.tsx";
import { Link } from "../../ui/Link.tsx";
import { Paged } from "../../ui/Paged.tsx";
import styles from "./Summary.module.css";
import { useUpgradeAdvice } from "./useUpgradeAdvice.ts";

function Key({ path }: { path: ValuePath }) {
  return (
    <Link title="Go to its field" onClick={() => useReveal.getState().reveal({ valuePath: path })}>
      <code>{pathName(path)}</code>
    </Link>
  );
}

function Shown({ path, value }: { path: ValuePath; value: Value }) {
  const [showsCredentials, known] = [useShowsCredentials(), useKnownCredentials()];
  if (isCollection(value)) return counted(sizeOf(value), isMap(value) ? "key" : "item");
  const text = value === "" ? '""' : showsCredentials ? String(value) : maskValue(path, String(value), known);
  return (
    <code className={styles.value} title={text}>
      {text}
    </code>
  );
}

const moving =
  (...moves: Parameters<typeof applyMove>) =>
  (event: MouseEvent) => {
    passFocusOn(event);
    applyMove(...moves);
  };

function Stranded({ stranded: { layer, path, places }, disabled }: { stranded: StrandedKey; disabled: boolean }) {
  const file = useLayers(({ layers }) => (layers.length > 1 ? layers[layer]?.name : undefined));
  return (
    <li className={styles.entry}>
      <span>
        <Key path={path} /> {file && <span className={styles.aside}>in {file}</span>}
      </span>
      <span className={styles.places}>
        {places.length === 0 && <span className={styles.aside}>No new place was found.</span>}
        {places.map((to) => (
          <Button key={pathName(to)} size="sm" disabled={disabled} onClick={moving({ layer, from: path, to })}>
            Move to <code>{pathName(to) || "the top"}</code>
          </Button>
        ))}
      </span>
    </li>
  );
}

function Default({ change: { path, before, after, own }, disabled }: { change: ChangedDefault; disabled: boolean }) {
  const defaults = useFieldTree()?.defaults;
  const write = (event: MouseEvent) => {
    passFocusOn(event);
    if (defaults !== undefined) applyValues(defaults, [{ path, value: own === undefined ? before : after }]);
  };
  return (
    <li className={styles.entry}>
      <span className={styles.change}>
        <Key path={path} />
        <span className={styles.aside}>
          <Shown path={path} value={before} />
        </span>
        <ArrowRight className={styles.aside} aria-label="becomes" />
        <Shown path={path} value={after} />
        {own !== undefined && (
          <span className={styles.aside}>
            you set <Shown path={path} value={own} />
          </span>
        )}
      </span>
      {!sameValue(own, after) && (
        <Button size="sm" variant="ghost" disabled={disabled} onClick={write}>
          {own === undefined ? "Keep the old" : "Take the new"}
        </Button>
      )}
    </li>
  );
}

function Listed<Item>({ items, children }: { items: readonly Item[]; children: (item: Item) => ReactNode }) {
  return <Paged items={items}>{(shown) => <ul>{shown.map(children)}</ul>}</Paged>;
}

/** What the step between two versions of the chart means for the user's values. */
export const Upgrade = memo(function Upgrade() {
  const { advice, isBusy } = useUpgradeAdvice();
  if (!advice && !isBusy) return null;
  const { stranded = [], changedDefaults = [] } = advice ?? {};
  const headline =
    stranded.length > 0
      ? `The open version no longer reads ${counted(stranded.length, "key")} of yours`
      : "No key of yours was dropped";
  const certain = stranded.flatMap(({ layer, path, places: [to, rival] }) =>
    to && !rival ? { layer, from: path, to } : [],
  );
  const overridden = changedDefaults.filter(({ own }) => own !== undefined);
  const inherited = changedDefaults.filter(({ own }) => own === undefined);
  const drawDefault = (change: ChangedDefault) => (
    <Default key={pathName(change.path)} change={change} disabled={isBusy} />
  );
  return (
    <section className={styles.part} aria-label="Your values" aria-busy={isBusy} tabIndex={-1}>
      <div className={styles.heading}>
        <h2 className={advice ? undefined : styles.aside} aria-live="polite">
          {advice ? headline : "Checking your values against both versions…"}
        </h2>
        {certain.length > 1 && (
          <Button size="sm" variant="primary" disabled={isBusy} onClick={moving(...certain)}>
            Move {certain.length} keys
          </Button>
        )}
      </div>
      <Listed items={stranded}>
        {(key) => <Stranded key={`${key.layer} ${pathName(key.path)}`} stranded={key} disabled={isBusy} />}
      </Listed>
      {overridden.length > 0 && (
        <>
          <h3 className={styles.heading}>{counted(overridden.length, "default")} changed beneath your values</h3>
          <Listed items={overridden}>{drawDefault}</Listed>
        </>
      )}
      {inherited.length > 0 && (
        <details>
          <summary className={styles.disclosure}>
            <ChevronRight />
            {counted(inherited.length, "default")} that you inherit changed
          </summary>
          <Listed items={inherited}>{drawDefault}</Listed>
        </details>
      )}
    </section>
  );
});
