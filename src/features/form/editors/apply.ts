import type { Recipe } from "../../../fields/guides/guide.ts";
import type { FormNode } from "../../../fields/nodes.ts";
import type { FormActions } from "../context.ts";

/** One undo step. It starts from what the active layer leaves, so that nothing of a later file is copied in. */
export function applyRecipe(actions: FormActions, node: FormNode, recipe: Recipe, answers: readonly string[]): void {
  actions.set(node.path, recipe.apply(actions.read(node.path) ?? null, ...answers));
  actions.setView(node, "open");
}
