import { useSyncExternalStore } from "react";
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import { type Known, NONE_KNOWN } from "../../credentials/known.ts";
import { knownIn } from "../../fields/credentials.ts";
import { readValuesFile } from "../../fields/read.ts";
import type { Shape } from "../../fields/shape.ts";
import type { FieldTree } from "../../fields/tree.ts";
import { currentFieldTree, useChart, useChartEdits, useFieldTree } from "../chart/chart.ts";
import { currentReading } from "../chart/conventions.ts";
import { useLayers } from "../values/layers.ts";
import { useOutput } from "./output.ts";
import type { ValuesFile } from "../values/profile-model.ts";

/** Never saved or shared: each chart opens masked. */
export const useMasking = create(() => ({ showsCredentials: false }));

useChart.subscribe(({ chart }, previous) => {
  if (chart?.id !== previous.chart?.id) useMasking.setState({ showsCredentials: false });
});

export const useShowsCredentials = (): boolean => useMasking((state) => state.showsCredentials);

export const toggleCredentials = (): void =>
  useMasking.setState(({ showsCredentials }) => ({ showsCredentials: !showsCredentials }));

/** Of the values as a whole, with where they land once that is known. */
export const valuesShape = (): Shape | undefined => currentFieldTree()?.shape;

let outdated: FieldTree | undefined;
useChartEdits.subscribe(() => (outdated = currentFieldTree()));

/** Undefined until it tells where values land in the templates as they are now. Only then does it have essentials. */
export function finishedTree(): FieldTree | undefined {
  const tree = currentFieldTree();
  return tree?.merging === "whole" || (tree?.essentials.length && tree !== outdated) ? tree : undefined;
}

let latest: { layers?: readonly ValuesFile[]; shape?: Shape; known: Known } = { known: NONE_KNOWN };

/** The credentials in the files of the current profile. It is the same list for as long as they are the same. */
export function knownCredentials(): Known {
  const [{ layers }, shape] = [useLayers.getState(), valuesShape()];
  if (layers === latest.layers && shape === latest.shape) return latest.known;
  const texts = layers.map(({ text }) => text);
  const reading = currentReading();
  // While a file does not parse, the output on screen is still that of the texts before.
  const known = texts.every((text) => readValuesFile(text, reading).value)
    ? knownIn(texts, shape, reading)
    : latest.known;
  latest = { layers, shape, known: shallow(known, latest.known) ? latest.known : known };
  return latest.known;
}

let joined = { typed: NONE_KNOWN, shown: NONE_KNOWN, known: NONE_KNOWN };

/** With those of the output on screen, which is of earlier values while the latest do not render. */
export function useKnownCredentials(): Known {
  // Draws again when it is learnt where values land.
  useFieldTree();
  const typed = useSyncExternalStore(useLayers.subscribe, knownCredentials);
  return join(
    typed,
    useOutput(({ output }) => output?.known ?? NONE_KNOWN),
  );
}

/** All views get one list, and so share what has been masked with it. */
function join(typed: Known, shown: Known): Known {
  if (typed === joined.typed && shown === joined.shown) return joined.known;
  const known = [...new Set([...typed, ...shown])];
  joined = { typed, shown, known: shallow(known, joined.known) ? joined.known : known };
  return joined.known;
}

/** What to mask besides what shows by itself, or undefined while credentials are shown. */
export function useHiddenCredentials(): Known | undefined {
  const known = useKnownCredentials();
  return useShowsCredentials() ? undefined : known;
}
