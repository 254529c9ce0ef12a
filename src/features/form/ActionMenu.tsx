import type { LucideIcon } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import { useRef, useState, type ComponentProps } from "react";
import { Button } from "../../ui/Button.tsx";
import menuStyles from "../../ui/Menu.module.css";
import { MenuItem, MenuLabel, MenuSeparator } from "../../ui/Menu.tsx";
import controlStyles from "./Controls.module.css";
import styles from "./Row.module.css";

export interface Action {
  label: string;
  icon?: LucideIcon;
  /** What comes of it, under the label. */
  hint?: string;
  keys?: string;
  run: () => void;
}

export const SEPARATOR = "";

/** Any other string is a heading. */
export type MenuEntry = Action | string;

interface ActionMenuProps extends ComponentProps<typeof Button> {
  /** A function is called only while the menu is open. */
  items: readonly MenuEntry[] | (() => readonly MenuEntry[]);
}

const focusFirstItem = (menu: HTMLElement | null) => {
  requestAnimationFrame(() => menu?.querySelector<HTMLElement>("[role=menuitem]")?.focus());
};

/**
 * Every row has one, so it is a plain button until it opens: idle menus would be most of the cost of drawing rows.
 * The chosen action runs once the menu has given the focus back, and so can move it on.
 */
export function ActionMenu({ items, ...rest }: ActionMenuProps) {
  const button = useRef<HTMLButtonElement>(null);
  const chosen = useRef<Action>(undefined);
  const [openedBy, setOpenedBy] = useState<"keyboard" | "pointer">();

  const onClosed = (event: Event) => {
    event.preventDefault();
    if (document.activeElement === document.body) button.current?.focus();
    chosen.current?.run();
    chosen.current = undefined;
  };
  return (
    <>
      <Button
        ref={button}
        variant="ghost"
        size="sm"
        aria-haspopup="menu"
        aria-expanded={openedBy !== undefined}
        onClick={({ detail }) => setOpenedBy(openedBy ? undefined : detail === 0 ? "keyboard" : "pointer")}
        {...rest}
      />
      {openedBy && (
        <Radix.Root open modal={false} onOpenChange={() => setOpenedBy(undefined)}>
          <Radix.Trigger className={styles.anchor} tabIndex={-1} aria-label={rest["aria-label"]} aria-hidden />
          <Radix.Portal>
            <Radix.Content
              ref={openedBy === "keyboard" ? focusFirstItem : undefined}
              className={menuStyles.menu}
              align={rest.children ? "start" : "end"}
              sideOffset={4}
              collisionPadding={8}
              onCloseAutoFocus={onClosed}
              onInteractOutside={(event) => button.current?.contains(event.target as Node) && event.preventDefault()}
            >
              {(typeof items === "function" ? items() : items).map((item, index) =>
                item === SEPARATOR ? (
                  <MenuSeparator key={index} />
                ) : typeof item === "string" ? (
                  <MenuLabel key={index}>{item}</MenuLabel>
                ) : (
                  <MenuItem
                    key={index}
                    icon={item.icon}
                    aria-description={item.hint}
                    onSelect={() => (chosen.current = item)}
                  >
                    <span className={controlStyles.hinted}>
                      {item.label}
                      {item.hint && <small aria-hidden>{item.hint}</small>}
                    </span>
                    {item.keys && (
                      <span className={controlStyles.keys} aria-hidden>
                        {item.keys}
                      </span>
                    )}
                  </MenuItem>
                ),
              )}
            </Radix.Content>
          </Radix.Portal>
        </Radix.Root>
      )}
    </>
  );
}
