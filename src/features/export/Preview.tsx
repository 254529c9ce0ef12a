import { Copy, Eye, EyeOff, Lock } from "lucide-react";
import { toggleCredentials, useShowsCredentials } from "../../state/output/credentials.ts";
import { copyText } from "../../state/notice.ts";
import { Button } from "../../ui/Button.tsx";
import { CodeView } from "../../ui/code/CodeView.tsx";
import { SegmentedControl } from "../../ui/SegmentedControl.tsx";
import type { Outline } from "../../worker/jobs/exporter.ts";
import styles from "./ExportDialog.module.css";

const MOST_TABS = 4;

function FilePicker({
  files,
  path,
  onChange,
}: {
  files: Outline["files"];
  path: string;
  onChange: (path: string) => void;
}) {
  if (files.length === 1) return <code className={styles.path}>{path}</code>;
  if (files.length > MOST_TABS) {
    return (
      <>
        <select
          className={styles.select}
          aria-label="File"
          value={path}
          onChange={({ target }) => onChange(target.value)}
        >
          {files.map((file) => (
            <option key={file.path}>{file.path}</option>
          ))}
        </select>
        <span className={styles.count}>{files.length} files</span>
      </>
    );
  }
  const options = files.map(({ path: value, isSecret }) => ({
    value,
    label: (
      <span className={styles.tab}>
        {isSecret && <Lock />}
        {value}
      </span>
    ),
  }));
  return <SegmentedControl label="File" options={options} value={path} onChange={onChange} />;
}

interface PreviewProps {
  outline: Outline;
  onChoose: (path: string) => void;
  /** All of the file that is shown, unmasked. */
  readText: () => Promise<string>;
}

export function Preview({ outline: { files, preview }, onChoose, readText }: PreviewProps) {
  const { path, lines, hasCredentials } = preview;
  const showsCredentials = useShowsCredentials();
  return (
    <div className={styles.preview}>
      <div className={styles.bar}>
        <FilePicker files={files} path={path} onChange={onChoose} />
        <div className={styles.tools}>
          {hasCredentials && (
            <Button variant="ghost" size="sm" icon={showsCredentials ? EyeOff : Eye} onClick={toggleCredentials}>
              {showsCredentials ? "Mask credentials" : "Show credentials"}
            </Button>
          )}
          <Button
            size="sm"
            icon={Copy}
            onClick={() => void copyText(hasCredentials ? `${path}, with its credentials` : path, readText())}
          >
            Copy
          </Button>
        </div>
      </div>
      <CodeView key={path} label="Preview" lines={lines} language={path.endsWith(".yaml") ? "yaml" : "text"} />
    </div>
  );
}
