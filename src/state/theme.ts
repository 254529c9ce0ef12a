import { create } from "zustand";
import { persist } from "zustand/middleware";

export type ThemeChoice = "system" | "light" | "dark";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export const useThemeChoice = create<{ choice: ThemeChoice }>()(
  persist((): { choice: ThemeChoice } => ({ choice: "system" }), { name: "chartroom-theme" }),
);

const useResolvedTheme = create<"light" | "dark">(() => "light");

/** The attribute changes before any subscriber hears of it, so they can read the new tokens. */
function applyTheme(): void {
  const { choice } = useThemeChoice.getState();
  const theme = choice !== "system" ? choice : systemIsDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme;
  useResolvedTheme.setState(theme, true);
}

applyTheme();
useThemeChoice.subscribe(applyTheme);
systemIsDark.addEventListener("change", applyTheme);

export const useTheme = (): "light" | "dark" => useResolvedTheme();
