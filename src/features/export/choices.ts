import { create } from "zustand";
import { type Choices, FORMATS } from "../../export/choices.ts";
import { currentConventions } from "../../state/chart/conventions.ts";

/** Those that make sense in the open chart's dialect. */
export const offeredFormats = () =>
  FORMATS.filter((format) => !("needs" in format) || currentConventions().offers.includes(format.needs));

/** They last for the visit, except that each opening of the dialog keeps credentials apart again. */
export const useExportChoices = create<Choices & { isOpen: boolean }>(() => ({
  isOpen: false,
  format: "command",
  hooks: true,
  "uninstall-hooks": false,
  tests: false,
  crds: true,
  asFlags: true,
  separatesCredentials: true,
  gitUrl: "",
  gitPath: "",
  secretsUrl: "",
}));

export function showExportDialog(wanted = useExportChoices.getState().format): void {
  const offered = offeredFormats();
  const format = (offered.find(({ id }) => id === wanted) ?? offered[0]!).id;
  useExportChoices.setState({ isOpen: true, format, separatesCredentials: true });
}
