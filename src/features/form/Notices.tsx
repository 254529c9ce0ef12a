import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useLayers } from "../../state/values/layers.ts";
import { useReveal } from "../../state/values/reveal.ts";
import { Button } from "../../ui/Button.tsx";
import type { BrokenLayer } from "./useNodes.ts";
import styles from "./ValuesForm.module.css";

function Notice({ title, action, children }: { title: string; action: ReactNode; children: ReactNode }) {
  return (
    <div className={styles.notice} role="alert">
      <CircleAlert />
      <div>
        <strong>{title}</strong>
        <p>{children}</p>
      </div>
      {action}
    </div>
  );
}

export function BrokenNotice({ broken: { layer, name, line, message } }: { broken: BrokenLayer }) {
  const reveal = useReveal((state) => state.reveal);
  const action = (
    <Button size="sm" onClick={() => reveal({ layer, line })}>
      Go to line {line}
    </Button>
  );
  return (
    <Notice title={`The form is paused until ${name} is fixed`} action={action}>
      {message}
    </Notice>
  );
}

export function RefusedNotice({ name, onLeave }: { name: string; onLeave: () => void }) {
  const reveal = useReveal((state) => state.reveal);
  const openYaml = () => {
    onLeave();
    reveal({ layer: useLayers.getState().active, line: 1 });
  };
  const action = (
    <Button size="sm" onClick={openYaml}>
      Open the YAML
    </Button>
  );
  return (
    <Notice title={`${name} was not changed`} action={action}>
      The form cannot edit this part of the file without disturbing the rest.
    </Notice>
  );
}
