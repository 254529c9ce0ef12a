import { type ReactNode, useState } from "react";
import { Button } from "./Button.tsx";
import styles from "./Paged.module.css";

const PAGE = 100;

/** Draws the start of a list whose length a chart decides, and more of it on request. */
export function Paged<Item>({ items, children }: { items: readonly Item[]; children: (shown: Item[]) => ReactNode }) {
  const [count, setCount] = useState(PAGE);
  return (
    <>
      {children(items.slice(0, count))}
      {items.length > count && (
        <div className={styles.more}>
          <Button onClick={() => setCount(count + PAGE)}>Show more ({items.length - count} left)</Button>
        </div>
      )}
    </>
  );
}
