import { useState } from "react";
import { compareWith } from "../../state/output/baseline.ts";
import { useSettings } from "../../state/values/settings.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { TextArea } from "../../ui/TextField.tsx";
import styles from "./Diff.module.css";

export function PasteDialog({ onClose }: { onClose: () => void }) {
  const [text, setText] = useState("");
  const { releaseName, namespace } = useSettings();
  const compare = () => {
    compareWith({ type: "pasted", text });
    onClose();
  };
  const description = (
    <>
      Paste what{" "}
      <code>
        helm get manifest {releaseName || "RELEASE"}
        {namespace && ` -n ${namespace}`}
      </code>{" "}
      prints. Nothing is uploaded. It has no hooks, so the chart’s are left out.{" "}
      {(!releaseName || !namespace) &&
        "Set the release’s name and namespace at the top of the page, so that names match."}
    </>
  );
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={text.trim() === ""} onClick={compare}>
        Compare
      </Button>
    </>
  );
  return (
    <Dialog title="Compare with what is deployed" description={description} actions={actions} onClose={onClose}>
      <TextArea
        aria-label="Deployed manifests"
        className={styles.paste}
        wrap="off"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
    </Dialog>
  );
}
