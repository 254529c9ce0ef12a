import type { ConditionTrace, ValueSource } from "../../engine/explanation.ts";
import { pathName } from "../../fields/path.ts";
import { showExplanation } from "../../state/view.ts";
import { shortPlaceOf } from "../../ui/DiagnosticView.tsx";
import type { LineAnswer } from "../../worker/inspector/questions.ts";
import { useLineAnswer } from "./useLineAnswer.ts";
import styles from "./Why.module.css";

function valueStep(values: readonly ValueSource[]): string | undefined {
  const source = values[0];
  if (!source) return undefined;
  const file = source.layer === "user" ? source.location?.file.replace(/^.*[\\/]|\.ya?ml$/g, "") : undefined;
  const setter = file === "values" ? "yours" : (file ?? (source.layer === "chart" ? "default" : source.layer));
  return `${pathName(source.path)} (${setter})${values.length > 1 ? ` +${values.length - 1}` : ""}`;
}

function conditionStep({ text, holds }: ConditionTrace): string {
  const brief = text.replace(/\$?\w*\.Values\./g, "");
  return holds ? brief : `else (${brief})`;
}

function stepsOf({ explanation }: LineAnswer): string[] {
  if (!explanation) return ["No template wrote this line"];
  const { location, values, conditions } = explanation;
  const condition = conditions.find((each) => each.values.length > 0) ?? conditions[0];
  return [shortPlaceOf(location), valueStep(values), condition && conditionStep(condition)].filter(
    (step) => step !== undefined,
  );
}

/** The explanation in one line, for the panel's bar. */
export function LineSummary() {
  const { answer } = useLineAnswer();
  const text = answer && stepsOf(answer).join(" ← ");
  return (
    <output className={styles.summary} aria-label="Summary">
      {text && (
        <button type="button" title={text} onClick={showExplanation}>
          {text}
        </button>
      )}
    </output>
  );
}
