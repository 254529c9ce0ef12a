import { ChevronDown, Copy, Download } from "lucide-react";
import { useLayers } from "../../state/layers.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../../ui/Menu.tsx";
import { copyManifest, copyValues, downloadManifest, downloadValues } from "./exports.ts";

export function ExportMenu() {
  const layerName = useLayers(({ layers, active }) => layers[active]?.name);
  const trigger = (
    <Button variant="primary">
      Export
      <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="end">
      <MenuLabel>Output of helm template</MenuLabel>
      <MenuItem icon={Download} onSelect={() => void downloadManifest()}>
        Rendered YAML
      </MenuItem>
      <MenuItem icon={Copy} onSelect={() => void copyManifest()}>
        Copy manifests
      </MenuItem>
      <MenuSeparator />
      <MenuLabel>Your {layerName}</MenuLabel>
      <MenuItem icon={Download} onSelect={downloadValues}>
        Values file
      </MenuItem>
      <MenuItem icon={Copy} onSelect={() => void copyValues()}>
        Copy values
      </MenuItem>
    </Menu>
  );
}
