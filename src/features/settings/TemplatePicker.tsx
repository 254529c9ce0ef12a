import { ChevronDown, Files } from "lucide-react";
import { useChart } from "../../state/chart/chart.ts";
import { useSettings } from "../../state/values/settings.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator, MenuToggle } from "../../ui/Menu.tsx";

const skip = (skippedTemplates: readonly string[]) => useSettings.setState({ skippedTemplates });

/** For a dialect in which something other than the templates decides which of them render. */
export function TemplatePicker() {
  const templates = useChart(({ chart }) => chart?.description.templates);
  const skipped = useSettings((settings) => settings.skippedTemplates) ?? [];
  if (!templates || (templates.length < 2 && skipped.length === 0)) return null;
  const chosen = templates.filter((file) => !skipped.includes(file));
  return (
    <Menu
      section="Template"
      align="end"
      trigger={
        <Button variant="ghost" icon={Files}>
          {chosen.length} of {templates.length} templates
          <ChevronDown />
        </Button>
      }
    >
      <MenuItem disabled={chosen.length === templates.length} onSelect={() => skip([])}>
        Render all
      </MenuItem>
      <MenuItem disabled={chosen.length === 0} onSelect={() => skip(templates)}>
        Render none
      </MenuItem>
      <MenuSeparator />
      <MenuLabel>Templates to render</MenuLabel>
      {templates.map((file) => (
        <MenuToggle
          key={file}
          checked={chosen.includes(file)}
          onChange={(isOn) => skip(isOn ? skipped.filter((each) => each !== file) : [...skipped, file])}
        >
          {file.replace(/^templates\//, "")}
        </MenuToggle>
      ))}
    </Menu>
  );
}
