import { queryOptions } from "@tanstack/react-query";
import { openExample } from "../../sources/examples.ts";
import { openChart } from "../../state/chart/opening.ts";
import { queryClient } from "../../state/queries.ts";

const exampleQuery = (id: string) => queryOptions({ queryKey: ["example", id], queryFn: () => openExample(fetch, id) });

export const prefetchExample = (id: string): void => void queryClient.prefetchQuery(exampleQuery(id));

export const openExampleChart = ({ id, title }: { id: string; title: string }): void =>
  void openChart(title, async () => ({ input: await queryClient.fetchQuery(exampleQuery(id)) }));
