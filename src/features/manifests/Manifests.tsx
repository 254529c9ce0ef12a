import { FileCode, FileMinus } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef } from "react";
import { originOf } from "../../kubernetes/compare.ts";
import { useHiddenCredentials } from "../../state/output/credentials.ts";
import type { Output } from "../../state/output/output.ts";
import { showManifest, useView } from "../../state/view.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Link } from "../../ui/Link.tsx";
import { Split } from "../../ui/Split.tsx";
import { useIsNarrow } from "../../ui/useIsNarrow.ts";
import { useBrowsing } from "./browsing.ts";
import { groupsOf } from "./groups.ts";
import styles from "./Manifests.module.css";
import { ManifestText } from "./ManifestText.tsx";
import { ResourceList } from "./ResourceList.tsx";
import { ResourcePicker } from "./ResourcePicker.tsx";
import { useFindings } from "./search.ts";
import { Toolbar } from "./Toolbar.tsx";

const showSilent = () => useView.setState({ showsSilent: true });

function NoMatches({ mayDecode }: { mayDecode: boolean }) {
  return (
    <p className={styles.none}>
      No resource has this in its name or its text. Try fewer letters
      {mayDecode && (
        <>
          , or <Link onClick={() => useBrowsing.setState({ decodes: true })}>search decoded Secrets</Link>
        </>
      )}
      .
    </p>
  );
}

/** `silent` lists the templates that printed nothing. It is drawn only on request, since it needs a trace. */
export function Manifests({ output, silent }: { output: Output; silent: ReactNode }) {
  const { manifests } = output;
  const showsSilent = useView((view) => view.showsSilent);
  const wanted = useView((view) => view.selectedManifest);
  const { grouping, query, decodes, step } = useBrowsing();
  const [root, isNarrow] = useIsNarrow();
  const hidden = useHiddenCredentials();
  const lens = useMemo(() => ({ hidden, decodes }), [hidden, decodes]);
  const findings = useFindings(manifests, query, lens);
  const groups = useMemo(
    () => groupsOf(findings ? manifests.filter(({ id }) => findings.counts.has(id)) : manifests, grouping),
    [manifests, findings, grouping],
  );
  const listed = groups.flatMap(({ members }) => members);
  const selected =
    manifests.find(({ id }) => id === wanted?.id) ??
    (wanted && manifests.find((manifest) => originOf(manifest) === originOf(wanted))) ??
    manifests.find(({ kind }) => /^(?:Deployment|StatefulSet|DaemonSet)$/.test(kind)) ??
    manifests[0];

  // A new search leads to its first match. One that was left standing keeps no link from showing its resource.
  const askedBefore = useRef({ query, decodes });
  const showFirstMatch = useEffectEvent(() => {
    if (askedBefore.current.query === query && askedBefore.current.decodes === decodes) return;
    askedBefore.current = { query, decodes };
    if (findings && listed[0] && (showsSilent || !listed.includes(selected!))) showManifest(listed[0]);
  });
  useEffect(() => showFirstMatch(), [findings?.pattern]);

  const shown = showsSilent ? undefined : selected;
  const index = step && step.id === shown?.id && step.index < (findings?.counts.get(step.id) ?? 0) ? step.index : 0;
  const none = findings && listed.length === 0 && (
    <NoMatches mayDecode={!decodes && manifests.some(({ kind }) => kind === "Secret")} />
  );
  const list = (
    <div className={styles.list}>
      {none || (
        <ResourceList
          output={output}
          groups={groups}
          showsKinds={grouping !== "kind"}
          matchCounts={findings?.counts}
          selected={shown}
        />
      )}
      <button type="button" className={styles.silent} aria-pressed={showsSilent} onClick={showSilent}>
        <FileMinus />
        <span>Printed nothing</span>
      </button>
    </div>
  );
  const text = shown ? (
    <ManifestText manifest={shown} output={output} lens={lens} pattern={findings?.pattern} index={index} />
  ) : (
    silent
  );
  const panes = isNarrow ? (
    <div className={styles.tab}>
      {none || <ResourcePicker output={output} groups={groups} selected={shown} onSilent={showSilent} />}
      {text}
    </div>
  ) : (
    <Split
      id="manifests"
      label="Resize the list of resources"
      first={{ content: list, defaultSize: "32%", minSize: 140 }}
      second={{ content: text, minSize: 200 }}
    />
  );
  return (
    <div ref={root} className={styles.root}>
      {selected || showsSilent ? (
        <div className={styles.tab}>
          <Toolbar listed={listed} findings={findings} selected={shown} index={index} offersGrouping={!isNarrow} />
          {panes}
        </div>
      ) : (
        <EmptyState
          icon={FileCode}
          title="No manifests"
          action={<Button onClick={showSilent}>Show what stopped them</Button>}
        >
          With these values every template prints nothing. Switch a component on in the form.
        </EmptyState>
      )}
    </div>
  );
}
