import { GitFork, History, TriangleAlert, X } from "lucide-react";
import { useKeeping } from "../../state/saved/keeping.ts";
import { showRecent } from "../../state/saved/recent.ts";
import { saveWorkspaceFile } from "../../state/saved/sending.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Strip } from "../../ui/Strip.tsx";

const CAUSES = {
  full: "This browser’s storage is full.",
  unavailable: "This browser does not let the page store them.",
  outdated: "Chartroom has been updated in another tab. Save them as a file, reload this page, and open that file.",
};

const Dismiss = ({ notice }: { notice: "hasForked" | "restored" }) => (
  <IconButton size="sm" icon={X} label="Dismiss" onClick={() => useKeeping.setState({ [notice]: undefined })} />
);

export function KeepingStrips() {
  const failure = useKeeping((state) => state.failure);
  const hasForked = useKeeping((state) => state.hasForked);
  const restored = useKeeping((state) => state.restored);
  return (
    <>
      {failure && (
        <Strip
          label="Storage"
          tone="warning"
          icon={TriangleAlert}
          message={
            <>
              <strong>Your edits are not being kept.</strong> {CAUSES[failure]}
            </>
          }
          actions={
            <>
              {failure === "full" && (
                <Button size="sm" onClick={showRecent}>
                  Delete old workspaces
                </Button>
              )}
              <Button size="sm" onClick={() => void saveWorkspaceFile()}>
                Save as a file
              </Button>
            </>
          }
        />
      )}
      {hasForked && (
        <Strip
          label="Another tab"
          tone="accent"
          icon={GitFork}
          message="Another tab has changed this workspace too. Both versions are kept, each on its own."
          actions={
            <>
              <Button size="sm" onClick={showRecent}>
                Show both
              </Button>
              <Dismiss notice="hasForked" />
            </>
          }
        />
      )}
      {restored && (
        <Strip
          label="Restored work"
          tone="accent"
          icon={History}
          message={restored.text}
          actions={
            <>
              <Button size="sm" onClick={restored.startOver}>
                Start from the files on disk
              </Button>
              <Dismiss notice="restored" />
            </>
          }
        />
      )}
    </>
  );
}
