import type { Output } from "../../../state/output/output.ts";

import { type Block, BlockList, heading } from "../BlockList.tsx";
import { surroundingsOf } from "../facts/surroundings.ts";
import { matches, nameOf } from "../names.ts";
import { useNavigation } from "../navigation.ts";
import { NoMatch } from "../NoMatch.tsx";
import { isHookOrTest, type Release, type Workload } from "../release.ts";
import { TotalsStrip } from "../totals/TotalsStrip.tsx";

import { WorkloadCard } from "./WorkloadCard.tsx";

const CARD_HEIGHT = 104;
const CONTAINER_HEIGHT = 46;

function focusCard(block: HTMLElement): void {
  block.querySelector("article")?.focus({ preventScroll: true });
  useNavigation.setState({ wanted: undefined });
}

export function Cards({ release, touched }: { release: Release; touched: Output["touched"] }) {
  const query = useNavigation((state) => state.query);
  const wanted = useNavigation((state) => state.wanted);

  const { relations } = release;

  const workloads = release.workloads.filter(
    ({ pods }) =>
      !query || matches(query, pods.resource.kind, nameOf(pods), ...pods.containers.map(({ image }) => image)),
  );
  if (workloads.length === 0) return <NoMatch what="workload" />;

  const card = ({ key, pods }: Workload): Block => ({
    key,
    height: CARD_HEIGHT + CONTAINER_HEIGHT * pods.containers.length,
    render: () => (
      <WorkloadCard id={key} pods={pods} surroundings={surroundingsOf(pods, relations)} relations={relations} />
    ),
  });
  const hooks = workloads.filter(({ pods }) => isHookOrTest(pods.resource));
  const blocks = [
    ...(query ? [] : [{ key: "totals", height: 84, render: () => <TotalsStrip release={release} /> }]),
    ...workloads.slice(0, workloads.length - hooks.length).map(card),
    ...(hooks.length > 0 ? [heading("Hooks and tests"), ...hooks.map(card)] : []),
  ];

  const touchedIds = new Set(touched.map(({ id }) => id));
  const touchedKeys = workloads.filter(({ pods }) => touchedIds.has(pods.resource.manifest.id)).map(({ key }) => key);
  return (
    <BlockList
      blocks={blocks}
      follow={{ cause: touched, keys: touchedKeys }}
      goTo={wanted ? { key: wanted, onShown: focusCard } : undefined}
    />
  );
}
