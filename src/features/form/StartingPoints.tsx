import { ChevronDown, FileInput } from "lucide-react";
import type { ReactElement } from "react";
import type { ChartText } from "../../engine/dialect.ts";
import { editLayer } from "../../fields/edit-layer.ts";
import { stack } from "../../fields/merge.ts";
import { isMap } from "../../fields/value.ts";
import { currentConventions, currentReading } from "../../state/chart/conventions.ts";
import { valuesIn } from "../../state/values/edits.ts";
import { activeText, useLayers } from "../../state/values/layers.ts";
import { notify } from "../../state/notice.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Menu, MenuItem, MenuLabel } from "../../ui/Menu.tsx";
import styles from "./Demands.module.css";

interface OfferProps {
  points: readonly ChartText[];
  onChoose: (point: ChartText) => void;
}

const MOST_BUTTONS = 3;

export function startFrom({ file, text }: ChartText): void {
  useLayers.getState().setText(text);
  notify("success", `Started from ${file}`);
}

/** Adds what the user's file does not set, and leaves the rest of it as it is. */
function addBeneath({ file, text }: ChartText): void {
  const state = useLayers.getState();
  const [theirs, own] = [valuesIn(text), valuesIn(activeText(state))];
  const wanted = theirs && own && stack(own, [theirs, own], currentConventions().merging);
  const after = isMap(wanted) ? editLayer(activeText(state), wanted, currentReading()) : undefined;
  if (after === undefined) return notify("danger", `Nothing was changed. ${file} could not be merged into your file.`);
  state.setText(after);
  notify("success", `Added the values of ${file}`);
}

function PointMenu({ points, onChoose, trigger, section }: OfferProps & { trigger: ReactElement; section?: string }) {
  return (
    <Menu section={section} trigger={trigger} align="end">
      <MenuLabel>Start from one of these files</MenuLabel>
      {points.map((point) => (
        <MenuItem key={point.file} icon={FileInput} onSelect={() => onChoose(point)}>
          {point.file}
        </MenuItem>
      ))}
    </Menu>
  );
}

export const QuietOffer = (props: OfferProps) =>
  props.points.length > 0 && (
    <PointMenu {...props} section="Starting points" trigger={<IconButton icon={FileInput} label="Starting points" />} />
  );

export function ProminentOffer({ points, onChoose }: OfferProps) {
  // Those under ci/ were written for tests, and the others for people.
  const sorted = points.toSorted((a, b) => Number(a.file.includes("/")) - Number(b.file.includes("/")));
  const rest = sorted.slice(MOST_BUTTONS);
  const more = (
    <Button size="sm" variant="ghost">
      {rest.length} more
      <ChevronDown />
    </Button>
  );
  return (
    <div className={styles.offer}>
      <span>Start from</span>
      {sorted.slice(0, MOST_BUTTONS).map((point) => (
        <Button key={point.file} size="sm" onClick={() => onChoose(point)}>
          {point.file}
        </Button>
      ))}
      {rest.length > 0 && <PointMenu points={rest} onChoose={onChoose} trigger={more} />}
    </div>
  );
}

/** For a user whose file is not empty. */
export function StartingQuestion({ point, onClose }: { point: ChartText; onClose: () => void }) {
  const name = useLayers(({ layers, active }) => layers[active]?.name);
  const choose = (take: (point: ChartText) => void) => () => {
    take(point);
    onClose();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button onClick={choose(startFrom)}>Replace my edits</Button>
      <Button variant="primary" onClick={choose(addBeneath)}>
        Keep my edits
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Start from ${point.file}?`}
      description={`Your ${name} is not empty. Keep your edits and add only the values that you have not set, or replace the whole file. Undo takes back either.`}
      actions={actions}
      onClose={onClose}
    />
  );
}
