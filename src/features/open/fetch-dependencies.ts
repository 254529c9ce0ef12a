import type { ChartDependency } from "../../engine/dialect.ts";
import { commandFor } from "../../sources/address-text.ts";
import { dependencyAddress } from "../../sources/dependencies.ts";
import { failedAs, SourceFailure } from "../../sources/failure.ts";
import { withDependencies, withSubchart } from "../../sources/published.ts";
import type { ChartAddress } from "../../sources/reference.ts";
import { hasChartEdits, keepingEdits } from "../../state/chart/chart-files.ts";
import { type OpenChart, sourceOf } from "../../state/chart/chart.ts";
import { replaceChart } from "../../state/chart/opening.ts";
import { chartStore } from "../../state/chart/published.ts";
import { carryOnAfterFailure, type Choice, switchTo } from "./choice.ts";

/** Its address, or why it cannot be fetched. */
export function whereIs(dependency: ChartDependency, { reference }: OpenChart): ChartAddress | SourceFailure {
  try {
    return dependencyAddress(dependency, reference);
  } catch (error) {
    if (error instanceof SourceFailure) return error;
    throw error;
  }
}

/** No reference gives a chart that was completed by hand. */
const addByHand = (chart: OpenChart, { name, load }: Choice): Promise<void> =>
  switchTo({
    name,
    async load(signal) {
      const dependency = await load(signal);
      const archive = "archive" in dependency.input ? dependency.input.archive : undefined;
      const added = { source: await sourceOf(dependency), archive };
      return keepingEdits({ input: withSubchart(await sourceOf(chart), name.replace(/\.tgz$/, ""), added) });
    },
  });

export async function fetchDependencies(chart: OpenChart, addresses: readonly ChartAddress[]): Promise<void> {
  const hasThem = await replaceChart(`the dependencies of ${chart.description.name}`, async (signal) => {
    const own = { source: await sourceOf(chart), reference: hasChartEdits() ? undefined : chart.reference };
    const { source, reference } = await withDependencies(chartStore(signal), own, addresses).catch((error: unknown) => {
      if (!failedAs(error, "blocked")) throw error;
      const command = `${chart.reference ? commandFor(chart.reference) : "chartroom PATH"} --dependency-build`;
      throw new SourceFailure(error.message, { ...error.trouble, command });
    });
    return keepingEdits({ input: source, reference });
  });
  if (!hasThem) carryOnAfterFailure((standIn) => addByHand(chart, standIn));
}
