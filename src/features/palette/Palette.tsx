import { Command as Cmdk } from "cmdk";
import { Box, Search, SlidersHorizontal } from "lucide-react";
import { Dialog } from "radix-ui";
import { useMemo, useRef, useState } from "react";
import { resolveNodes, type FormNode } from "../../fields/nodes.ts";
import { searchNodes } from "../../fields/search.ts";
import { EMPTY_MAP } from "../../fields/value.ts";
import { useFieldTree } from "../../state/chart.ts";
import { valuesIn } from "../../state/edits.ts";
import { useLayers } from "../../state/layers.ts";
import { useOutput } from "../../state/output.ts";
import { useReveal } from "../../state/reveal.ts";
import { showManifest } from "../../state/view.ts";
import { settingCommands, viewCommands, type Command } from "./commands.ts";
import styles from "./Palette.module.css";

const MOST_VALUES = 30;
const MOST_RESOURCES = 8;

function useRoot(): FormNode | undefined {
  const tree = useFieldTree();
  const layers = useLayers((state) => state.layers);
  return useMemo(() => {
    const values = layers.map(({ text }) => valuesIn(text) ?? EMPTY_MAP);
    return tree && resolveNodes(tree, values, 0);
  }, [tree, layers]);
}

const valueCommand = ({ name, path, field }: FormNode): Command => ({
  label: name,
  icon: SlidersHorizontal,
  detail: field?.help.text,
  run: () => useReveal.getState().reveal({ valuePath: path }),
});

function useSections(query: string, commands: readonly Command[]): [heading: string, Command[]][] {
  const root = useRoot();
  const manifests = useOutput(({ output }) => output?.manifests) ?? [];
  const words = query.trim().toLowerCase().split(/\s+/);
  const matches = ({ label }: Command) => words.every((word) => label.toLowerCase().includes(word));
  const actions = [...viewCommands(), ...commands, ...settingCommands()].filter(matches);
  if (query.trim() === "") return [["Commands", actions]];

  const resources = manifests
    .map((manifest) => ({
      label: `${manifest.kind} ${manifest.name}`,
      icon: Box,
      detail: manifest.source.slice(manifest.source.indexOf("/") + 1),
      run: () => showManifest(manifest),
    }))
    .filter(matches);
  const values = root ? searchNodes(root, query).nodes.slice(0, MOST_VALUES) : [];
  // A whole path is surely a value, and otherwise the short lists come first.
  const exact = values[0]?.name === query.trim() ? values.splice(0, 1) : [];
  return [
    ["Value", exact.map(valueCommand)],
    ["Commands", actions],
    ["Resources", resources.slice(0, MOST_RESOURCES)],
    ["Values", values.map(valueCommand)],
  ];
}

export function Palette({ commands, onClose }: { commands: readonly Command[]; onClose: () => void }) {
  const [query, setQuery] = useState("");
  const [opener] = useState(document.activeElement);
  const chosen = useRef<Command>(undefined);
  const sections = useSections(query, commands).filter(([, entries]) => entries.length > 0);
  // Only once the dialog has let go of the focus can a command move it.
  const finish = () => {
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    chosen.current?.run();
  };
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className={styles.scrim} />
        <Dialog.Content className={styles.palette} aria-describedby={undefined} onCloseAutoFocus={finish}>
          <Dialog.Title hidden>Commands</Dialog.Title>
          <Cmdk label="Value, resource or command" shouldFilter={false} vimBindings={false} loop>
            <div className={styles.query}>
              <Search />
              <Cmdk.Input
                placeholder="Go to a value or a resource, or run a command"
                value={query}
                onValueChange={setQuery}
              />
            </div>
            {sections.length === 0 && <p className={styles.none}>Nothing matches</p>}
            <Cmdk.List className={styles.list} label="Matches">
              {sections.map(([heading, entries]) => (
                <Cmdk.Group key={heading} heading={heading}>
                  {entries.map((command, index) => (
                    <Cmdk.Item
                      key={index}
                      value={`${heading} ${index}`}
                      className={styles.item}
                      onSelect={() => {
                        chosen.current = command;
                        onClose();
                      }}
                    >
                      <command.icon />
                      <span>{command.label}</span> <small>{command.detail}</small>
                    </Cmdk.Item>
                  ))}
                </Cmdk.Group>
              ))}
            </Cmdk.List>
          </Cmdk>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
