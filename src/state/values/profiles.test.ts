import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { saveServed } from "../../sources/served.ts";
import { activeText, useLayers } from "./layers.ts";
import * as profiles from "./profiles.ts";
import { useQuestion } from "../question.ts";
import { addLayer, existsOnlyHere, openLayers, saveActiveLayer, useCopies } from "../disk/saving.ts";

vi.mock("../../sources/served.ts", () => ({ saveServed: vi.fn(async () => ({ saved: true, version: "2" })) }));

const state = useLayers.getState;
const texts = () => new Map(state().files.map(({ id, text }) => [id, text]));
const unsavedWork = () =>
  state()
    .files.filter(existsOnlyHere)
    .map(({ name }) => name);
const pick = (list, index) => list[index % list.length];

test("a shared file has one text, and undo passes over the files of other profiles", () => {
  openLayers([{ name: "base.yaml", text: "" }]);
  const first = state().profile.id;
  state().setText("a: 1");
  profiles.createProfile("Prod EU", "current");
  state().setText("b: 2");
  const second = state().profile.id;
  profiles.switchProfile(first);
  state().undo();
  expect(state().canUndo).toBe(false);
  profiles.switchProfile(second);
  expect(state().layers).toMatchObject([{ text: "" }, { name: "values-prod-eu.yaml", text: "b: 2" }]);
  expect(state().profiles[0].seed).not.toEqual(state().profiles[1].seed);
});

test("deleted profiles come back in any order, with their seeds and the latest text of a shared file", () => {
  openLayers([{ name: "base.yaml", text: "a: 1" }]);
  const first = state().profile;
  profiles.createProfile("prod", "current");
  const second = state().profile;
  profiles.createProfile("other", "none");
  profiles.switchProfile(second.id);
  state().setText("b: 1");
  profiles.deleteProfile();
  state().setText("a: 2");
  profiles.deleteProfile();
  profiles.renameProfile("prod");
  profiles.restoreProfile(second.id);
  expect(state().layers).toMatchObject([{ text: "a: 2" }, { text: "b: 1" }]);
  profiles.restoreProfile(first.id);
  expect(state().profiles).toMatchObject([first, { name: "prod" }, { name: "prod (restored)", seed: second.seed }]);
  expect(state().files).toHaveLength(3);
});

test("Save, encodings and the list of unsaved files follow a file", async () => {
  const bound = (name) => ({ name, text: name, binding: { token: "t", file: { name } } });
  openLayers([bound("base"), { ...bound("prod"), encoding: "utf-16le" }]);
  profiles.moveActiveFile(-1);
  state().setText("edited");
  saveActiveLayer();
  profiles.duplicateProfile("copy");
  expect(unsavedWork()).toEqual(["prod", "values-copy.yaml", "values-copy-2.yaml"]);
  await vi.waitFor(() => expect(unsavedWork()).not.toContain("prod"));
  expect(saveServed.mock.calls.map((call) => call.slice(2, 4))).toEqual([[{ name: "prod" }, "edited"]]);
  expect(useCopies.getState().copies.get(state().layers[0].id)).toEqual({ text: "", encoding: "utf-16le" });
});

/** Answers the question, if there is one, and tells whether the user agreed to a loss. */
async function answering(action, agrees) {
  const done = action();
  const { pending } = useQuestion.getState();
  pending?.answer(agrees);
  await done;
  return pending !== undefined && agrees;
}

const ARRANGEMENTS = {
  switch: (n) => profiles.switchProfile(pick(state().profiles, n).id),
  create: (n) => profiles.createProfile(`p${n}`, n % 2 ? "current" : "none"),
  duplicate: (n) => profiles.duplicateProfile(`d${n}`),
  renameProfile: (n) => profiles.renameProfile(`r${n}`),
  deleteProfile: () => profiles.deleteProfile(),
  restoreProfile: (n) => profiles.restoreProfile(pick(state().deleted, n)?.profile.id),
  select: (n) => state().select(n % state().layers.length),
  add: (n) => state().add({ name: `f${n}`, text: "" }),
  import: (n) => addLayer({ name: `i${n}`, text: "on disk" }),
  share: (n) => {
    const file = pick(state().files, n);
    if (!state().layers.includes(file)) profiles.shareFile(file.id);
  },
  renameFile: (n) => profiles.renameActiveFile(`n${n}`),
  move: (n) => profiles.moveActiveFile(n % 2 ? 1 : -1),
  remove: (n) => answering(profiles.removeActiveFile, n % 2 === 0),
};

test("no sequence of actions loses a text or writes to the wrong file", async () => {
  const edits = fc.constantFrom("edit", "type", "undo", "redo");
  const action = fc.tuple(fc.oneof(edits, fc.constantFrom(...Object.keys(ARRANGEMENTS))), fc.nat(9));
  const property = fc.asyncProperty(fc.array(action, { maxLength: 60, size: "max" }), async (actions) => {
    openLayers([]);
    /** Every text that each file has had, oldest first. */
    const known = new Map(state().files.map(({ id, text }) => [id, [text]]));
    for (const [step, [name, n]] of actions.entries()) {
      const before = texts();
      const { profile } = state();
      let agreedToLoss = false;
      if (name === "edit" || name === "type") {
        state().setText(`${profile.activeId} at ${step}`, name === "type" ? "run" : undefined);
        known.get(profile.activeId).push(`${profile.activeId} at ${step}`);
      } else if (name in ARRANGEMENTS) agreedToLoss = (await ARRANGEMENTS[name](n)) === true;
      else state()[name]();

      const after = texts();
      for (const [id, text] of before) {
        const mayChange = !(name in ARRANGEMENTS) && id === state().profile.activeId;
        const isRestorable = state().deleted.some(({ files }) =>
          files.some((file) => file.id === id && file.text === text),
        );
        if (!after.has(id))
          expect(
            agreedToLoss || isRestorable || text === "" || text === useCopies.getState().copies.get(id)?.text,
          ).toBe(true);
        else if (mayChange) expect(known.get(id)).toContain(after.get(id));
        else expect(after.get(id)).toBe(text);
      }
      for (const [id, text] of after) if (!before.has(id)) known.set(id, [text]);
      if (!(name in ARRANGEMENTS)) expect(state().profile.id).toBe(profile.id);
      expect(state().layers.map(({ id }) => id)).toEqual([...new Set(state().profile.fileIds)]);
      expect(activeText(state())).toBe(after.get(state().profile.activeId));
    }

    const walk = (can, move) => {
      for (const { id } of state().profiles) {
        profiles.switchProfile(id);
        while (state()[can]) state()[move]();
      }
      return texts();
    };
    const latest = walk("canRedo", "redo");
    for (const [id, text] of walk("canUndo", "undo")) expect(text).toBe(known.get(id)[0]);
    expect(walk("canRedo", "redo")).toEqual(latest);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
