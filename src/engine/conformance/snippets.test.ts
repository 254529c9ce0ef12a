import { describe, expect, test } from "vitest";
import { agrees, ourAnswer, readSnippets, snippetFiles } from "./snippets.ts";

describe.each([4, 3] as const)("snippets recorded from Helm %i", (version) => {
  test.each(snippetFiles())("%s", async (file) => {
    const differences = [];
    for (const { template, answers } of readSnippets(file)) {
      const [helm, ours] = [answers[version], await ourAnswer(template, version)];
      if (!helm || !agrees(helm, ours)) differences.push({ template, helm, ours });
    }
    expect(differences).toEqual([]);
  });
});
