import { ChevronDown, ChevronUp } from "lucide-react";
import type { KeyboardEvent } from "react";
import type { Manifest } from "../../kubernetes/manifest.ts";
import { useOffer } from "../../state/chart/conventions.ts";
import { showManifest } from "../../state/view.ts";
import { IconButton } from "../../ui/Button.tsx";
import { SearchField } from "../../ui/SearchField.tsx";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import { useBrowsing } from "./browsing.ts";
import styles from "./Manifests.module.css";
import type { Findings } from "./search.ts";

const GROUPINGS = [
  { value: "kind", label: "Kind" },
  { value: "chart", label: "Chart" },
  { value: "file", label: "File" },
] as const;

interface ToolbarProps {
  /** In the order of the list. */
  listed: readonly Manifest[];
  findings: Findings | undefined;
  selected: Manifest | undefined;
  /** Of the current match among those in `selected`. */
  index: number;
  offersGrouping: boolean;
}

export function Toolbar({ listed, findings, selected, index, offersGrouping }: ToolbarProps) {
  const query = useBrowsing((state) => state.query);
  const grouping = useBrowsing((state) => state.grouping);
  const hasCharts = useOffer("release");
  // A resource that matches only by its name is one stop.
  const stopsIn = ({ id }: Manifest) => findings?.counts.get(id) || 1;
  const stopsAmong = (manifests: readonly Manifest[]) => manifests.reduce((sum, each) => sum + stopsIn(each), 0);
  const at = selected ? listed.indexOf(selected) : -1;

  const step = (by: 1 | -1) => {
    const isWithin = at >= 0 && index + by >= 0 && index + by < stopsIn(listed[at]!);
    const target = isWithin ? listed[at] : listed.at((Math.max(at, -Number(by > 0)) + by) % listed.length);
    if (!findings || !target) return;
    useBrowsing.setState({ step: { id: target.id, index: isWithin ? index + by : by > 0 ? 0 : stopsIn(target) - 1 } });
    showManifest(target);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
  };
  const position = at < 0 ? "–" : (stopsAmong(listed.slice(0, at)) + index + 1).toLocaleString("en");

  return (
    <div className={styles.toolbar}>
      <SearchField
        label="Search manifests"
        className={styles.search}
        value={query}
        onChange={({ target }) => useBrowsing.setState({ query: target.value, step: undefined })}
        onKeyDown={onKeyDown}
      />
      <output className={styles.position} aria-label="Matches">
        {findings && (listed.length > 0 ? `${position} of ${stopsAmong(listed).toLocaleString("en")}` : "No matches")}
      </output>
      {findings && listed.length > 0 && (
        <>
          <IconButton
            icon={ChevronUp}
            size="sm"
            label="Previous match"
            shortcut="Shift+Enter"
            onClick={() => step(-1)}
          />
          <IconButton icon={ChevronDown} size="sm" label="Next match" shortcut="Enter" onClick={() => step(1)} />
        </>
      )}
      {offersGrouping && (
        <SegmentedControl
          label="Group by"
          options={GROUPINGS.filter(({ value }) => hasCharts || value !== "chart")}
          value={grouping}
          onChange={(chosen) => useBrowsing.setState({ grouping: chosen })}
        />
      )}
    </div>
  );
}
