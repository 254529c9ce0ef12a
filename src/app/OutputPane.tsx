import { CircleAlert, History } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Diff } from "../features/diff/Diff.tsx";
import { SilentTemplates } from "../features/explain/SilentTemplates.tsx";
import { CredentialsToggle } from "../features/manifests/CredentialsToggle.tsx";
import { Manifests } from "../features/manifests/Manifests.tsx";
import { Notes } from "../features/notes/Notes.tsx";
import { Workloads } from "../features/workloads/Workloads.tsx";
import { countWorkloads } from "../kubernetes/pods.ts";
import { useConventions, useOffer } from "../state/chart/conventions.ts";
import { type Output, useIsStale, useOutput } from "../state/output/output.ts";
import { showOutputTab, useView } from "../state/view.ts";
import { Badge } from "../ui/Badge.tsx";
import { EmptyState, Loading } from "../ui/EmptyState.tsx";
import { lazyView } from "../ui/lazy.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { useFrameLater } from "../ui/later.ts";
import styles from "./OutputPane.module.css";
import { PaneBoundary } from "./PaneBoundary.tsx";

const ChartPicker = lazyView(async () => ({ default: (await import("../features/open/ChartPicker.tsx")).ChartPicker }));
const FileOutput = lazyView(() => import("../features/files/FileOutput.tsx"));

function Frame({ children }: { children: ReactNode }) {
  const frame = useRef<HTMLDivElement>(null);
  const manifests = useOutput(({ output }) => output?.manifests);
  // Lays an edit out while the page waits for its next frame, which then has only to paint it.
  useLayoutEffect(() => void frame.current!.getBoundingClientRect(), [manifests]);
  return (
    <div ref={frame} className={styles.output} data-stale={useIsStale()}>
      <PaneBoundary>{children}</PaneBoundary>
    </div>
  );
}

function WithOutput({ children }: { children: (output: Output) => ReactNode }) {
  const output = useOutput((state) => state.output);
  const status = useOutput((state) => state.status);
  const { subject } = useConventions().words;
  if (status === "starting") return <Loading>Rendering…</Loading>;
  if (!output) {
    return (
      <EmptyState icon={CircleAlert} title={`This ${subject} does not render yet`}>
        The problems below say why. It may need a few values before it prints anything.
      </EmptyState>
    );
  }
  return <Frame>{children(output)}</Frame>;
}

function Count({ of, tone }: { of: (output: Output) => number; tone?: "accent" }) {
  const count = useFrameLater(useOutput(({ output }) => (output ? of(output) : 0)));
  return count > 0 && <Badge tone={tone}>{count}</Badge>;
}

const NONE: Output["manifests"] = [];

/** Counting parses custom resources, which can wait until the edit has been compared and drawn. */
function WorkloadCount() {
  const compared = useFrameLater(
    useOutput(({ output }) => (output?.comparison.isPartial ? undefined : (output?.manifests ?? NONE))),
  );
  const [counted, setCounted] = useState(NONE);
  if (compared && compared !== counted) setCounted(compared);
  const count = useMemo(() => countWorkloads(counted), [counted]);
  return count > 0 && <Badge>{count}</Badge>;
}

function StaleMark() {
  const isStale = useIsStale();
  const hasFailed = useOutput(({ status }) => status !== "rendered");
  return (
    isStale && (
      <p className={styles.stale}>
        <History />
        {hasFailed ? "Stale: last good output" : "Rendering…"}
      </p>
    )
  );
}

const TABS = [
  {
    id: "workloads",
    label: "Workloads",
    badge: <WorkloadCount />,
    content: <WithOutput>{(output) => <Workloads output={output} />}</WithOutput>,
  },
  {
    id: "manifests",
    label: "Manifests",
    badge: <Count of={({ manifests }) => manifests.length} />,
    content: <WithOutput>{(output) => <Manifests output={output} silent={<SilentTemplates />} />}</WithOutput>,
  },
  {
    id: "diff",
    label: "Diff",
    badge: (
      <Count of={({ comparison }) => comparison.diffs.filter(({ isOnlyNoise }) => !isOnlyNoise).length} tone="accent" />
    ),
    content: (
      <Frame>
        <Diff Picker={ChartPicker} />
      </Frame>
    ),
  },
] as const;

const notesTab = (label: string) =>
  ({ id: "notes", label, content: <WithOutput>{({ notes }) => <Notes notes={notes} />}</WithOutput> }) as const;

const [NOTES_TAB, TEXT_TAB] = [notesTab("Notes"), notesTab("Text")];

const FILE_TAB = {
  id: "file",
  label: "This file",
  content: <WithOutput>{({ manifests }) => <FileOutput manifests={manifests} />}</WithOutput>,
} as const;

export function OutputPane() {
  const hasRelease = useOffer("release");
  // What a template prints that is no manifest.
  const hasText = useOutput(({ output }) => Boolean(output?.notes));
  const hasFile = useView((view) => view.valuesTab === "files" || view.outputTab === "file");
  const tab = useView((view) => view.outputTab);
  return (
    <Tabs
      label="Output"
      tabs={[
        ...(hasFile ? [FILE_TAB] : []),
        ...TABS,
        ...(hasRelease ? [NOTES_TAB] : hasText || tab === "notes" ? [TEXT_TAB] : []),
      ]}
      value={tab}
      onChange={showOutputTab}
      actions={<CredentialsToggle />}
      banner={<StaleMark />}
    />
  );
}
