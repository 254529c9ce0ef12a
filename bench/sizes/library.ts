import { overriding } from "../../scripts/corpus.ts";
import { Renderer, type RenderResult } from "../../src/engine/index.ts";
import { medianMilliseconds, millisecondsFor } from "../figures.ts";
import type { Subject, Times } from "./subject.ts";

export async function timeLibrary({ files, field }: Subject): Promise<Times> {
  const renderer = new Renderer(files);
  const fixed = { seed: new Uint8Array(32), now: new Date() };
  const path = field.split(".");
  let result: RenderResult;
  const render = async (run: number) => {
    result = await renderer.render({ ...fixed, values: [overriding(path, `edit${run}`)] });
    if (result.manifest === undefined) throw new Error(result.diagnostics[0]?.message);
  };
  return new Map([
    ["open", await millisecondsFor(() => render(-1))],
    ["edit", await medianMilliseconds(11, render)],
    ["trace every line", await millisecondsFor(() => renderer.explain(result))],
    ["find unread keys", await millisecondsFor(() => renderer.unusedKeys(result))],
    ["find a value's effect", await millisecondsFor(() => renderer.effect(result, path))],
    ["find where values land", await millisecondsFor(() => renderer.destinations())],
  ]);
}
