import "fake-indexeddb/auto";
import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { Branch } from "./branch.ts";
import { overDisk } from "./disk.ts";
import { database, latestRow, readRow, recentRows, tidy } from "./store.ts";
import { chartOf, documentOf } from "./testing.ts";

const ABOUT = { chart: "demo 1.0.0", isBlank: false };
const START = documentOf();
const withText = (text, document = START) => ({ ...document, files: [{ name: "values.yaml", text }] });
const savedTexts = async () => Promise.all((await recentRows()).map(async (row) => (await readRow(row)).files[0].text));

async function empty() {
  for (const store of ["workspaces", "parts"]) await (await database()).clear(store);
}
beforeEach(empty);

test("whatever tabs do, the last edit of each is in some workspace", async () => {
  const action = fc.tuple(fc.nat(2), fc.constantFrom("type", "type", "look", "reload", "tidy"));
  const property = fc.asyncProperty(fc.array(action, { maxLength: 25 }), async (actions) => {
    await empty();
    const first = new Branch();
    await first.save(START, ABOUT);
    const reopened = async ({ place }) => {
      const row = await latestRow(place);
      const document = await readRow(row);
      return { branch: new Branch({ row, document }), document };
    };
    const tabs = await Promise.all([first, first, first].map(reopened));
    const typed = [];
    const saves: Promise<boolean>[] = [];
    for (const [step, [at, name]] of actions.entries()) {
      const tab = tabs[at];
      if (name === "type") typed.push((tab.document = withText(`${tab.document.files[0].text}${step},`, tab.document)));
      if (name === "type" || name === "look")
        saves.push(tab.branch.save({ ...tab.document, view: { profile: step } }, ABOUT));
      else
        await Promise.all(saves).then(() =>
          name === "tidy" ? tidy() : reopened(tab.branch).then((next) => (tabs[at] = next)),
        );
    }
    await Promise.all(saves);
    const texts = typed.map(({ files }) => files[0].text);
    const newest = texts.filter((text) => !texts.some((other) => other !== text && other.startsWith(text)));
    expect(new Set(await savedTexts())).toEqual(new Set(newest.length > 0 ? newest : [""]));
    expect(await recentRows()).toHaveLength(newest.length || 1);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a chart is stored once, and for as long as a workspace has it", async () => {
  const sameChart = () => documentOf({ chart: chartOf({ "values.yaml": "a: 1" }) });
  const charts = async () => (await (await database()).getAll("parts")).filter((part) => "source" in part).length;
  const open = new Branch();
  await Promise.all([open.save(sameChart(), ABOUT), new Branch().save(sameChart(), ABOUT)]);
  const [one, two] = await recentRows();
  await tidy(one);
  expect(await charts()).toBe(1);
  await tidy(two);
  expect(await charts()).toBe(0);
  await open.save(withText("still open in a tab", sameChart()), ABOUT);
  expect(await savedTexts()).toEqual(["still open in a tab"]);
  await open.save(documentOf({ chart: chartOf({ "values.yaml": "changed on disk" }) }), ABOUT);
  expect(await charts()).toBe(1);
});

test("a reopened workspace keeps its parts, and saves whole after another tab has deleted it", async () => {
  await new Branch().save(withText("one"), ABOUT);
  const [row] = await recentRows();
  const document = await readRow(row);
  const branch = new Branch({ row, document });
  await branch.save(withText("two", document), ABOUT);
  expect(await recentRows()).toMatchObject([{ parts: row.parts }]);
  await tidy((await recentRows())[0]);
  const forks = await Promise.all(["three", "four"].map((text) => branch.save(withText(text, document), ABOUT)));
  expect([forks, await savedTexts()]).toEqual([[false, false], ["four"]]);
});

test("saves that fail leave the last one whole", async () => {
  const branch = new Branch();
  await branch.save(withText("kept"), ABOUT);
  const large = documentOf({ baseline: { type: "pasted", text: "large" } });
  const put = Reflect.get(IDBObjectStore.prototype, "put");
  const full = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(function (value, key) {
    const request = put.call(this, value, key);
    if (value.type === "pasted")
      request.addEventListener("success", () => this.transaction._abort("QuotaExceededError"));
    return request;
  });
  const saves = await Promise.allSettled(
    ["one", "two", "two"].map((text) => branch.save(withText(text, large), ABOUT)),
  );
  expect(saves).toMatchObject([
    { reason: { name: "QuotaExceededError" } },
    { status: "rejected" },
    { status: "rejected" },
  ]);
  expect(await savedTexts()).toEqual(["kept"]);
  full.mockRestore();
  await expect(branch.save(withText(Symbol("cannot be stored")), ABOUT)).rejects.toThrow("could not be cloned");
  expect(await savedTexts()).toEqual(["kept"]);
  await branch.save(withText("two", large), ABOUT);
  expect(await savedTexts()).toEqual(["two"]);
});

test("a file follows the disk unless it has edits, which keep the version that they were made to", () => {
  const file = (id, text, version, opened) => ({ name: id, text, opened, disk: { id, version } });
  const saved = [
    file("clean", "a", "1", "a"),
    file("edited", "b", "1", "a"),
    file("both", "b", "1", "a"),
    file("same", "c", "1", "a"),
  ];
  const onDisk = [file("clean", "c", "2"), file("edited", "a", "1"), file("both", "c", "2"), file("same", "c", "2")];
  expect(overDisk({ ...START, files: saved }, onDisk)).toMatchObject({
    document: { files: [file("clean", "c", "2", "c"), saved[1], saved[2], file("same", "c", "2", "c")] },
    unsaved: ["edited", "both"],
    contested: ["both"],
  });
});
