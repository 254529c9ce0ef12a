import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useEffect, useId, useRef, useState } from "react";
import { counted } from "../../core/wording.ts";
import type { Named } from "../../engine/editing.ts";
import { useSettled } from "../../state/output/settled.ts";
import { editPlace } from "../../state/view.ts";
import { IconButton } from "../../ui/Button.tsx";
import { placeOf, shortPlaceOf } from "../../ui/DiagnosticView.tsx";
import { VirtualRows } from "../../ui/VirtualRows.tsx";
import styles from "./Files.module.css";

const rowHeight = () => 26;

/** Takes the focus. The arrow keys and Enter lead to each use. */
export function Uses({ named, onClose }: { named: Named; onClose: () => void }) {
  const id = useId();
  const render = useSettled((state) => state.render);
  const root = useRef<HTMLElement>(null);
  const [row, setRow] = useState(0);
  const { data: uses } = useQuery({
    queryKey: ["uses", render?.id, named],
    queryFn: render ? async () => (await render.inspector.uses(named)) ?? [] : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  useEffect(() => root.current?.querySelector<HTMLElement>("[role=listbox]")?.focus(), [named]);
  const count = uses?.length ?? 0;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- Escape closes it from anywhere inside
    <section
      ref={root}
      className={styles.uses}
      aria-label="Uses"
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      <div className={styles.bar}>
        <output className={styles.title}>
          {uses ? counted(count, "use") : "Looking for uses"} of <code>{named.name}</code>
        </output>
        <IconButton size="sm" icon={X} label="Close" onClick={onClose} />
      </div>
      <VirtualRows
        // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- a select cannot be virtualised
        role="listbox"
        aria-label="Uses"
        aria-activedescendant={row < count ? `${id}-${row}` : undefined}
        className={styles.tree}
        count={count}
        heightOf={rowHeight}
        cursor={{ row, onMove: setRow, onOpen: () => row < count && editPlace(uses![row]!.location) }}
      >
        {(index) => {
          const { location, text } = uses![index]!;
          const open = () => {
            setRow(index);
            editPlace(location);
          };
          return (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the list has the focus and the keys
            <div
              key={index}
              id={`${id}-${index}`}
              // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- as above
              role="option"
              aria-selected={index === row}
              className={styles.entry}
              title={placeOf(location)}
              onClick={open}
            >
              <span className={styles.prompt}>{shortPlaceOf(location)}</span>
              <code className={styles.name}>{text}</code>
            </div>
          );
        }}
      </VirtualRows>
    </section>
  );
}
