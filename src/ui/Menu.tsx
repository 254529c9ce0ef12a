import { Check, Dot, type LucideIcon } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import { createContext, type ReactElement, type ReactNode, use } from "react";
import { ForPalette, Listed } from "./commands.tsx";
import styles from "./Menu.module.css";

/** Set where the items are drawn for the palette, and not for the eye. */
const PaletteSection = createContext<string | undefined>(undefined);

interface MenuProps {
  trigger: ReactElement;
  align?: "start" | "end";
  /** Its items are in the palette too, under this heading. */
  section?: string;
  /** The menu has gone, and is about to give the focus back to its trigger unless this prevents it. */
  onCloseAutoFocus?: (event: Event) => void;
  children: ReactNode;
}

export function Menu({ trigger, align = "start", section, onCloseAutoFocus, children }: MenuProps) {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className={styles.menu}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={onCloseAutoFocus}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
      {section && (
        <ForPalette>
          <PaletteSection value={section}>{children}</PaletteSection>
        </ForPalette>
      )}
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  disabled?: boolean;
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, disabled, onSelect, children }: MenuItemProps) {
  const section = use(PaletteSection);
  if (section) return !disabled && <Listed {...{ section, children }} icon={Icon} run={onSelect} />;
  return (
    <Radix.Item className={styles.item} disabled={disabled} onSelect={onSelect}>
      <span className={styles.icon}>{Icon && <Icon />}</span>
      {children}
    </Radix.Item>
  );
}

interface MenuChoicesProps<Value> {
  options: readonly { value: Value; label: ReactNode }[];
  value: Value;
  onChange: (value: Value) => void;
}

export function MenuChoices<Value extends string | number>({ options, value, onChange }: MenuChoicesProps<Value>) {
  const section = use(PaletteSection);
  if (section) {
    return options.map((option) => (
      <Listed
        key={option.value}
        section={section}
        icon={option.value === value ? Check : Dot}
        run={() => onChange(option.value)}
      >
        {option.label}
      </Listed>
    ));
  }
  return (
    <Radix.RadioGroup value={String(value)}>
      {options.map((option) => (
        <Radix.RadioItem
          key={option.value}
          value={String(option.value)}
          className={styles.item}
          onSelect={() => onChange(option.value)}
        >
          <span className={styles.icon}>{option.value === value && <Check />}</span>
          {option.label}
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}

interface MenuToggleProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

/** The menu stays open, for the next one. */
export function MenuToggle({ checked, onChange, children }: MenuToggleProps) {
  const section = use(PaletteSection);
  if (section) return <Listed {...{ section, children }} icon={checked ? Check : Dot} run={() => onChange(!checked)} />;
  return (
    <Radix.CheckboxItem
      className={styles.item}
      checked={checked}
      onCheckedChange={onChange}
      onSelect={(event) => event.preventDefault()}
    >
      <span className={styles.icon}>{checked && <Check />}</span>
      {children}
    </Radix.CheckboxItem>
  );
}

export const MenuLabel = ({ children }: { children: ReactNode }) => (
  <Radix.Label className={styles.label}>{children}</Radix.Label>
);

export const MenuSeparator = () => <Radix.Separator className={styles.separator} />;

/** A quiet remark at the far end of an item. */
export const MenuDetail = ({ children }: { children: ReactNode }) =>
  !use(PaletteSection) && <span className={styles.detail}>{children}</span>;
