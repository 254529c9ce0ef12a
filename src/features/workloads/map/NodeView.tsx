import { ChevronDown, ChevronRight } from "lucide-react";
import { createContext, memo, use } from "react";
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import { counted } from "../../../core/wording.ts";
import { lineOfField } from "../../../kubernetes/field-lines.ts";
import { showLine } from "../../../state/output/selection.ts";
import { showManifest } from "../../../state/view.ts";
import { classes } from "../../../ui/classes.ts";
import { ChangesContext } from "../changes.ts";
import { KindIcon } from "../KindIcon.tsx";
import { matches, pluralOf, shortName } from "../names.ts";
import { showCard, unfoldGroup, useNavigation } from "../navigation.ts";
import type { MapNode } from "./lanes.ts";
import { type Group, isGroup, type Item } from "./layout.ts";
import styles from "./ReleaseMap.module.css";

/** `lanes` counts, by key, the lanes that a node is in. */
export const MapFacts = createContext({ release: "", lanes: new Map<string, number>() });

/** The node under the pointer or the focus, which is marked in every lane that has it. */
const usePointed = create<{ key?: string }>(() => ({}));

const SHORT_KINDS = new Map([
  ["HorizontalPodAutoscaler", "Autoscaler"],
  ["PodDisruptionBudget", "Disruption budget"],
  ["PersistentVolumeClaim", "Volume claim"],
  ["ValidatingWebhookConfiguration", "Validating webhook"],
  ["MutatingWebhookConfiguration", "Mutating webhook"],
  ["CustomResourceDefinition", "CRD"],
]);

const shortKind = (kind: string): string => SHORT_KINDS.get(kind) ?? kind;

export const isMatch = (query: string, { kind, name, detail = "" }: MapNode): boolean =>
  query.trim() !== "" && matches(query, kind, name, detail);

interface Placement {
  gridArea?: string;
  isAttached?: boolean;
  /** The arrow keys lead to the others. */
  isTabStop: boolean;
}

function open({ workload, resource, wantedBy }: MapNode): void {
  if (workload) return showCard(workload.key);
  if (resource) return showManifest(resource.manifest);
  const { manifest } = wantedBy!.from;
  showLine({ id: manifest.id, line: lineOfField(manifest, wantedBy!.reference.field) });
}

interface NodeProps extends Placement {
  node: MapNode;
  /** Where room is short, the name that is drawn. */
  label: string;
  copies: number;
}

function Node({ node, label, copies, gridArea, isAttached, isTabStop }: NodeProps) {
  const { key, kind, name, detail, resource, workload, wantedBy } = node;
  const changes = use(ChangesContext);
  const isChanged = resource && changes.statusOf(resource) !== undefined;
  const isFound = useNavigation(({ query }) => isMatch(query, node));
  const isPointed = usePointed((pointed) => copies > 1 && pointed.key === key);
  const absence = wantedBy && (wantedBy.reference.optional ? "optional" : "outside");
  const remarks = [
    detail,
    wantedBy && `${wantedBy.reference.optional ? "optional, and " : ""}not in this release`,
    copies > 1 && `drawn ${copies} times`,
    isChanged && "changed",
  ];
  const description = [`${kind} ${name}`, ...remarks].filter(Boolean).join(", ");
  const point = (pointed?: string) => () => usePointed.setState({ key: pointed });
  return (
    <button
      type="button"
      className={classes(
        styles.node,
        workload && styles.hub,
        wantedBy && styles.outside,
        isAttached && styles.attached,
      )}
      style={{ gridArea }}
      tabIndex={isTabStop ? 0 : -1}
      title={description}
      data-node=""
      data-changed={isChanged || undefined}
      data-marked={isPointed || isFound || undefined}
      onClick={() => {
        point()();
        open(node);
      }}
      onPointerEnter={point(key)}
      onPointerLeave={point()}
      onFocus={point(key)}
      onBlur={point()}
    >
      <span className={styles.kind}>
        <KindIcon kind={kind} isOperated={workload?.pods.byOperator} />
        <span>
          {[wantedBy?.reference.selector ? pluralOf(kind) : shortKind(kind), absence ?? detail]
            .filter(Boolean)
            .join(" · ")}
        </span>
        {copies > 1 && <span className={styles.copies}>×{copies}</span>}
      </span>
      <span className={styles.name}>
        <bdi>{label || "(no name)"}</bdi>
      </span>
    </button>
  );
}

/** Nodes are made anew at each edit, but from the same objects where a resource has not changed. */
const ingredientsOf = ({ node: { key, detail, resource, wantedBy }, ...rest }: NodeProps) => ({
  ...rest,
  key,
  detail,
  source: resource ?? wantedBy?.reference,
});

const NodeButton = memo(Node, (a, b) => shallow(ingredientsOf(a), ingredientsOf(b)));

function GroupButton({ group, gridArea, isAttached, isTabStop }: Placement & { group: Group }) {
  const { key, kind, members, isOpen } = group;
  const changes = use(ChangesContext);
  const isChanged = members.some(({ resource }) => resource && changes.statusOf(resource));
  const absent = members.filter(({ wantedBy }) => wantedBy && !wantedBy.reference.optional).length;
  const label = counted(members.length, shortKind(kind), pluralOf(shortKind(kind)));
  return (
    <button
      type="button"
      className={classes(styles.node, styles.group, isAttached && styles.attached)}
      style={{ gridArea }}
      tabIndex={isTabStop ? 0 : -1}
      aria-expanded={isOpen}
      title={label}
      data-node=""
      data-changed={isChanged || undefined}
      onClick={() => unfoldGroup(key, !isOpen)}
    >
      {isOpen ? <ChevronDown /> : <ChevronRight />}
      <span>
        {label} {absent > 0 && <small>{absent} outside</small>}
      </span>
    </button>
  );
}

export function NodeView({ item, ...placement }: Placement & { item: Item }) {
  const { release, lanes } = use(MapFacts);
  if (isGroup(item)) return <GroupButton group={item} {...placement} />;
  const label = item.wantedBy ? item.name : shortName(item.name, release);
  return <NodeButton node={item} label={label} copies={lanes.get(item.key) ?? 1} {...placement} />;
}
