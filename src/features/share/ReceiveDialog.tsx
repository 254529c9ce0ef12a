import { type ComponentType, useId, useState } from "react";
import { failedAs } from "../../sources/failure.ts";
import { cancelOpening } from "../../state/chart/opening.ts";
import { type Step, useReceiving } from "../../state/saved/receiving.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { pickFiles } from "../../ui/files.ts";
import { TextField } from "../../ui/TextField.tsx";
import styles from "./Share.module.css";

type TroubleView = ComponentType<{ error: unknown; onPickArchive?: () => void }>;

const cancel = <Button onClick={cancelOpening}>Cancel</Button>;

function Passphrase({ what, wasWrong, answer }: Step<"passphrase">) {
  const id = useId();
  const [typed, setTyped] = useState("");
  return (
    <Dialog
      title={`This ${what} is encrypted`}
      description="Ask its sender for the passphrase."
      actions={
        <>
          {cancel}
          <Button variant="primary" type="submit" form={id} disabled={typed.trim() === ""}>
            Open
          </Button>
        </>
      }
      onClose={cancelOpening}
    >
      <form
        id={id}
        className={styles.section}
        onSubmit={(event) => {
          event.preventDefault();
          answer(typed);
        }}
      >
        <label htmlFor={`${id}-text`}>Passphrase</label>
        <TextField
          id={`${id}-text`}
          type="password"
          mono
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        {wasWrong && (
          <p role="alert" className={styles.fault}>
            That passphrase is wrong, or the {what} was changed on its way.
          </p>
        )}
      </form>
    </Dialog>
  );
}

function Consent({ what, charts, hosts, answer }: Step<"consent">) {
  return (
    <Dialog
      title={charts.length > 1 ? "Download these charts?" : "Download this chart?"}
      description={`This ${what} names a published chart. No host has been contacted yet, and none is sent any values.`}
      actions={
        <>
          {cancel}
          <Button variant="primary" onClick={() => answer(true)}>
            Download and open
          </Button>
        </>
      }
      onClose={cancelOpening}
    >
      <div className={styles.section}>
        <ul className={styles.withheld} aria-label="Charts">
          {charts.map(({ label, address }, at) => (
            <li key={at}>
              <strong>{label}</strong>
              <span>{address}</span>
            </li>
          ))}
        </ul>
        <p>
          Chartroom will contact{" "}
          {hosts.length > 1 ? "these hosts and wherever they redirect" : "this host and wherever it redirects"}:
        </p>
        <ul aria-label="Hosts">
          {hosts.map((host) => (
            <li key={host}>
              <code>{host}</code>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

function Trouble({ step: { what, label, error, answer }, View }: { step: Step<"trouble">; View: TroubleView }) {
  const hasChanged = failedAs(error, "digest");
  const pick = async () => {
    const [archive] = await pickFiles({ accept: ".tgz,.gz,application/gzip" });
    if (archive) answer(archive);
  };
  const actions = (
    <>
      {cancel}
      <Button onClick={() => void pick()}>Use a .tgz that I have</Button>
      <Button variant={hasChanged ? "danger" : "primary"} onClick={() => answer(hasChanged ? "current" : "retry")}>
        {hasChanged ? "Open it as it is now" : "Try again"}
      </Button>
    </>
  );
  return (
    <Dialog
      title={hasChanged ? `${label} has changed` : `Could not download ${label}`}
      description={
        hasChanged
          ? `The chart that is published now is not the one that this ${what} was made with, so its output may differ.`
          : `The rest of the ${what} is fine, and opens as soon as the chart is here.`
      }
      className={styles.dialog}
      actions={actions}
      onClose={cancelOpening}
    >
      <View error={error} />
    </Dialog>
  );
}

/** What the recipient of a link or file is asked before it opens. */
export function ReceiveDialog({ troubleView }: { troubleView: TroubleView }) {
  const step = useReceiving((state) => state.step);
  if (step?.type === "passphrase") return <Passphrase {...step} />;
  if (step?.type === "consent") return <Consent {...step} />;
  return step ? <Trouble step={step} View={troubleView} /> : null;
}
