import type { LucideIcon } from "lucide-react";
import { useRef, type ComponentProps } from "react";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuItem, MenuLabel } from "../../ui/Menu.tsx";

export interface Action {
  label: string;
  icon: LucideIcon;
  run: () => void;
}

interface ActionMenuProps extends ComponentProps<typeof Button> {
  /** A string is a heading. */
  items: readonly (Action | string)[];
}

/** A closing menu gives the focus back to its button. The action waits for that, so that it can move the focus on. */
export function ActionMenu({ items, ...button }: ActionMenuProps) {
  const chosen = useRef<Action>(undefined);
  const runChosen = () => {
    const action = chosen.current;
    chosen.current = undefined;
    action?.run();
  };
  return (
    <Menu align="end" trigger={<Button variant="ghost" size="sm" onFocus={runChosen} {...button} />}>
      {items.map((item) =>
        typeof item === "string" ? (
          <MenuLabel key={item}>{item}</MenuLabel>
        ) : (
          <MenuItem key={item.label} icon={item.icon} onSelect={() => (chosen.current = item)}>
            {item.label}
          </MenuItem>
        ),
      )}
    </Menu>
  );
}
