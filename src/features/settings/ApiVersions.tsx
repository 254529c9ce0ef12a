import { useState } from "react";
import { useOutput } from "../../state/output/output.ts";
import { useSettings } from "../../state/values/settings.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { Paged } from "../../ui/Paged.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { TextField } from "../../ui/TextField.tsx";
import styles from "./ClusterPanel.module.css";

export function ApiVersions() {
  const added = useSettings((settings) => settings.apiVersions);
  const queries = useOutput((state) => state.clusterQueries);
  const [draft, setDraft] = useState("");
  // Until the next render, the chart's answer for a version that was just switched off still says "found".
  const [switched, setSwitched] = useState<readonly string[]>(added);

  const asked = new Map(queries.flatMap((query) => (query.type === "api" ? [[query.apiVersion, query.found]] : [])));
  const isBuiltIn = (version: string) => asked.get(version) === true && !switched.includes(version);
  const versions = [...new Set([...asked.keys(), ...switched])].sort(
    (a, b) => Number(isBuiltIn(a)) - Number(isBuiltIn(b)) || a.localeCompare(b),
  );
  const add = (more: readonly string[]) => {
    setSwitched([...switched, ...more]);
    useSettings.setState({ apiVersions: [...new Set([...added, ...more])] });
  };
  const remove = (version: string) => useSettings.setState({ apiVersions: added.filter((each) => each !== version) });

  return (
    <section>
      <h3>API versions</h3>
      <p className={styles.hint}>
        {asked.size > 0
          ? "This chart checks for these. Switch on those that your cluster serves."
          : "With these values the chart checks for none."}
      </p>
      {versions.length > 0 && (
        <Paged items={versions}>
          {(shown) => (
            <ul className={styles.list} aria-label="API versions">
              {shown.map((version) => (
                <li key={version}>
                  <code>{version}</code>
                  {isBuiltIn(version) ? (
                    <Badge>built in</Badge>
                  ) : (
                    <Switch
                      aria-label={version}
                      checked={added.includes(version)}
                      onCheckedChange={(on) => (on ? add([version]) : remove(version))}
                    />
                  )}
                </li>
              ))}
            </ul>
          )}
        </Paged>
      )}
      <form
        className={styles.row}
        onSubmit={(event) => {
          event.preventDefault();
          add(draft.split(/[\s,]+/).filter(Boolean));
          setDraft("");
        }}
      >
        <TextField
          mono
          aria-label="Another API version"
          placeholder="group/version or group/version/Kind"
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          // A text field would join the lines that `kubectl api-versions` prints.
          onPaste={(event) => {
            const pasted = event.clipboardData.getData("text").trim();
            if (!pasted.includes("\n")) return;
            event.preventDefault();
            add(pasted.split(/\s+/));
          }}
        />
        <Button type="submit" disabled={draft.trim() === ""}>
          Add
        </Button>
      </form>
    </section>
  );
}
