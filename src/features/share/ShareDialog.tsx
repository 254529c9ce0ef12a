import { skipToken, useQuery } from "@tanstack/react-query";
import { FileDown } from "lucide-react";
import { useId, useState } from "react";
import { mayHoldSecret } from "../../sources/reference.ts";
import { useChart, useChartEdits } from "../../state/chart/chart.ts";
import { useConventions } from "../../state/chart/conventions.ts";
import { useDefinitions } from "../../state/chart/definitions.ts";
import { downloadWorkspace, shareEncrypted, shareWithheld, useRevision } from "../../state/saved/sending.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Loading } from "../../ui/EmptyState.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { isTooLong, LinkView } from "./LinkView.tsx";
import { NewPassphrase } from "./NewPassphrase.tsx";
import styles from "./Share.module.css";
import { WithheldList } from "./WithheldList.tsx";

function useDescription(): string {
  const reference = useChart(({ chart }) => chart?.reference);
  const { subject } = useConventions().words;
  const hasDefinitions = useDefinitions(({ files }) => files.length > 0);
  const edited = useChartEdits(({ edits }) => (edits.size > 0 ? ", the files that you edited" : ""));
  const chart =
    reference && !mayHoldSecret(reference) ? `the chart’s address and digest${edited}` : `the ${subject}’s files`;
  const rest = hasDefinitions ? " The CRDs that you added stay behind." : "";
  return `The link itself holds ${chart}, all profiles, the settings, the baseline and the view. Nothing is uploaded.${rest}`;
}

export default function ShareDialog({ onClose }: { onClose: () => void }) {
  const id = useId();
  const revision = useRevision();
  const [isEncrypted, setEncrypted] = useState(false);
  const [passphrase, setPassphrase] = useState<string>();
  const plain = useQuery({
    queryKey: ["share", id, revision],
    queryFn: ({ signal }) => shareWithheld(signal),
    gcTime: 0,
  });
  const encrypted = useQuery({
    queryKey: ["share", id, revision, { passphrase }],
    queryFn: passphrase === undefined ? skipToken : ({ signal }) => shareEncrypted(passphrase, signal),
    gcTime: 0,
  });
  const { data: shared, error, isLoading } = isEncrypted ? encrypted : plain;
  const actions = (
    <>
      <Button onClick={onClose}>Close</Button>
      <Button
        icon={FileDown}
        variant={shared && isTooLong(shared) ? "primary" : "secondary"}
        disabled={!shared}
        onClick={() => shared && downloadWorkspace(shared.text, "-shared")}
      >
        Download as a file
      </Button>
    </>
  );
  return (
    <Dialog title="Share" description={useDescription()} className={styles.dialog} actions={actions} onClose={onClose}>
      <div className={styles.section}>
        {shared && <LinkView sealed={shared} takesFocus={!isEncrypted} />}
        {isLoading && <Loading>{isEncrypted ? "Encrypting…" : "Looking for credentials…"}</Loading>}
        {isEncrypted && passphrase === undefined && (
          <p className={styles.hint}>Choose a passphrase below to get the link.</p>
        )}
        {error && (
          <p role="alert" className={styles.fault}>
            No link could be made. {error.message}
          </p>
        )}
      </div>
      <div className={styles.section}>
        {!isEncrypted && plain.data && <WithheldList withheld={plain.data.withheld} />}
        <label htmlFor={id} className={styles.row}>
          <Switch
            id={id}
            checked={isEncrypted}
            onCheckedChange={(isOn) => {
              setEncrypted(isOn);
              setPassphrase(undefined);
            }}
          />
          Include credentials, and encrypt with a passphrase
        </label>
        {isEncrypted && <NewPassphrase onChange={setPassphrase} />}
      </div>
    </Dialog>
  );
}
