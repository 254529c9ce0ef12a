import { FolderOpen, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { type Diagnostic, Failure } from "../../core/diagnostic.ts";
import { readCrdFile } from "../../problems/crd-files.ts";
import { valuesText } from "../../sources/values-text.ts";
import { useDefinitions } from "../../state/chart/definitions.ts";
import { messageOf } from "../../state/notice.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { DiagnosticView } from "../../ui/DiagnosticView.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { TextArea } from "../../ui/TextField.tsx";
import styles from "./CrdsDialog.module.css";

const PASTED = "the pasted text";

const diagnosticsOf = (error: unknown): readonly Diagnostic[] =>
  error instanceof Failure ? error.diagnostics : [{ severity: "error", code: "option", message: messageOf(error) }];

/** A CRD replaces an earlier one of its name. */
function add(text: string, name: string): void {
  const crds = readCrdFile(text, name);
  useDefinitions.setState(({ files }) => ({
    files: [...new Map([...files, ...crds].map((crd) => [crd.name, crd])).values()],
  }));
}

const remove = (name: string) =>
  useDefinitions.setState(({ files }) => ({ files: files.filter((file) => file.name !== name) }));

export default function CrdsDialog({ onClose }: { onClose: () => void }) {
  const files = useDefinitions((state) => state.files);
  const [pasted, setPasted] = useState("");
  const [refusals, setRefusals] = useState<readonly Diagnostic[]>([]);
  const picker = useRef<HTMLInputElement>(null);

  const addPasted = () => {
    try {
      add(pasted, PASTED);
      onClose();
    } catch (error) {
      setRefusals(diagnosticsOf(error));
    }
  };
  const addFiles = async (picked: readonly File[]) => {
    const failed: Diagnostic[] = [];
    for (const file of picked) {
      try {
        add(valuesText(new Uint8Array(await file.arrayBuffer()), file.name), file.name);
      } catch (error) {
        failed.push(...diagnosticsOf(error));
      }
    }
    setRefusals(failed);
  };

  return (
    <Dialog
      title="CustomResourceDefinitions"
      description="Custom resources are checked against the chart's own CRDs, and against those that you add here."
      onClose={onClose}
      actions={
        <>
          <Button icon={FolderOpen} className={styles.pick} onClick={() => picker.current?.click()}>
            Add files
          </Button>
          <Button onClick={onClose}>Close</Button>
          <Button variant="primary" disabled={pasted.trim() === ""} onClick={addPasted}>
            Add pasted CRDs
          </Button>
        </>
      }
    >
      <TextArea
        rows={7}
        aria-label="CRDs to add"
        placeholder="# The output of kubectl get crd NAME -o yaml"
        value={pasted}
        onChange={(event) => setPasted(event.target.value)}
      />
      <input
        ref={picker}
        type="file"
        accept=".yaml,.yml,.json"
        multiple
        hidden
        onChange={({ target }) => {
          void addFiles([...(target.files ?? [])]);
          target.value = "";
        }}
      />
      <div role="alert">
        {refusals.map((refusal, at) => (
          <DiagnosticView key={at} diagnostic={refusal} />
        ))}
      </div>
      {files.length > 0 && (
        <ul className={styles.files} aria-label="Added CRDs">
          {files.map(({ name }) => (
            <li key={name}>
              <code>{name}</code>
              <IconButton size="sm" icon={Trash2} label={`Remove ${name}`} onClick={() => remove(name)} />
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}
