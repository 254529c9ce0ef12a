import { Moon, Sun } from "lucide-react";
import { type ThemeChoice, useTheme, useThemeChoice } from "../../state/theme.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Menu, MenuChoices } from "../../ui/Menu.tsx";

const CHOICES: { value: ThemeChoice; label: string }[] = [
  { value: "system", label: "System" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

export function ThemeMenu() {
  const theme = useTheme();
  const { choice } = useThemeChoice();
  return (
    <Menu section="Theme" trigger={<IconButton icon={theme === "dark" ? Moon : Sun} label="Theme" />} align="end">
      <MenuChoices
        options={CHOICES}
        value={choice}
        onChange={(chosen) => useThemeChoice.setState({ choice: chosen })}
      />
    </Menu>
  );
}
