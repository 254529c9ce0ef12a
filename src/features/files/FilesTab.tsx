import { useQuery } from "@tanstack/react-query";
import { FileQuestion, FileX, GitCompare } from "lucide-react";
import { type ComponentProps, useEffect, useState } from "react";
import { memoized } from "../../core/memoized.ts";
import type { FileMap } from "../../engine/dialect.ts";
import type { Named } from "../../engine/editing.ts";
import { compareWith } from "../../state/output/baseline.ts";
import { changeFiles, loadChartFiles, useChartFiles } from "../../state/chart/chart-files.ts";
import { useChart, useChartEdits } from "../../state/chart/chart.ts";
import { useOutput } from "../../state/output/output.ts";
import { editPlace, showOutputTab, useView } from "../../state/view.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { EmptyState, Loading } from "../../ui/EmptyState.tsx";
import { Split } from "../../ui/Split.tsx";
import { NARROW } from "../../ui/useIsNarrow.ts";
import { textIn } from "./binding.ts";
import { Console } from "./Console.tsx";
import { FileEditor } from "./FileEditor.tsx";
import styles from "./Files.module.css";
import { FileTree } from "./FileTree.tsx";
import { useOutline } from "./inquiries.ts";
import { languageOf } from "./syntax.ts";
import { foldersAbove } from "./tree.ts";
import { Uses } from "./Uses.tsx";

const isText = memoized((content: Uint8Array) => textIn(content) !== undefined);

function kindOf(file: string, files: FileMap): "text" | "binary" | "packed" | "missing" {
  const content = files.get(file);
  if (content) return isText(content) ? "text" : "binary";
  return foldersAbove(file).some((folder) => files.has(folder)) ? "packed" : "missing";
}

/** The template of the resource that is chosen or else of a workload, since that is what most people come to change. */
function firstFile(files: FileMap): string {
  const manifests = useOutput.getState().output?.manifests.filter(({ file }) => files.has(file)) ?? [];
  const chosen = useView.getState().selectedManifest?.id;
  const manifest =
    manifests.find(({ id }) => id === chosen) ??
    manifests.find(({ kind, file }) => kind === "Deployment" && file.startsWith("templates/")) ??
    manifests[0];
  const paths = [...files.keys()];
  return manifest?.file ?? paths.find((path) => path.startsWith("templates/")) ?? paths[0] ?? "";
}

function PackedFile(props: ComponentProps<typeof FileEditor>) {
  const chart = useChart((state) => state.chart)!;
  const { data: text } = useQuery({
    queryKey: ["packed file", chart.id, props.file],
    queryFn: async () => (await chart.worker.inspector.fileText(props.file)) ?? null,
    gcTime: 0,
  });
  if (text === undefined) return <Loading>Reading the file…</Loading>;
  return text === null ? (
    <EmptyState icon={FileX} title="This file could not be read" />
  ) : (
    <FileEditor {...props} fixedText={text} />
  );
}

function Missing({ file }: { file: string }) {
  const content = useChartFiles(({ original }) => original?.get(file));
  const restore = content && <Button onClick={() => changeFiles(new Map([[file, content]]))}>Restore it</Button>;
  return (
    <EmptyState icon={FileX} title={content ? "You deleted this file" : "There is no such file"} action={restore}>
      Choose another in the tree.
    </EmptyState>
  );
}

function compareWithUnedited(): void {
  compareWith({ type: "unedited" });
  useView.setState({ showsSummary: false });
  showOutputTab("diff");
}

function Desk({ file }: { file: string }) {
  const outline = useOutline();
  // Settled once, since a change would build the editor anew.
  const [isStacked] = useState(innerWidth < NARROW);
  const [named, setNamed] = useState<Named>();
  const kind = useChartFiles(({ files }) => files && kindOf(file, files));
  const language = useChartFiles(({ original }) => original && languageOf(file, original))!;
  const hasEdits = useChartEdits(({ edits }) => edits.size > 0);
  const shown = { file, language, outline, onFindUses: setNamed };
  const closeUses = () => {
    setNamed(undefined);
    editPlace({ file });
  };
  const desk = (
    <div className={styles.column}>
      <div className={styles.bar}>
        <code className={styles.path} title={file}>
          <bdi>{file}</bdi>
        </code>
        {kind === "packed" && <Badge>packed, read-only</Badge>}
        {hasEdits && (
          <Button variant="ghost" size="sm" icon={GitCompare} onClick={compareWithUnedited}>
            Compare with unedited
          </Button>
        )}
      </div>
      <div className={styles.content}>
        {kind === "text" && <FileEditor key={file} {...shown} />}
        {kind === "packed" && <PackedFile key={file} {...shown} />}
        {kind === "missing" && <Missing file={file} />}
        {kind === "binary" && (
          <EmptyState icon={FileQuestion} title="This file is not UTF-8 text">
            It can be renamed or deleted, but not edited here.
          </EmptyState>
        )}
      </div>
      {named && <Uses key={named.name} named={named} onClose={closeUses} />}
      {outline && <Console file={file} />}
    </div>
  );
  const tree = <FileTree file={file} readable={outline?.files} />;
  return isStacked ? (
    <div className={styles.stacked}>
      {tree}
      {desk}
    </div>
  ) : (
    <Split
      id="files"
      label="Resize the file tree"
      first={{ content: tree, defaultSize: 200, minSize: 130 }}
      second={{ content: desk, minSize: 160 }}
    />
  );
}

/** The chart's own files, to read and to change. */
export default function FilesTab() {
  const files = useChartFiles((state) => state.original);
  const file = useView((view) => view.file);
  useEffect(() => void loadChartFiles(), []);
  useEffect(() => {
    if (files && file === undefined) useView.setState({ file: firstFile(files) });
  }, [files, file]);
  return files && file !== undefined ? <Desk file={file} /> : <Loading>Reading the files…</Loading>;
}
