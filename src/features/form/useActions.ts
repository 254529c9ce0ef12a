import { useMemo, useState } from "react";
import type { ValuePath } from "../../core/diagnostic.ts";
import { pathName } from "../../fields/path.ts";
import type { FieldTree } from "../../fields/tree.ts";
import { currentValue, duplicateKey, renameKey, resetValue, setValue, swapItems } from "../../state/values/edits.ts";
import type { EffectView, FormActions } from "./context.ts";
import { switchesSection } from "./folding.ts";
import type { ViewEvent } from "./useFormView.ts";

/** `refused` is the path of the latest edit, if that could not be written into the file. */
export function useActions({ defaults, fields }: FieldTree, dispatch: (event: ViewEvent) => void, Effect: EffectView) {
  const [refused, setRefused] = useState<ValuePath>();
  const actions = useMemo((): FormActions => {
    const report = (path: ValuePath, isWritten: boolean) => {
      dispatch({ type: "touch", path });
      setRefused(isWritten ? undefined : path);
    };
    return {
      set: (path, value) => {
        report(path, setValue(defaults, path, value, false));
        if (typeof value !== "boolean" || !switchesSection(path, fields.get(pathName(path)))) return;
        dispatch({ type: "view", name: pathName(path.slice(0, -1)), view: value ? "open" : undefined });
      },
      type: (path, value) => report(path, setValue(defaults, path, value, true)),
      reset: (path) => report(path, resetValue(defaults, path)),
      read: (path) => currentValue(defaults, path),
      duplicate: (path, key) => report(path.with(-1, key), duplicateKey(defaults, path, key)),
      rename: (path, key) => report(path.with(-1, key), renameKey(defaults, path, key)),
      swap: (list, index) => report(list, swapItems(defaults, list, index)),
      setView: ({ name }, view) => dispatch({ type: "view", name, view }),
      askForKey: (node) => dispatch({ type: "add", name: node?.name }),
      focus: (path) => dispatch({ type: "focus", path }),
      Effect,
    };
  }, [defaults, fields, dispatch, Effect]);
  return { actions, refused, dismissRefusal: () => setRefused(undefined) };
}
