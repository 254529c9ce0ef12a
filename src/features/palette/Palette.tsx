import { Command as Cmdk } from "cmdk";
import { Box, Dot, Search, SlidersHorizontal } from "lucide-react";
import { Dialog } from "radix-ui";
import { useMemo, useRef, useState } from "react";
import { resolveNodes, type FormNode } from "../../fields/nodes.ts";
import { searchNodes } from "../../fields/search.ts";
import { EMPTY_MAP } from "../../fields/value.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";
import { useFieldTree } from "../../state/chart/chart.ts";
import { valuesIn } from "../../state/values/edits.ts";
import { useLayers } from "../../state/values/layers.ts";
import { useOutput } from "../../state/output/output.ts";
import { useReveal } from "../../state/values/reveal.ts";
import { showManifest } from "../../state/view.ts";
import { type Command, usePalette } from "../../ui/commands.tsx";
import { Modal } from "../../ui/Dialog.tsx";
import { matching } from "./matching.ts";
import styles from "./Palette.module.css";

const MOST_VALUES = 30;
/** Of any other section, so that the values below stay within reach. */
const MOST_OTHERS = 8;

function useRoot(): FormNode | undefined {
  const tree = useFieldTree();
  const layers = useLayers((state) => state.layers);
  return useMemo(() => {
    const values = layers.map(({ text }) => valuesIn(text) ?? EMPTY_MAP);
    return tree && resolveNodes(tree, values, 0);
  }, [tree, layers]);
}

const valueCommand =
  (section: string) =>
  ({ name, path, field }: FormNode): Command => ({
    section,
    label: name,
    icon: SlidersHorizontal,
    detail: field?.help.text,
    run: () => useReveal.getState().reveal({ valuePath: path }),
  });

const resourceCommand = (manifest: Manifest): Command => ({
  section: "Resources",
  label: `${manifest.kind} ${manifest.name}`,
  icon: Box,
  detail: manifest.source.slice(manifest.source.indexOf("/") + 1),
  run: () => showManifest(manifest),
});

const bySection = (commands: readonly Command[]) => Map.groupBy(commands, ({ section }) => section);

function useMatches(query: string, commands: readonly Command[]): Command[] {
  const root = useRoot();
  const listed = usePalette((palette) => palette.listed);
  const manifests = useOutput(({ output }) => output?.manifests) ?? [];
  if (query.trim() === "") return matching([...listed, ...commands], query);

  const values = root ? searchNodes(root, query).nodes.slice(0, MOST_VALUES) : [];
  // A whole path is surely a value, and otherwise the short lists come first.
  const exact = values[0]?.name === query.trim() ? values.splice(0, 1) : [];
  // In this order, a Service comes before a ServiceAccount.
  const resources = manifests.map(resourceCommand).sort((a, b) => a.label.localeCompare(b.label));
  const others = matching([...listed, ...commands, ...resources], query);
  const shortened = [...bySection(others).values()].flatMap((section) => section.slice(0, MOST_OTHERS));
  return [...exact.map(valueCommand("Value")), ...shortened, ...values.map(valueCommand("Values"))];
}

/** `commands` are those that no tab, menu or button of the page lists. */
export default function Palette({ commands, onClose }: { commands: () => Command[]; onClose: () => void }) {
  const [query, setQuery] = useState("");
  const chosen = useRef<Command>(undefined);
  const sections = [...bySection(useMatches(query, commands()))];
  return (
    // Only once the dialog has let go of the focus can a command move it.
    <Modal
      className={styles.palette}
      aria-describedby={undefined}
      onClose={onClose}
      onClosed={() => chosen.current?.run()}
    >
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
        <output className={styles.none}>{sections.length === 0 && "Nothing matches"}</output>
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
                  {command.icon ? <command.icon /> : <Dot />}
                  <span>{command.label}</span> <small>{command.detail}</small>
                </Cmdk.Item>
              ))}
            </Cmdk.Group>
          ))}
        </Cmdk.List>
      </Cmdk>
    </Modal>
  );
}
