import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { memo, useState } from "react";
import { MASK, maskText, maskValue } from "../../credentials/mask.ts";
import { knownAmong } from "../../fields/credentials.ts";
import { isMap } from "../../fields/value.ts";
import { knownInSecrets } from "../../kubernetes/masking.ts";
import { useFieldTree } from "../../state/chart/chart.ts";
import { useOffer } from "../../state/chart/conventions.ts";
import { useHiddenCredentials } from "../../state/output/credentials.ts";
import { useOutput } from "../../state/output/output.ts";
import { useSettled } from "../../state/output/settled.ts";
import { TextField } from "../../ui/TextField.tsx";
import styles from "./Files.module.css";

const LONGEST_RESULT = 20_000;

function Result({ file, expression }: { file: string; expression: string }) {
  const render = useSettled((state) => state.render);
  const hidden = useHiddenCredentials();
  const tree = useFieldTree();
  const { data } = useQuery({
    queryKey: ["console", render?.id, file, expression, hidden],
    queryFn: render
      ? async ({ signal }) => {
          const answer = await render.inspector.evaluate(render.current, file, expression, signal);
          if (!answer) return { isFault: true, text: "There was no answer. Mend the problems first." };
          const isFault = "diagnostic" in answer;
          const text = (isFault ? answer.diagnostic.message : answer.text).slice(0, LONGEST_RESULT);
          if (!hidden) return { isFault, text };
          const defaults = isMap(tree?.defaults) ? knownAmong(tree.defaults, tree.shape) : [];
          const known = [
            ...hidden,
            ...defaults,
            ...knownInSecrets(useOutput.getState().output?.manifests ?? [], hidden),
          ];
          return {
            isFault,
            text: known.includes(text) && text !== "" ? MASK : maskValue([], maskText(text, known), known),
          };
        }
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
    <output tabIndex={0} className={styles.result} aria-label="Result" data-fault={data?.isFault}>
      {data && (data.text || <span className={styles.prompt}>An empty text</span>)}
    </output>
  );
}

/** Evaluates as the user types, and again when the chart or the values change. */
export const Console = memo(function Console({ file }: { file: string }) {
  const [expression, setExpression] = useState("");
  const hasRelease = useOffer("release");
  return (
    <section className={styles.console} aria-label="Console">
      {expression.trim() !== "" && <Result file={file} expression={expression.trim()} />}
      <div className={styles.input}>
        <ChevronRight />
        <TextField
          aria-label="Expression"
          placeholder={`Evaluate an expression${hasRelease ? ", such as .Release.Name | upper" : ""}`}
          value={expression}
          onChange={({ target }) => setExpression(target.value)}
        />
      </div>
    </section>
  );
});
