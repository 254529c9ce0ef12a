import { PanelTop } from "lucide-react";
import { Tabs as Radix } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { ForPalette, Listed } from "./commands.tsx";
import { focusPane } from "./focus.ts";
import styles from "./Tabs.module.css";

interface Tab<Id> {
  id: Id;
  label: string;
  badge?: ReactNode;
  content: ReactNode;
  /** Stays mounted while another tab shows, and so keeps its scroll position and state. */
  keepMounted?: boolean;
}

interface TabsProps<Id> {
  label: string;
  tabs: readonly Tab<Id>[];
  value: Id | undefined;
  onChange: (id: Id) => void;
  /** At the far end of the tab bar. */
  actions?: ReactNode;
  /** Below the tab bar, whichever tab shows. */
  banner?: ReactNode;
}

/** A pane: a bar of tabs above the chosen one's content, which fills the rest. */
export function Tabs<Id extends string>({ label, tabs, value, onChange, actions, banner }: TabsProps<Id>) {
  const pane = useRef<HTMLElement>(null);
  const show = (id: Id) => {
    const hadFocus = pane.current!.contains(document.activeElement);
    flushSync(() => onChange(id));
    if (hadFocus) focusPane(pane.current!);
  };
  return (
    <Radix.Root
      asChild
      value={value ?? ""}
      activationMode={value ? "automatic" : "manual"}
      onValueChange={(id) => onChange(id as Id)}
    >
      <section ref={pane} className={styles.pane} aria-label={label} data-pane={label}>
        <h2 className="unseen">{label}</h2>
        <ForPalette>
          {tabs.map((tab) => (
            <Listed key={tab.id} section="View" icon={PanelTop} run={() => show(tab.id)}>
              Show {tab.label}
            </Listed>
          ))}
        </ForPalette>
        <div className={styles.bar}>
          <Radix.List className={styles.list} aria-label={label}>
            {tabs.map((tab) => (
              <Radix.Trigger key={tab.id} value={tab.id} className={styles.tab}>
                {tab.label}
                {tab.badge}
              </Radix.Trigger>
            ))}
          </Radix.List>
          <div className={styles.actions}>{actions}</div>
        </div>
        {banner}
        <div className={styles.stack}>
          {tabs.map((tab) => (
            <Radix.Content
              key={tab.id}
              value={tab.id}
              forceMount={tab.keepMounted || undefined}
              inert={tab.id !== value}
              tabIndex={-1}
              className={styles.content}
            >
              {tab.content}
            </Radix.Content>
          ))}
        </div>
      </section>
    </Radix.Root>
  );
}
