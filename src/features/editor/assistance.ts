import { useEffect, type RefObject } from "react";
import type { FieldTree } from "../../fields/tree.ts";
import { useFieldTree } from "../../state/chart/chart.ts";
import { currentReading } from "../../state/chart/conventions.ts";
import { languages, Range, type editor } from "../../ui/monaco/monaco.ts";
import { completionsAt } from "./completion.ts";
import { hoverAt } from "./hover.ts";
import { locatorAt } from "./sections.ts";

export const ASSISTANCE_OPTIONS = {
  // To Monaco, most of YAML is a string.
  quickSuggestions: { other: "on", strings: "on", comments: "off" },
  wordBasedSuggestions: "off",
  acceptSuggestionOnEnter: "smart",
  suggest: { showIcons: false, insertMode: "replace", showInlineDetails: true },
} as const satisfies editor.IStandaloneEditorConstructionOptions;

const MATCHES_NOTHING = "\0";
const SUGGEST_AGAIN = { id: "editor.action.triggerSuggest", title: "" };

/** Gives `model` completion and hover help, until the result is called. */
function assist(model: editor.ITextModel, tree: FieldTree): () => void {
  const placeAt = (lineNumber: number, column: number) => {
    const lines = model.getLinesContent();
    return [tree, lines, lineNumber - 1, column - 1, locatorAt(lines, lineNumber - 1, currentReading())] as const;
  };
  const providers = [
    languages.registerCompletionItemProvider("yaml", {
      triggerCharacters: [" "],
      provideCompletionItems(asking, { lineNumber, column }, { triggerCharacter }) {
        if (asking !== model) return undefined;
        // A space asks for a list only after a key or a dash, not while indenting.
        if (triggerCharacter && !/[:-] $/.test(model.getLineContent(lineNumber).slice(0, column - 1))) return undefined;
        const completions = completionsAt(...placeAt(lineNumber, column));
        return {
          suggestions: completions.map(
            ({ kind, label, text, start, end, completesTyping, detail, description }, order) => ({
              kind: kind === "key" ? languages.CompletionItemKind.Property : languages.CompletionItemKind.Value,
              label: { label, description: detail },
              documentation: description,
              filterText: completesTyping ? label : MATCHES_NOTHING,
              insertText: text,
              insertTextRules: languages.CompletionItemInsertTextRule.KeepWhitespace,
              range: new Range(lineNumber, start + 1, lineNumber, end + 1),
              sortText: String(order).padStart(6, "0"),
              command: text.endsWith(" ") ? SUGGEST_AGAIN : undefined,
            }),
          ),
        };
      },
    }),
    languages.registerHoverProvider("yaml", {
      provideHover(asking, { lineNumber, column }) {
        if (asking !== model) return undefined;
        const hover = hoverAt(...placeAt(lineNumber, column));
        if (!hover) return undefined;
        return {
          range: new Range(lineNumber, hover.start + 1, lineNumber, hover.end + 1),
          contents: [{ value: hover.markdown }],
        };
      },
    }),
  ];
  return () => providers.forEach((provider) => provider.dispose());
}

export function useAssistance(view: RefObject<editor.IStandaloneCodeEditor | undefined>): void {
  const tree = useFieldTree();
  useEffect(() => {
    const model = view.current?.getModel();
    return model && tree ? assist(model, tree) : undefined;
  }, [view, tree]);
}
