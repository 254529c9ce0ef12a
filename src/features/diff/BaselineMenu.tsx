import { ArrowLeftRight, ChevronDown, ClipboardPaste, PackageSearch, Pin, RefreshCw } from "lucide-react";
import { memo, useEffect, useRef } from "react";
import { openedValues } from "../../state/output/baseline-source.ts";
import { type Baseline, compareWith, isHeld, useBaseline } from "../../state/output/baseline.ts";
import { useConventions, useOffer } from "../../state/chart/conventions.ts";
import { hasChartEdits } from "../../state/chart/chart-files.ts";
import { useLayers } from "../../state/values/layers.ts";
import { useOutput } from "../../state/output/output.ts";
import { useSettings } from "../../state/values/settings.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "../../ui/Menu.tsx";
import {
  askForBaseline,
  namesOf,
  pinSnapshot,
  repin,
  swapVersions,
  useBaselineDialog,
  useHasEarlierValues,
} from "./baselines.ts";
import styles from "./Diff.module.css";
import { PasteDialog } from "./PasteDialog.tsx";
import { type ChartPicker, VersionDialog } from "./VersionDialog.tsx";

const keyOf = (baseline: Baseline): string =>
  baseline.type === "profile" ? `profile ${baseline.profileId}` : baseline.type;

function Choices() {
  const { baseline, shelved } = useBaseline();
  const { profiles, profileId } = useLayers();
  const { offers, firstLayer } = useConventions();
  const hasOpened = baseline.type === "opened" || openedValues().some(({ text }) => text !== firstLayer.text);
  const choices: Baseline[] = [
    { type: "defaults" },
    ...(hasOpened ? [{ type: "opened" } as const] : []),
    ...(baseline.type === "unedited" || hasChartEdits() ? [{ type: "unedited" } as const] : []),
    ...profiles.filter(({ id }) => id !== profileId).map(({ id }) => ({ type: "profile", profileId: id }) as const),
    ...(offers.includes("helm-version") ? [{ type: "other-helm" } as const] : []),
    ...[...shelved, baseline].filter(isHeld).sort((a, b) => b.type.localeCompare(a.type)),
  ];
  return (
    <MenuChoices
      options={choices.map((choice) => ({ value: keyOf(choice), label: namesOf(choice).before }))}
      value={keyOf(baseline)}
      onChange={(key) => compareWith(choices.find((choice) => keyOf(choice) === key)!)}
    />
  );
}

export const BaselineMenu = memo(function BaselineMenu({ Picker }: { Picker: ChartPicker }) {
  const baseline = useBaseline((state) => state.baseline);
  // The name follows these three.
  useLayers((state) => state.profiles);
  useSettings((settings) => settings.helmVersion);
  useOutput(({ output }) => output?.comparison.state);
  const hasEarlierValues = useHasEarlierValues(baseline);
  const hasReleases = useOffer("release");
  const { dialog, wantsFocus } = useBaselineDialog();
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!wantsFocus) return;
    button.current!.focus();
    useBaselineDialog.setState({ wantsFocus: false });
  }, [wantsFocus]);
  const close = () => useBaselineDialog.setState({ dialog: undefined });
  const trigger = (
    <Button ref={button} variant="ghost" size="sm" className={styles.baseline}>
      <span className={styles.prompt}>Compare with</span> <strong>{namesOf(baseline).before}</strong>
      {hasEarlierValues && <span className={styles.prompt}> and earlier values</span>}
      <ChevronDown />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger} section="Compare with">
        <Choices />
        <MenuSeparator />
        {baseline.type === "version" && hasEarlierValues && (
          <MenuItem icon={RefreshCw} onSelect={() => repin(baseline)}>
            Give {baseline.label} your current values
          </MenuItem>
        )}
        <MenuItem icon={Pin} onSelect={pinSnapshot}>
          Pin a snapshot now
        </MenuItem>
        {hasReleases && (
          <>
            <MenuItem icon={PackageSearch} onSelect={() => askForBaseline("version")}>
              Another version of the chart…
            </MenuItem>
            <MenuItem icon={ClipboardPaste} onSelect={() => askForBaseline("pasted")}>
              What is deployed…
            </MenuItem>
          </>
        )}
      </Menu>
      {baseline.type === "version" && (
        <IconButton
          size="sm"
          icon={ArrowLeftRight}
          label={`Edit ${baseline.label} instead`}
          onClick={() => void swapVersions()}
        />
      )}
      {dialog === "version" && <VersionDialog Picker={Picker} onClose={close} />}
      {dialog === "pasted" && <PasteDialog onClose={close} />}
    </>
  );
});
