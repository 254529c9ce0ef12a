import { ChevronDown, Copy, Download, FolderOutput } from "lucide-react";
import { useConventions } from "../../state/chart/conventions.ts";
import { useLayers } from "../../state/values/layers.ts";
import { Button } from "../../ui/Button.tsx";
import { lazyDialog } from "../../ui/lazy.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../../ui/Menu.tsx";
import { showExportDialog, useExportChoices } from "./choices.ts";
import { copyManifest, copyValues, downloadManifest, downloadValues } from "./exports.ts";

const ExportDialog = lazyDialog(() => import("./ExportDialog.tsx"));

export function ExportMenu() {
  const isOpen = useExportChoices((choices) => choices.isOpen);
  const layerName = useLayers(({ layers, active }) => layers[active]?.name);
  const { words, offers } = useConventions();
  const trigger = (
    <Button variant="primary">
      Export
      <ChevronDown />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger} align="end" section="Export">
        <MenuLabel>{words.output}</MenuLabel>
        <MenuItem icon={Download} onSelect={() => void downloadManifest()}>
          Rendered YAML
        </MenuItem>
        <MenuItem icon={Copy} onSelect={() => void copyManifest()}>
          Copy manifests
        </MenuItem>
        <MenuSeparator />
        {offers.includes("layers") && (
          <>
            <MenuLabel>Your {layerName}</MenuLabel>
            <MenuItem icon={Download} onSelect={downloadValues}>
              Values file
            </MenuItem>
            <MenuItem icon={Copy} onSelect={() => void copyValues()}>
              Copy values
            </MenuItem>
            <MenuSeparator />
          </>
        )}
        <MenuItem icon={FolderOutput} onSelect={() => showExportDialog()}>
          {offers.includes("release") ? "Command, Argo CD, Flux and more…" : "Kustomize base and more…"}
        </MenuItem>
      </Menu>
      {isOpen && <ExportDialog onClose={() => useExportChoices.setState({ isOpen: false })} />}
    </>
  );
}
