// Completion, hover, go to definition and find uses in a template.
import type { PathPattern } from "../../engine/destinations.ts";
import type { Named, Outline } from "../../engine/editing.ts";
import { stack } from "../../fields/merge.ts";
import { readValuesFile } from "../../fields/read.ts";
import { currentFieldTree, useChart } from "../../state/chart/chart.ts";
import { currentReading } from "../../state/chart/conventions.ts";
import { knownCredentials, useMasking } from "../../state/output/credentials.ts";
import { useLayers } from "../../state/values/layers.ts";
import { notify } from "../../state/notice.ts";
import { currentRequest } from "../../state/output/rendering.ts";
import { showPlace } from "../../state/view.ts";
import { type editor, KeyCode, KeyMod, languages, Range } from "../../ui/monaco/monaco.ts";
import { helpFor, offersFor, pathFor, type Surroundings } from "./help.ts";
import { type TemplateLanguage, type Word, wordAt } from "./syntax.ts";

interface Assisted {
  view: editor.IStandaloneCodeEditor;
  file: string;
  language: TemplateLanguage;
  outline: Outline | undefined;
  onFindUses: (named: Named) => void;
}

function surroundingsOf(file: string, outline: Outline | undefined): Surroundings {
  const { chart } = useChart.getState();
  const tree = currentFieldTree();
  const layers = useLayers.getState().layers.map(({ text }) => readValuesFile(text, currentReading()).value);
  const own = chart?.description.defaults.findLast((each) => file.startsWith(each.file.replace(/[^/]*$/, "")));
  return {
    outline,
    tree,
    values: stack(tree?.defaults, layers, tree?.merging),
    prefix: own?.prefix ?? [],
    hidden: useMasking.getState().showsCredentials ? undefined : knownCredentials(),
  };
}

/** A chart's text stays text: it is fenced by more backticks than it has. */
function fenced(text: string): { value: string } {
  const fence = "`".repeat((text.match(/`/g)?.length ?? 0) + 3);
  return { value: `${fence}plaintext\n${text}\n${fence}` };
}

async function goToDefinition(word: Word | undefined, around: Surroundings): Promise<void> {
  const [request, { chart }] = [currentRequest(), useChart.getState()];
  if (!request || !chart || (word?.kind !== "value" && word?.kind !== "template")) return;
  const { settings, seed, now, values } = request;
  const subject = { settings, seed, now, values, side: "current" } as const;
  const location =
    word.kind === "value"
      ? await chart.worker.inspector.placeOfValue(subject, pathFor([...word.above, word.name], around))
      : around.outline?.definitions.findLast(({ name }) => name === word.name)?.location;
  if (location) showPlace(location);
  else notify("danger", `Found no place that ${word.kind === "value" ? "sets" : "defines"} ${word.name}.`);
}

const namedValue = (keys: PathPattern, { prefix }: Surroundings): Named => ({
  kind: "value",
  name: keys.map((key) => key ?? "*").join("."),
  path: [...prefix.map(String), ...keys],
});

/** Lasts until the function that it returns is called. */
export function assist({ view, file, language, outline, onFindUses }: Assisted): () => void {
  const model = view.getModel()!;
  const around = () => surroundingsOf(file, outline);
  const wordIn = (position: { lineNumber: number; column: number } | null) =>
    position ? wordAt(model.getValue(), model.getOffsetAt(position), language) : undefined;
  const rangeOf = ({ start, end }: Word) => Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
  const parts = [
    languages.registerCompletionItemProvider(language, {
      triggerCharacters: [".", '"'],
      provideCompletionItems(_, position) {
        const word = wordIn(position);
        return (
          word && {
            suggestions: offersFor(word, around()).map(({ name, detail, description }) => ({
              kind: languages.CompletionItemKind.Property,
              label: { label: name, description: detail },
              documentation: description,
              insertText: name,
              range: rangeOf(word),
            })),
          }
        );
      },
    }),
    languages.registerHoverProvider(language, {
      provideHover(_, position) {
        const word = wordIn(position);
        const help = word && helpFor(word, around());
        if (!help) return undefined;
        const heading = `${help.name}${word.kind === "value" ? ":" : ""} ${help.detail}`;
        return { range: rangeOf(word), contents: [heading, help.description].filter(Boolean).map(fenced) };
      },
    }),
    view.addAction({
      id: "chartroom.definition",
      label: "Go to definition",
      keybindings: [KeyCode.F12],
      run: () => goToDefinition(wordIn(view.getPosition()), around()),
    }),
    view.addAction({
      id: "chartroom.uses",
      label: "Find uses",
      keybindings: [KeyMod.Shift | KeyCode.F12],
      run() {
        const word = wordIn(view.getPosition());
        if (word?.kind === "template") onFindUses({ kind: "template", name: word.name });
        else if (word?.kind === "value") onFindUses(namedValue([...word.above, word.name], around()));
        else notify("danger", "Put the cursor on a value or on the name of a template first.");
      },
    }),
    view.onMouseUp(({ event, target }) => {
      if (event.ctrlKey || event.metaKey) void goToDefinition(wordIn(target.position), around());
    }),
  ];
  return () => parts.forEach((part) => part.dispose());
}
