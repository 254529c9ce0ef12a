import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useId, useState } from "react";
import { counted } from "../../core/wording.ts";
import type { OpenChart } from "../../state/chart/chart.ts";
import { useWorkspace } from "../../state/saved/document.ts";
import { useSettled } from "../../state/output/settled.ts";
import { fillWithheld, missingCredentials } from "../../state/saved/withheld.ts";
import { Button } from "../../ui/Button.tsx";
import { Paged } from "../../ui/Paged.tsx";
import { Strip } from "../../ui/Strip.tsx";
import { TextArea } from "../../ui/TextField.tsx";
import type { Withheld } from "../../workspace/document.ts";
import { markerFor } from "../../workspace/markers.ts";
import styles from "./WithheldForm.module.css";
import { placesOf } from "./WithheldList.tsx";

type Answer = string | Uint8Array;

function Question({
  entry,
  answer,
  onAnswer,
}: {
  entry: Withheld;
  answer: Answer | undefined;
  onAnswer: (answer: Answer) => void;
}) {
  const id = useId();
  const common = { id, "aria-describedby": `${id}-places` };
  const takeFile = async (file: File | undefined) => onAnswer(file ? new Uint8Array(await file.arrayBuffer()) : "");
  return (
    <div className={styles.question}>
      <label htmlFor={id}>
        <code>{entry.name}</code>
      </label>
      {entry.isFile ? (
        <input {...common} type="file" onChange={({ target }) => void takeFile(target.files?.[0])} />
      ) : (
        // A password field would drop the line breaks of a key.
        <TextArea
          {...common}
          className={styles.secret}
          rows={1}
          value={typeof answer === "string" ? answer : ""}
          onChange={({ target }) => onAnswer(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey) return;
            event.preventDefault();
            event.currentTarget.form?.requestSubmit();
          }}
        />
      )}
      <span id={`${id}-places`} className={styles.places}>
        {markerFor(entry.number)} in {placesOf(entry)}
      </span>
    </div>
  );
}

/** Looked for again when typing has paused, since a marker can also be typed over. */
function useMissing(chart: OpenChart): Withheld[] {
  const listed = useWorkspace(({ withheld }) => withheld.length);
  const render = useSettled((state) => state.render?.id);
  const { data = [] } = useQuery({
    queryKey: ["missing credentials", chart.id, render, listed],
    queryFn: () => missingCredentials(chart),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return data;
}

export default function WithheldForm({ chart }: { chart: OpenChart }) {
  const missing = useMissing(chart);
  // On a phone the fields would cover the output, which its reader came for.
  const [isFolded, setFolded] = useState(() => matchMedia("(width < 640px)").matches);
  const [answers, setAnswers] = useState<ReadonlyMap<number, Answer>>(new Map());
  if (missing.length === 0) return null;
  const given = new Map([...answers].filter(([, answer]) => answer.length > 0));
  const [isOne, count] = [missing.length === 1, counted(missing.length, "credential")];
  return (
    <Strip
      label="Withheld credentials"
      tone="warning"
      icon={KeyRound}
      message={
        <>
          <strong>The sender withheld {count}.</strong> Until you fill {isOne ? "it" : "them"} in, the output and
          exports hold {isOne ? "a marker" : "markers"} instead.
        </>
      }
      actions={
        <Button size="sm" aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
          {isFolded ? "Show fields" : "Hide fields"}
        </Button>
      }
    >
      <form
        className={styles.form}
        hidden={isFolded}
        onSubmit={(event) => {
          event.preventDefault();
          if (given.size > 0) void fillWithheld(chart, given);
        }}
      >
        <div className={styles.questions}>
          <Paged items={missing}>
            {(shown) =>
              shown.map((entry) => (
                <Question
                  key={entry.number}
                  entry={entry}
                  answer={answers.get(entry.number)}
                  onAnswer={(answer) => setAnswers((earlier) => new Map(earlier).set(entry.number, answer))}
                />
              ))
            }
          </Paged>
        </div>
        <Button variant="primary" type="submit" disabled={given.size === 0}>
          Fill in
        </Button>
      </form>
    </Strip>
  );
}
