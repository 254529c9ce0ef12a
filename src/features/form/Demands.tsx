import { ArrowRight, CircleAlert, CircleCheck } from "lucide-react";
import { useLayoutEffect, useRef, useState, type ReactNode } from "react";
import type { Diagnostic, ValuePath } from "../../core/diagnostic.ts";
import { counted } from "../../core/wording.ts";
import { nodesAlong, type FormNode } from "../../fields/nodes.ts";
import { pathName } from "../../fields/path.ts";
import { useConventions } from "../../state/chart/conventions.ts";
import { useOutput } from "../../state/output/output.ts";
import { showPlace } from "../../state/view.ts";
import { placeOf } from "../../ui/DiagnosticView.tsx";
import styles from "./Demands.module.css";
import { useHeld } from "./useEngagement.ts";

interface DemandsProps {
  root: FormNode;
  /** The panel must not come, go or change its height, since the user is at work below it. */
  holdsStill: boolean;
  /** Other ways out, for a chart whose defaults do not render. */
  offer: ReactNode;
  onShow: (path: ValuePath) => void;
}

const isDemand = ({ code, severity }: Diagnostic): boolean =>
  severity === "error" && (code === "demand" || code === "schema");

/** By the value to blame, or else by the message. */
function demandsIn(diagnostics: readonly Diagnostic[]): Map<string, Diagnostic[]> {
  const demands = new Map<string, Diagnostic[]>();
  for (const demand of diagnostics.filter(isDemand)) {
    const key = pathName(demand.valuePath ?? []) || demand.message;
    demands.set(key, [...(demands.get(key) ?? []), demand]);
  }
  return demands;
}

/** The value to blame, then any other that the message names, as in "or set a.b=true". */
function pathsFor({ valuePath, message }: Diagnostic, root: FormNode): ValuePath[] {
  const named = (message.match(/\b\w+(?:\.[\w-]+)+/g) ?? [])
    .map((name) => name.replace(/^Values\./, "").split("."))
    .filter((path) => nodesAlong(root, path).length === path.length);
  const paths = valuePath?.length ? [valuePath, ...named] : named;
  return [...new Map(paths.map((path) => [pathName(path), path])).values()];
}

/** What `required`, `fail` and the schema ask for, as a checklist. */
export function Demands(props: DemandsProps) {
  const hasDemands = useOutput(({ diagnostics }) => diagnostics.some(isDemand));
  const lacksDefaults = useOutput(({ status, output }) => status === "failed" && !output?.comparedWithDefaults);
  const offers = useHeld(lacksDefaults && Boolean(props.offer), props.holdsStill);
  const isShown = useHeld(hasDemands, props.holdsStill) || offers;
  return isShown && <Checklist {...props} offer={offers && props.offer} />;
}

function Checklist({ root, holdsStill, offer, onShow }: DemandsProps) {
  const diagnostics = useOutput((state) => state.diagnostics);
  const [list, setList] = useState(() => ({ diagnostics, all: demandsIn(diagnostics), open: demandsIn(diagnostics) }));
  if (list.diagnostics !== diagnostics) {
    const now = demandsIn(diagnostics);
    // Another error may have ended the render before it came to a demand.
    const isCutShort = now.size === 0 && diagnostics.some(({ severity }) => severity === "error");
    setList({ diagnostics, all: new Map([...list.all, ...now]), open: isCutShort ? list.open : now });
  }
  const isRendered = useOutput(({ status }) => status === "rendered");

  const { subject } = useConventions().words;
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = panel.current;
    if (element) element.style.height = holdsStill ? `${element.getBoundingClientRect().height}px` : "";
  }, [holdsStill]);

  const { size } = list.open;
  return (
    <section ref={panel} className={styles.demands} aria-label={`What the ${subject} demands`}>
      <h2>
        {isRendered
          ? `The ${subject} has all that it needs`
          : size === 0
            ? `The ${subject} does not render yet`
            : `The ${subject} needs ${counted(size, "thing")} before it renders`}
      </h2>
      <ul>
        {[...list.all].map(([key, demands]) => (
          <Item key={key} demands={demands} isMet={!list.open.has(key)} root={root} onShow={onShow} />
        ))}
      </ul>
      {offer}
    </section>
  );
}

type ItemProps = Pick<DemandsProps, "root" | "onShow"> & { demands: readonly Diagnostic[]; isMet: boolean };

function Item({ demands, isMet, root, onShow }: ItemProps) {
  const first = demands[0]!;
  const { location } = first;
  const paths = pathsFor(first, root);
  const text = [...new Set(demands.map(({ message }) => message))].join(" · ");
  return (
    <li data-met={isMet}>
      {isMet ? <CircleCheck aria-label="Met" /> : <CircleAlert aria-label="Not met" />}
      <div className={styles.links}>
        {paths.map(pathName).map((name, index) => (
          <button key={name} type="button" aria-label={`Set ${name}`} onClick={() => onShow(paths[index]!)}>
            {name}
            <ArrowRight />
          </button>
        ))}
        {paths.length === 0 && location && (
          <button type="button" onClick={() => showPlace(location)}>
            {placeOf(location)}
            <ArrowRight />
          </button>
        )}
      </div>
      <p title={text}>{text}</p>
    </li>
  );
}
