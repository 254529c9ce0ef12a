import { Plus } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import { guideFor } from "../../../fields/guides/index.ts";
import { Button } from "../../../ui/Button.tsx";
import { blankLabel } from "../blanks.ts";
import { useFormActions } from "../context.ts";
import controlStyles from "../Controls.module.css";
import rowStyles from "../Row.module.css";
import { applyRecipe } from "./apply.ts";
import styles from "./Editors.module.css";
import type { EditorProps } from "./props.ts";
import { RecipeForm } from "./RecipeForm.tsx";

/** Charts have empty lists and maps by the hundred, so each stays one line until it is wanted. */
export function FirstEntry({ node, disabled, "aria-describedby": notesId }: EditorProps) {
  const actions = useFormActions();
  const [chosen, setChosen] = useState<number>();
  const { adds, recipes = [] } = guideFor(node) ?? {};
  const recipe = chosen === undefined || disabled ? undefined : recipes[chosen];
  const title = `Add ${adds} to ${node.name}`;
  return (
    <Popover.Root open={recipe !== undefined} onOpenChange={(isOpen) => setChosen(isOpen ? 0 : undefined)}>
      <Popover.Trigger asChild>
        <Button
          variant="ghost"
          size="sm"
          icon={Plus}
          name={node.name}
          className={rowStyles.add}
          aria-label={title}
          aria-describedby={notesId}
          disabled={disabled}
        >
          Add {adds}
        </Button>
      </Popover.Trigger>
      <span className={controlStyles.blank}>{blankLabel(node)}</span>
      {recipe && (
        <Popover.Portal>
          <Popover.Content className={styles.popover} aria-label={title} sideOffset={4} collisionPadding={8}>
            {recipes.length > 1 && (
              <fieldset className={styles.recipes} aria-label={`Shortcuts for ${node.name}`}>
                {recipes.map(({ label }, index) => (
                  <Button
                    key={label}
                    variant="ghost"
                    size="sm"
                    aria-pressed={index === chosen}
                    onClick={() => setChosen(index)}
                  >
                    {label}
                  </Button>
                ))}
              </fieldset>
            )}
            <RecipeForm
              key={recipe.label}
              recipe={recipe}
              name={`${recipe.label} for ${node.name}`}
              action="Add"
              onSubmit={(answers) => {
                applyRecipe(actions, node, recipe, answers);
                setChosen(undefined);
                actions.focus(node.path);
              }}
              onCancel={() => setChosen(undefined)}
            />
          </Popover.Content>
        </Popover.Portal>
      )}
    </Popover.Root>
  );
}
