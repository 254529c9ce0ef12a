import { masked } from "../../credentials/mask.ts";
import { credentialsInValues } from "../../fields/credentials.ts";
import { useHiddenCredentials, valuesShape } from "../../state/output/credentials.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import styles from "./Authoring.module.css";
import { FileChange } from "./FileChange.tsx";

export interface Conflict {
  name: string;
  /** Undefined on a side that has deleted the file. */
  texts: () => [onDisk: string | undefined, inPage: string | undefined];
  settle: (winner: "page" | "disk") => void;
}

export default function ConflictDialog({ conflict, onClose }: { conflict: Conflict; onClose: () => void }) {
  const hidden = useHiddenCredentials();
  const [onDisk, inPage] = conflict
    .texts()
    .map((text) => (text && hidden ? masked(text, credentialsInValues(text, valuesShape(), hidden)) : text));
  const settle = (winner: "page" | "disk") => {
    onClose();
    conflict.settle(winner);
  };
  const deletion = onDisk === undefined ? "It is gone from the disk. " : inPage === undefined ? "You deleted it. " : "";
  return (
    <Dialog
      title="Changed on disk and here"
      description={`${deletion}Lines with − are on disk, and lines with + are yours. Nothing is written until you save.`}
      className={styles.dialog}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Decide later</Button>
          <Button onClick={() => settle("disk")}>Take the disk’s</Button>
          <Button onClick={() => settle("page")}>Keep mine</Button>
        </>
      }
    >
      <FileChange path={conflict.name} before={onDisk ?? ""} after={inPage ?? ""} />
    </Dialog>
  );
}
