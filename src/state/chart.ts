import { create } from "zustand";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { FieldTree } from "../fields/tree.ts";

const useChart = create<{ fieldTree?: FieldTree; diagnostics: readonly Diagnostic[] }>(() => ({ diagnostics: [] }));

export const useFieldTree = (): FieldTree | undefined => useChart((chart) => chart.fieldTree);

export const useDiagnostics = (): readonly Diagnostic[] => useChart((chart) => chart.diagnostics);
