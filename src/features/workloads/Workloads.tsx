import { Boxes } from "lucide-react";
import { memo, useMemo } from "react";
import type { Output } from "../../state/output/output.ts";
import { showOutputTab, useView } from "../../state/view.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState, Loading } from "../../ui/EmptyState.tsx";
import { lazyView } from "../../ui/lazy.tsx";
import { SearchField } from "../../ui/SearchField.tsx";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import { Cards } from "./cards/Cards.tsx";
import { ChangesContext, useChanges } from "./changes.ts";
import { useNavigation } from "./navigation.ts";
import { surveyRelease } from "./release.ts";
import { TotalsView } from "./totals/TotalsView.tsx";
import { useParsed } from "./useParsed.ts";
import styles from "./Workloads.module.css";

const ReleaseMap = lazyView(() => import("./map/ReleaseMap.tsx"), "Drawing the map…");

const VIEWS = [
  { value: "cards", label: "Cards" },
  { value: "map", label: "Map" },
  { value: "totals", label: "Totals" },
] as const;

function NoWorkloads({ hasManifests }: { hasManifests: boolean }) {
  const action = <Button onClick={() => showOutputTab("manifests")}>See the manifests</Button>;
  return (
    <EmptyState icon={Boxes} title="No workloads" action={hasManifests && action}>
      With these values, nothing in the output runs pods.
    </EmptyState>
  );
}

const Toolbar = memo(function Toolbar() {
  const view = useView((state) => state.workloadsView);
  const query = useNavigation((state) => state.query);
  return (
    <div className={styles.toolbar}>
      <SegmentedControl
        label="View"
        options={VIEWS}
        value={view}
        onChange={(chosen) => useView.setState({ workloadsView: chosen })}
      />
      {view !== "totals" && (
        <SearchField
          label="Filter workloads"
          className={styles.filter}
          value={query}
          onChange={({ target }) => useNavigation.setState({ query: target.value })}
        />
      )}
    </div>
  );
});

function Views({ output }: { output: Output }) {
  const view = useView((state) => state.workloadsView);
  const release = useMemo(() => surveyRelease(output.manifests, output.release), [output.manifests, output.release]);
  const changes = useChanges(output.comparison, release);
  if (output.manifests.length === 0) return <NoWorkloads hasManifests={false} />;
  return (
    <div className={styles.page}>
      <Toolbar />
      <ChangesContext value={changes}>
        {view === "map" ? (
          <ReleaseMap release={release} />
        ) : release.workloads.length === 0 ? (
          <NoWorkloads hasManifests />
        ) : view === "cards" ? (
          <Cards release={release} touched={output.touched} />
        ) : (
          <TotalsView release={release} />
        )}
      </ChangesContext>
    </div>
  );
}

export function Workloads({ output }: { output: Output }) {
  const parsed = useParsed(output);
  return parsed ? <Views output={parsed} /> : <Loading>Reading the workloads…</Loading>;
}
