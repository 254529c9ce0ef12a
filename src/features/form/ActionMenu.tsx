import type { LucideIcon } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import { useRef, useState, type ComponentProps } from "react";
import { Button } from "../../ui/Button.tsx";
import menuStyles from "../../ui/Menu.module.css";
import { MenuItem, MenuLabel } from "../../ui/Menu.tsx";
import styles from "./Row.module.css";

export interface Action {
  label: string;
  icon: LucideIcon;
  run: () => void;
}

interface ActionMenuProps extends ComponentProps<typeof Button> {
  /** A string is a heading. */
  items: readonly (Action | string)[];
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
              {items.map((item) =>
                typeof item === "string" ? (
                  <MenuLabel key={item}>{item}</MenuLabel>
                ) : (
                  <MenuItem key={item.label} icon={item.icon} onSelect={() => (chosen.current = item)}>
                    {item.label}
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
