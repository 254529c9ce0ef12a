import { Plus, WandSparkles } from "lucide-react";
import { useRef, useState } from "react";
import type { Recipe } from "../../../fields/guides/guide.ts";
import { guideFor } from "../../../fields/guides/index.ts";
import { Button } from "../../../ui/Button.tsx";
import { useFormActions } from "../context.ts";
import { applyRecipe } from "./apply.ts";
import styles from "./Editors.module.css";
import type { EditorProps } from "./props.ts";
import { RecipeForm } from "./RecipeForm.tsx";
import { Remarks } from "./Remarks.tsx";

/** What a value means in words, and a button for each recipe. */
export function GuidedEditor({ node, disabled }: EditorProps) {
  const actions = useFormActions();
  const [openLabel, setOpenLabel] = useState<string>();
  const opener = useRef<HTMLButtonElement>(null);
  const { remarks, adds, lead, recipes = [] } = guideFor(node) ?? {};
  const open = disabled ? undefined : recipes.find(({ label }) => label === openLabel);

  const close = () => {
    setOpenLabel(undefined);
    opener.current?.focus();
  };
  const apply = (recipe: Recipe, answers: string[]) => {
    applyRecipe(actions, node, recipe, answers);
    // Only a recipe that adds is sure to keep its button.
    if (!adds) actions.focus(node.path);
    close();
  };
  const choose = (recipe: Recipe, button: HTMLButtonElement) => {
    opener.current = button;
    if (recipe.inputs.length === 0) apply(recipe, []);
    else setOpenLabel(recipe === open ? undefined : recipe.label);
  };
  return (
    <>
      <Remarks remarks={remarks} />
      {recipes.length > 0 && (
        <fieldset className={styles.recipes} aria-label={`Shortcuts for ${node.name}`} disabled={disabled}>
          {lead && <span>{lead}</span>}
          {recipes.map((recipe) => (
            <Button
              key={recipe.label}
              variant="ghost"
              size="sm"
              icon={adds ? Plus : lead ? undefined : WandSparkles}
              aria-expanded={recipe.inputs.length > 0 ? recipe === open : undefined}
              onClick={({ currentTarget }) => choose(recipe, currentTarget)}
            >
              {recipe.label}
            </Button>
          ))}
        </fieldset>
      )}
      {open && (
        <RecipeForm
          key={open.label}
          recipe={open}
          name={`${open.label} for ${node.name}`}
          action={adds ? "Add" : "Apply"}
          onSubmit={(answers) => apply(open, answers)}
          onCancel={close}
        />
      )}
    </>
  );
}
