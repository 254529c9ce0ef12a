import { type ReactNode, useLayoutEffect, useRef } from "react";
import { type Inquiry, WHY_NO_ANSWER } from "../../state/output/answers.ts";
import { Link } from "../../ui/Link.tsx";
import styles from "./Awaited.module.css";

/** Between an edit and the next answer it keeps its height, so that nothing around it moves or scrolls. */
export function Awaited<Result>({
  inquiry,
  children,
}: {
  inquiry: Inquiry<Result>;
  children: (answer: Result) => ReactNode;
}) {
  const box = useRef<HTMLDivElement>(null);
  const isAnswered = inquiry.state === "answered";
  useLayoutEffect(() => {
    const element = box.current!;
    if (!isAnswered) return undefined;
    const observer = new ResizeObserver(() => element.style.setProperty("--held", `${element.offsetHeight}px`));
    observer.observe(element);
    return () => observer.disconnect();
  }, [isAnswered]);
  return (
    <div ref={box} className={styles.awaited} data-state={inquiry.state} aria-busy={inquiry.state === "waiting"}>
      {inquiry.state === "answered" ? (
        children(inquiry.answer)
      ) : (
        <p className={styles.status}>
          {WHY_NO_ANSWER[inquiry.state]}{" "}
          {inquiry.state === "unanswered" && <Link onClick={inquiry.askAgain}>Try again</Link>}
        </p>
      )}
    </div>
  );
}
