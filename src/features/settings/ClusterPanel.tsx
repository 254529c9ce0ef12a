import { Server, X } from "lucide-react";
import { Popover } from "radix-ui";
import { useOffer } from "../../state/chart/conventions.ts";
import { useSettings } from "../../state/values/settings.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import { ApiVersions } from "./ApiVersions.tsx";
import styles from "./ClusterPanel.module.css";
import { ClusterObjects } from "./ClusterObjects.tsx";

const OPERATIONS = [
  { value: "install", label: "Install" },
  { value: "upgrade", label: "Upgrade" },
] as const;

/** Not modal, so that the output can be seen to change behind it. */
export function ClusterPanel() {
  const isUpgrade = useSettings((settings) => settings.isUpgrade);
  const changes = useSettings(
    (settings) =>
      settings.apiVersions.length + Number(settings.isUpgrade) + Number(settings.clusterObjects.trim() !== ""),
  );
  if (!useOffer("cluster")) return null;
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button variant="ghost" icon={Server} command="Pretend cluster…">
          Cluster
          {changes > 0 && <Badge tone="accent">{changes}</Badge>}
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className={styles.panel}
          align="end"
          sideOffset={6}
          collisionPadding={8}
          aria-label="Pretend cluster"
        >
          <section>
            <div className={styles.row}>
              <h2>Pretend cluster</h2>
              <Popover.Close asChild>
                <Button variant="ghost" size="sm" icon={X} className={styles.close} aria-label="Close" />
              </Popover.Close>
            </div>
            <p className={styles.hint}>Answers the chart’s questions. No real cluster is contacted.</p>
          </section>
          <section className={styles.row}>
            <h3>Render as</h3>
            <SegmentedControl
              label="Render as"
              options={OPERATIONS}
              value={isUpgrade ? "upgrade" : "install"}
              onChange={(operation) => useSettings.setState({ isUpgrade: operation === "upgrade" })}
            />
          </section>
          <ApiVersions />
          <ClusterObjects />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
