import { Copy, TriangleAlert } from "lucide-react";
import { useEffect, useId, useRef } from "react";
import { quote } from "shlex";
import { copyText } from "../../state/notice.ts";
import { Button } from "../../ui/Button.tsx";
import { TextField } from "../../ui/TextField.tsx";
import type { Sealed } from "../../workspace/envelope.ts";
import { DEFAULT_ADDRESS, isOnThisMachine, linkStart, usePublicAddress } from "./address.ts";
import styles from "./Share.module.css";

/** Chat and mail programs start to cut or refuse links at about this length. */
const LONGEST_TO_SEND = 8000;
/** Linux passes no argument over 128 KiB. */
const LONGEST_ARGUMENT = 100_000;
/** Chromium opens no address over 2 MiB. */
const LONGEST_TO_OPEN = 2_000_000;

export const isTooLong = ({ text, fitsLink }: Sealed): boolean => !fitsLink || text.length > LONGEST_TO_SEND;

function Warning({ children }: { children: string }) {
  return (
    <p className={styles.warning}>
      <TriangleAlert />
      {children}
    </p>
  );
}

function Command({ link }: { link: string }) {
  const command = `chartroom ${quote(link)}`;
  return (
    <>
      <p className={styles.hint}>This address is on your machine. Others open the link with the command:</p>
      <div className={styles.row}>
        <TextField mono readOnly aria-label="Command" value={command} onFocus={({ target }) => target.select()} />
        <Button icon={Copy} aria-label="Copy command" onClick={() => void copyText("the command", command)}>
          Copy
        </Button>
      </div>
    </>
  );
}

function PublicAddress() {
  const id = useId();
  const address = usePublicAddress((state) => state.address);
  const isWrong = !linkStart(address);
  return (
    <details className={styles.fold}>
      <summary>Start links with another address</summary>
      <div className={styles.row}>
        <label htmlFor={id}>Public address</label>
        <TextField
          id={id}
          value={address}
          placeholder={DEFAULT_ADDRESS}
          aria-invalid={isWrong}
          onChange={({ target }) => usePublicAddress.setState({ address: target.value })}
        />
      </div>
      <p className={isWrong ? styles.fault : styles.hint}>
        {isWrong
          ? "This is no http(s) address, so it is not used."
          : "Where your team hosts Chartroom. That page gets to read the link."}
      </p>
    </details>
  );
}

export function LinkView({ sealed, takesFocus }: { sealed: Sealed; takesFocus: boolean }) {
  const copy = useRef<HTMLButtonElement>(null);
  const start = linkStart(usePublicAddress((state) => state.address)) ?? linkStart("") ?? DEFAULT_ADDRESS;
  const link = `${start}#${sealed.text}`;
  const length = `${link.length.toLocaleString("en")} characters`;
  useEffect(() => {
    if (takesFocus) copy.current?.focus();
  }, [takesFocus]);
  if (!sealed.fitsLink || link.length > LONGEST_TO_OPEN) {
    return <Warning>{`At ${length} this workspace is too large for a link. Send it as a file.`}</Warning>;
  }
  const isLong = isTooLong(sealed);
  return (
    <>
      <div className={styles.row}>
        <TextField mono readOnly aria-label="Link" value={link} onFocus={({ target }) => target.select()} />
        <Button
          ref={copy}
          variant={isLong ? "secondary" : "primary"}
          icon={Copy}
          onClick={() => void copyText("the link", link)}
        >
          Copy link
        </Button>
      </div>
      {isLong ? (
        <Warning>{`${length}: too long for most chat and mail programs. Send it as a file, which holds the same. A chart that was opened from its repository makes a short link.`}</Warning>
      ) : (
        <p className={styles.hint}>{length}</p>
      )}
      {link.length <= LONGEST_ARGUMENT && isOnThisMachine(start) && <Command link={link} />}
      <PublicAddress />
    </>
  );
}
