import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import type { HelmVersion } from "../../engine/dialect.ts";
import { BEHAVIOURS } from "../../engine/helm/behaviours.ts";
import { useOffer } from "../../state/chart/conventions.ts";
import { useSettings } from "../../state/values/settings.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuChoices } from "../../ui/Menu.tsx";
import styles from "./ReleaseSettings.module.css";
import { TemplatePicker } from "./TemplatePicker.tsx";

const HELM_RELEASES: Record<HelmVersion, string> = { 4: "4.2", 3: "3.19" };

const KUBE_VERSIONS = Array.from({ length: 10 }, (_, age) => `1.${36 - age}.0`);

interface SettingProps {
  label: string;
  name: "releaseName" | "namespace" | "kubeVersion";
  accessibleName: string;
  /** What Helm uses when the field is empty. */
  fallback: string;
  children?: ReactNode;
}

function Setting({ label, name, accessibleName, fallback, children }: SettingProps) {
  const value = useSettings((settings) => settings[name]);
  return (
    <div className={styles.setting}>
      <label>
        <span className={styles.label}>{label}</span>
        <input
          aria-label={accessibleName}
          value={value}
          placeholder={fallback}
          // For browsers without `field-sizing`.
          size={(value || fallback).length}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          onChange={(event) => useSettings.setState({ [name]: event.target.value.trim() })}
        />
      </label>
      {children}
    </div>
  );
}

export function ReleaseSettings() {
  const helmVersion = useSettings((settings) => settings.helmVersion);
  const kubeVersion = useSettings((settings) => settings.kubeVersion);
  const defaultKubeVersion = BEHAVIOURS[helmVersion].defaultKubeVersion.replace("v", "");
  const hasRelease = useOffer("release");
  const hasHelm = useOffer("helm-version");
  return (
    <>
      <TemplatePicker />
      {hasRelease && (
        <Setting label="Release" name="releaseName" accessibleName="Release name" fallback="release-name" />
      )}
      <Setting label="Namespace" name="namespace" accessibleName="Namespace" fallback="default" />
      <Setting label="Kubernetes" name="kubeVersion" accessibleName="Kubernetes version" fallback={defaultKubeVersion}>
        <Menu
          section="Kubernetes version"
          align="end"
          trigger={
            <Button
              variant="ghost"
              size="sm"
              icon={ChevronDown}
              className={styles.choose}
              aria-label="Choose a version"
            />
          }
        >
          <MenuChoices
            options={[
              { value: "", label: hasHelm ? "Helm’s default" : "Default" },
              ...KUBE_VERSIONS.map((value) => ({ value, label: value })),
            ]}
            value={kubeVersion}
            onChange={(chosen) => useSettings.setState({ kubeVersion: chosen })}
          />
        </Menu>
      </Setting>
      {hasHelm && (
        <Menu
          section="Helm version"
          align="end"
          trigger={
            <Button variant="ghost" className={styles.helm}>
              <span className={styles.label}>Helm</span> {HELM_RELEASES[helmVersion]}
              <ChevronDown />
            </Button>
          }
        >
          <MenuChoices
            options={([4, 3] as const).map((value) => ({ value, label: `Helm ${HELM_RELEASES[value]}` }))}
            value={helmVersion}
            onChange={(chosen) => useSettings.setState({ helmVersion: chosen })}
          />
        </Menu>
      )}
    </>
  );
}
