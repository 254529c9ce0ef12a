import { Undo2 } from "lucide-react";
import { memo } from "react";
import { passFocusOn } from "../../ui/focus.ts";
import { pathName } from "../../fields/path.ts";
import type { ResourceDiff } from "../../kubernetes/comparison/model.ts";
import { type Baseline, useBaseline } from "../../state/output/baseline.ts";
import { useFieldTree } from "../../state/chart/chart.ts";
import { applyValues } from "../../state/values/edits.ts";
import { useLayers } from "../../state/values/layers.ts";
import { notify } from "../../state/notice.ts";
import { useReveal } from "../../state/values/reveal.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Link } from "../../ui/Link.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { shortcut } from "../../ui/shortcuts.ts";
import type { Cause } from "./causes.ts";
import styles from "./Rows.module.css";
import type { Change } from "./rows.ts";
import { useCauses } from "./useCauses.ts";

const NAMED = 2;

function RevertButton({ cause, disabled }: { cause: Cause; disabled: boolean }) {
  const revert = useRevert();
  const label = `Revert ${pathName(cause.path)}`;
  return (
    <IconButton
      size="sm"
      icon={Undo2}
      label={label}
      disabled={disabled}
      className={styles.revert}
      onClick={(event) => {
        passFocusOn(event);
        revert(cause);
      }}
    />
  );
}

function useRevert() {
  const tree = useFieldTree();
  return ({ path, revert }: Cause) => {
    if (!tree || !revert) return;
    const { files } = useLayers.getState();
    applyValues(tree.defaults, [revert]);
    if (useLayers.getState().files !== files)
      notify("success", `Reverted ${pathName(path)}. ${shortcut("Z")} undoes it.`);
  };
}

const showField = ({ path }: Cause) => useReveal.getState().reveal({ valuePath: path });

function MoreCauses({ causes, disabled }: { causes: readonly Cause[]; disabled: boolean }) {
  const revert = useRevert();
  return (
    <Menu trigger={<Link className={styles.moreCauses}>{causes.length} more</Link>} align="end">
      {causes.map((cause) => (
        <MenuItem
          key={pathName(cause.path)}
          icon={cause.revert && Undo2}
          disabled={disabled}
          onSelect={() => (cause.revert ? revert : showField)(cause)}
        >
          {cause.revert ? "Revert" : "Go to"} <code>{pathName(cause.path)}</code>
        </MenuItem>
      ))}
    </Menu>
  );
}

const WITHOUT_VALUE: Partial<Record<Baseline["type"], string>> = {
  version: "from the templates",
  "other-helm": "from Helm itself",
};

const CauseList = memo(function CauseList({ causes, isCurrent }: { causes: readonly Cause[]; isCurrent: boolean }) {
  const remark = useBaseline(({ baseline }) => WITHOUT_VALUE[baseline.type] ?? "not traced to a value");
  if (causes.length === 0) return isCurrent && <span className={styles.noCause}>{remark}</span>;
  const named = causes.slice(0, causes.length > NAMED ? 1 : NAMED);
  return (
    <span className={styles.causes}>
      {named.map((cause) => (
        <span key={pathName(cause.path)} className={styles.cause}>
          <Link title={`Go to ${pathName(cause.path)}`} onClick={() => showField(cause)}>
            <code>
              <bdi>{pathName(cause.path)}</bdi>
            </code>
          </Link>
          {cause.revert && <RevertButton cause={cause} disabled={!isCurrent} />}
        </span>
      ))}
      {causes.length > named.length && <MoreCauses causes={causes.slice(named.length)} disabled={!isCurrent} />}
    </span>
  );
});

/** The values behind a change, each with the way to take it back. */
export function Causes({ diff, change }: { diff: ResourceDiff; change: Change }) {
  const { causes, isCurrent } = useCauses(diff, change);
  return causes && <CauseList causes={causes} isCurrent={isCurrent} />;
}
