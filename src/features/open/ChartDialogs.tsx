import { hasChartEdits } from "../../state/chart/chart-files.ts";
import { confirmLoss } from "../../state/question.ts";
import { openLink } from "../../state/saved/receiving.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { type Choice, open, publishedChoice, switchTo } from "./choice.ts";
import { Finder, FinderFrame } from "./Finder.tsx";
import { type VersionedAddress, VersionList } from "./VersionList.tsx";

export function FindDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog
      title="Open another chart"
      description="This one stays among your recent workspaces."
      actions={<Button onClick={onClose}>Close</Button>}
      onClose={onClose}
    >
      <Finder
        onLink={(fragment) => {
          onClose();
          void openLink(fragment);
        }}
        onChoose={(choice) => {
          onClose();
          void open(choice);
        }}
      />
    </Dialog>
  );
}

async function changeVersion(choice: Choice): Promise<void> {
  const question = {
    title: "Discard your edits to the chart’s files?",
    description: "They were made to this version. To keep them, cancel and export a patch.",
    confirm: "Discard edits",
  };
  if (!hasChartEdits() || (await confirmLoss(question))) await switchTo(choice);
}

export function VersionDialog({ address, onClose }: { address: VersionedAddress; onClose: () => void }) {
  return (
    <Dialog
      title="Change version"
      description="Your values, profiles and settings stay as they are."
      actions={<Button onClick={onClose}>Close</Button>}
      onClose={onClose}
    >
      <FinderFrame>
        <VersionList
          address={address}
          current={address.version}
          onPick={(picked) => {
            onClose();
            void changeVersion(publishedChoice(picked));
          }}
        />
      </FinderFrame>
    </Dialog>
  );
}
