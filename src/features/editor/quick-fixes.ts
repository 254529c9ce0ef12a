import type { Fix } from "../../problems/fix.ts";
import { applyFix, type Problem } from "../../state/output/problems.ts";
import { editor, languages } from "../../ui/monaco/monaco.ts";

const APPLY_FIX = "chartroom.applyFix";

editor.registerCommand(APPLY_FIX, (_, fix: Fix) => applyFix(fix));

/** Offers the fixes of the problems in `layer` on their lines, until the function that it returns is called. */
export function offerFixes(
  model: editor.ITextModel,
  problems: readonly Problem[],
  layer: number,
): (() => void) | undefined {
  const fixable = problems.filter(({ location, fixes }) => location?.layer === layer && fixes?.length);
  if (fixable.length === 0) return undefined;
  const provider = languages.registerCodeActionProvider("yaml", {
    provideCodeActions: (asking, { startLineNumber }) => ({
      actions: (asking === model ? fixable : [])
        .flatMap(({ location, fixes = [] }) => (location?.line === startLineNumber ? fixes : []))
        .map((fix) => ({
          title: fix.label,
          kind: "quickfix",
          command: { id: APPLY_FIX, title: fix.label, arguments: [fix] },
        })),
      dispose: () => undefined,
    }),
  });
  return () => provider.dispose();
}
