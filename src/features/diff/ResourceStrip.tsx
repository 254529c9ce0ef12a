import { ChevronDown } from "lucide-react";
import { memo } from "react";
import { counted } from "../../core/wording.ts";
import type { ResourceDiff } from "../../kubernetes/comparison/model.ts";
import { countSharedStart } from "../../kubernetes/lines.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { useFrameLater } from "../../ui/later.ts";
import styles from "./Diff.module.css";
import { goTo } from "./navigation.ts";
import { nameOf, ResourceName } from "./ResourceHeader.tsx";

/** More than the widest pane has room for. */
const MOST_CHIPS = 8;

const sameNames = (a: readonly ResourceDiff[], b: readonly ResourceDiff[]): boolean =>
  a.length === b.length &&
  a.every(
    ({ id, status, isOnlyNoise }, at) =>
      id === b[at]!.id && status === b[at]!.status && isOnlyNoise === b[at]!.isOnlyNoise,
  );

/** The end of a name that sets it apart from the others of its kind. Most of a name is the release's. */
function tellingName(diff: ResourceDiff, all: readonly ResourceDiff[]): string {
  const words = diff.name.split("-");
  const shared = all
    .filter((other) => other !== diff && other.kind === diff.kind)
    .map((other) => countSharedStart(words, other.name.split("-")));
  return shared.length === 0 ? "" : words.slice(Math.min(words.length - 1, ...shared)).join("-");
}

function Choices({ diffs }: { diffs: readonly ResourceDiff[] }) {
  return diffs.map((diff) => (
    <MenuItem key={diff.id} onSelect={() => goTo({ id: diff.id })}>
      <ResourceName {...nameOf(diff)} />
    </MenuItem>
  ));
}

const Names = memo(
  function Names({ diffs }: { diffs: readonly ResourceDiff[] }) {
    const listed = diffs.filter(({ isOnlyNoise }) => !isOnlyNoise);
    const trigger = (
      <Button variant="ghost" size="sm" disabled={listed.length === 0}>
        {counted(listed.length, "resource")}
        <ChevronDown />
      </Button>
    );
    return (
      <>
        <Menu trigger={trigger}>
          <Choices diffs={listed} />
        </Menu>
        <div className={styles.chips}>
          {listed.slice(0, MOST_CHIPS).map((diff) => (
            <button key={diff.id} type="button" tabIndex={-1} title={diff.name} onClick={() => goTo({ id: diff.id })}>
              <ResourceName {...nameOf(diff)} name={tellingName(diff, listed)} />
            </button>
          ))}
        </div>
      </>
    );
  },
  (before, after) => sameNames(before.diffs, after.diffs),
);

/** The changed resources: as many as fit on one line, and all of them in a menu. The changed lines are drawn first. */
export function ResourceStrip({ diffs }: { diffs: readonly ResourceDiff[] }) {
  const late = useFrameLater(diffs);
  return late.length > 0 && <Names diffs={late} />;
}
