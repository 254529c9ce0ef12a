// While the palette is open, the page's tabs, menus and buttons list themselves here. So an action is written once, and
// is offered exactly when the page offers it.
import type { LucideIcon } from "lucide-react";
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef } from "react";
import { create } from "zustand";

export interface Command {
  /** The heading that it is under, which is searched with its label. */
  section: string;
  label: string;
  icon?: LucideIcon | undefined;
  /** Shown after the label, and not searched. */
  detail?: string | undefined;
  run: () => void;
}

export const usePalette = create<{ isOpen: boolean; listed: readonly Command[] }>(() => ({
  isOpen: false,
  listed: [],
}));

export const showPalette = (isOpen: boolean): void => usePalette.setState({ isOpen });

/** Draws its children only while the palette is open. */
export const ForPalette = ({ children }: { children: ReactNode }) =>
  usePalette(({ isOpen }) => isOpen) && <span hidden>{children}</span>;

interface ListedProps extends Omit<Command, "label" | "run"> {
  /** By default, it presses the button that it is in. */
  run?: () => void;
  /** Its text is the label. */
  children: ReactNode;
}

/** Belongs inside `ForPalette`. */
export function Listed({ children, run, ...rest }: ListedProps) {
  const text = useRef<HTMLSpanElement>(null);
  const describe = useEffectEvent((): Command => {
    const button = text.current!.closest("button");
    return { ...rest, label: text.current!.textContent.trim(), run: run ?? (() => button?.click()) };
  });
  useLayoutEffect(() => {
    const command = describe();
    usePalette.setState(({ listed }) => ({ listed: [...listed, command] }));
    return () => usePalette.setState(({ listed }) => ({ listed: listed.filter((each) => each !== command) }));
  }, []);
  return <span ref={text}>{children}</span>;
}
