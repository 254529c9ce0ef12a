import { FileX, Pencil, X } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import type { Location } from "../../core/diagnostic.ts";
import { linesOf } from "../../kubernetes/lines.ts";
import { useChartFile } from "../../state/output/answers.ts";
import { editPlace, useView } from "../../state/view.ts";
import { useConventions } from "../../state/chart/conventions.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { CodeView } from "../../ui/code/CodeView.tsx";
import { EmptyState, Loading } from "../../ui/EmptyState.tsx";
import styles from "./WithSource.module.css";

function FileText({ location }: { location: Location }) {
  const text = useChartFile(location.file);
  const lines = useMemo(() => linesOf(text?.replaceAll("\r\n", "\n") ?? ""), [text]);
  if (text === undefined) return <Loading>Reading the file…</Loading>;
  if (text === null) return <EmptyState icon={FileX} title="This file could not be read" />;
  const selected = location.line ? { line: location.line, cause: location } : undefined;
  return <CodeView label="Source text" lines={lines} language="yaml" selected={selected} />;
}

/** It takes the focus, since it may cover the link that opened it, and gives it back when it is closed. */
function Source({ location }: { location: Location }) {
  const hasFiles = useConventions().merging !== "whole";
  const canEdit = useView(({ source }) => source?.side === "current") && hasFiles;
  const closer = useRef<HTMLButtonElement>(null);
  const opener = useRef<Element>(null);
  useEffect(() => {
    if (document.activeElement !== closer.current) opener.current = document.activeElement;
    closer.current?.focus({ preventScroll: true });
  }, [location]);
  const close = () => {
    const link = opener.current;
    useView.setState({ source: undefined });
    if (link instanceof HTMLElement) requestAnimationFrame(() => link.focus());
  };
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- Escape closes it from anywhere inside
    <section className={styles.source} aria-label="Source" onKeyDown={({ key }) => key === "Escape" && close()}>
      <div className={styles.bar}>
        <code className={styles.file} title={location.file}>
          <bdi>{location.file}</bdi>
        </code>
        {canEdit ? (
          <Button variant="ghost" size="sm" icon={Pencil} onClick={() => editPlace(location)}>
            Edit
          </Button>
        ) : (
          <Badge>read-only</Badge>
        )}
        <Button ref={closer} variant="ghost" size="sm" icon={X} className={styles.close} onClick={close}>
          Close
        </Button>
      </div>
      <FileText key={location.file} location={location} />
    </section>
  );
}

/** Shows the chart's file that a link has opened: beside `children` where there is room, and else over them. */
export function WithSource({ children }: { children: ReactNode }) {
  const source = useView((view) => view.source);
  return (
    <div className={styles.frame}>
      <div className={styles.content}>{children}</div>
      {source && <Source location={source} />}
    </div>
  );
}
