import { create } from "zustand";
import type { ValuesLayer } from "../../engine/dialect.ts";

/** Files of CustomResourceDefinitions that the user has added, to check custom resources against. Names are unique. */
export const useDefinitions = create<{ files: readonly ValuesLayer[] }>(() => ({ files: [] }));
