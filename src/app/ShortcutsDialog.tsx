import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { shortcut } from "../ui/shortcuts.ts";
import styles from "./ShortcutsDialog.module.css";

const GROUPS: Record<string, [action: string, ...keys: string[]][]> = {
  Anywhere: [
    ["Find a value, resource or command", shortcut("K")],
    ["Next or previous pane", "F6", "Shift+F6"],
    ["Undo", shortcut("Z")],
    ["Redo", shortcut("Z", { shift: true })],
    ["Save to disk", shortcut("S")],
  ],
  Output: [
    ["Choose a line", "↑", "↓"],
    ["Ask why it is there", "Enter"],
    ["Next or previous change", "j", "k"],
    ["Next or previous match", "Enter", "Shift+Enter"],
  ],
  Form: [
    ["Go from the search to its first match", "Enter"],
    ["Next or previous field", "↓", "↑"],
    ["Move a list’s item", "Alt+↑", "Alt+↓"],
    ["Rename a key", "F2"],
    ["Start a second line of text", "Shift+Enter"],
  ],
  Editors: [
    ["Complete", "Ctrl+Space"],
    ["Quick fix", shortcut(".")],
    ["Find", shortcut("F")],
    ["Go to a definition", "F12"],
    ["Leave the editor", "F6"],
  ],
};

export default function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog
      title="Keyboard shortcuts"
      description={`For any other action, press ${shortcut("K")} and type its name.`}
      className={styles.dialog}
      actions={<Button onClick={onClose}>Close</Button>}
      onClose={onClose}
    >
      <div className={styles.groups}>
        {Object.entries(GROUPS).map(([title, rows]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {rows.map(([action, ...keys]) => (
                <div key={action}>
                  <dt>{action}</dt>
                  <dd>
                    {keys.map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
