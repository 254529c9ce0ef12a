import { FileArchive, FilePlus, FileText, FolderDown, FolderOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOpening } from "../../state/chart/opening.ts";
import { openLink, pickWorkspaceFile } from "../../state/saved/receiving.ts";
import { Button } from "../../ui/Button.tsx";
import { Link } from "../../ui/Link.tsx";
import { Logo } from "../../ui/Logo.tsx";
import { open, useTextToFind } from "./choice.ts";
import { Examples } from "./Examples.tsx";
import { Finder } from "./Finder.tsx";
import { NewChart } from "./NewChart.ts";
import { pickArchive, pickFolder, pickLoneFiles } from "./open-files.ts";
import styles from "./StartPage.module.css";

interface StartPageProps {
  actions: ReactNode;
  paste: ReactNode;
  recent: ReactNode;
}

export function StartPage({ actions, paste, recent }: StartPageProps) {
  const textToFind = useTextToFind((state) => state.text);
  const pending = useOpening((state) => state.pending);
  const [isNaming, setNaming] = useState(false);
  return (
    <div className={styles.page}>
      <header className={styles.header}>
        <Logo size={20} />
        <span className={styles.brand}>Chartroom</span>
        {actions}
      </header>
      <main className={styles.main} aria-busy={pending !== undefined}>
        <div>
          <h1 className={styles.title}>See what Helm will render, as you type</h1>
          <p className={styles.lead}>
            Edit a chart’s values in a form and watch its workloads, manifests and diff follow.{" "}
            <span>It all runs in this browser: no cluster, no Helm install, nothing uploaded.</span>
          </p>
        </div>

        <section className={styles.ways} aria-label="Open a chart">
          <Finder
            key={textToFind}
            initialText={textToFind}
            onLink={(fragment) => void openLink(fragment)}
            onChoose={(choice) => void open(choice)}
          />
          <div className={styles.zone}>
            <h2 className={styles.prompt}>
              <FolderDown />
              Drop a chart, a role or manifests
            </h2>
            <p className={styles.command}>
              To save straight to your files, run <code>chartroom ./chart -f values.yaml</code>
            </p>
            <div className={styles.buttons}>
              <Button icon={FolderOpen} onClick={() => void pickFolder()}>
                Open folder
              </Button>
              <Button icon={FileArchive} onClick={() => void pickArchive()}>
                Open .tgz
              </Button>
              <Button icon={FileText} onClick={() => void pickLoneFiles()}>
                Open YAML
              </Button>
            </div>
          </div>
          {paste}
        </section>

        {recent}

        <section>
          <div className={styles.heading}>
            <h2>Try an example</h2>
            <Button variant="ghost" size="sm" icon={FilePlus} onClick={() => setNaming(true)}>
              New chart…
            </Button>
          </div>
          {isNaming && <NewChart onClose={() => setNaming(false)} />}
          <Examples />
        </section>
      </main>
      <footer className={styles.footer}>
        Your edits are kept in this browser. <Link onClick={() => void pickWorkspaceFile()}>Open a workspace file</Link>
      </footer>
    </div>
  );
}
