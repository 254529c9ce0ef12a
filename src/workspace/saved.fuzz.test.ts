import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Failure } from "../core/diagnostic.ts";
import { fuzz, mangled, mangledData } from "../core/fuzzing.ts";
import { seal, unseal } from "./envelope.ts";
import { restoreDump } from "./fixtures/restore-dump.ts";
import { linkFragment } from "./fragment.ts";
import { addressInPlainLink } from "./plain-link.ts";
import { database, latestRow, readRow, recentRows, tidy } from "./store.ts";
import { jsonIn, sealedByHand } from "./testing.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/format-1/${name}`, import.meta.url), "utf8").trim();

const unlessRefused = async (job) => {
  try {
    return await job();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
};

const declined = () => Promise.reject(new Failure([{ message: "no passphrase" }]));

test.each([
  ["link", linkFragment(fixture("link.txt"))],
  ["file", fixture("shop.chartroom")],
])("a mangled %s is refused, or holds a document that can be saved again", (carrier, text) => {
  const inputs = fc.oneof(
    mangled([text, linkFragment(fixture("encrypted-link.txt"))]),
    mangled([jsonIn(text)]).map(sealedByHand),
    { arbitrary: mangledData([JSON.parse(jsonIn(text))]).map((data) => sealedByHand(JSON.stringify(data))), weight: 2 },
  );
  return fuzz(inputs, 200, async (input) => {
    const document = await unlessRefused(() => unseal(input, carrier, declined));
    if (document) expect(await unseal((await seal(document)).text, carrier, declined)).toEqual(document);
  });
});

test("a mangled plain link is refused, or names a chart", () => {
  const links = [
    "https://example.com/app/#chart=web&repo=https://example.com/charts/&version=1.2.3+build.4",
    "#chart=oci%3A%2F%2Fexample.com%3A5000%2Fteam%2Fweb:1.0.0",
    "#chart=https://github.com/example/charts/tree/main/charts/web",
    "#chart=https://example.com/web-1.0.0.tgz?key=1",
  ];
  return fuzz(mangled(links), 300, (link) => unlessRefused(() => addressInPlainLink(linkFragment(link) ?? "")));
});

test("a mangled row is listed and opens or is refused, and the others are unharmed", async () => {
  await restoreDump(fixture("indexeddb.json"));
  const open = await database();
  const [{ key, ...whole }] = await recentRows();
  const document = await readRow({ key, ...whole });
  await fuzz(mangledData([whole]), 100, async (row) => {
    await open.put("workspaces", { ...row, key: ["mangled", "tab", 1] });
    const rows = await recentRows();
    const shown = rows.find((each) => each.key[0] === "mangled");
    expect(shown).toMatchObject({ chart: expect.any(String), document: { profiles: expect.any(Array) } });
    expect(() => new Date(shown.usedAt).toISOString()).not.toThrow();
    await unlessRefused(async () => readRow(await latestRow({ workspace: "mangled", branch: "other" })));
    await tidy(shown);
    expect(await Promise.all((await recentRows()).map(readRow))).toEqual([document]);
  });
});
