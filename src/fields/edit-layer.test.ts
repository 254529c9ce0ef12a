import { expect, test } from "vitest";
import { Renderer } from "../engine/renderer.ts";
import { editLayer, moveInLayer, spellingInLayer } from "./edit-layer.ts";
import { readValuesFile } from "./read.ts";
import { withValueAt } from "./value.ts";

const TEXT = `# The shop
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web # public
spec:
  replicas: 2
---
apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web-2
  spec:
    # Never more
    replicas: 1
- {apiVersion: v1, kind: Service, metadata: {name: wéb}}
kind: List
`;
const reading = { opened: TEXT };
const read = (text) => readValuesFile(text, reading).value;
const set = (text, path, value) => editLayer(text, withValueAt(read(text), path, value), reading);
const KEYS = ["Deployment/web", "Deployment/web-2", "Service/wéb"];

test.each([
  [["Deployment/web", "spec", "replicas"], 3, "replicas: 2", "replicas: 3"],
  [["Deployment/web-2", "spec", "replicas"], 4, "replicas: 1", "replicas: 4"],
  [["Service/wéb", "metadata", "name"], "on", "wéb", '"on"'],
  [["Deployment/web", "metadata", "name"], "web-2", "web #", "web-2 #"],
  [["Deployment/web", "kind"], "StatefulSet", "Deployment", "StatefulSet"],
])("setting %j changes nothing else, and every section keeps its key", (path, value, before, after) => {
  for (const spell of [(text) => text, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
    const edited = set(spell(TEXT), path, value);
    expect(edited).toBe(spell(TEXT.replace(before, after)));
    expect([...read(edited).keys()]).toEqual(KEYS);
  }
});

test("a resource can be removed and brought back, while the others keep their keys", () => {
  const removed = set(TEXT, [KEYS[0]], undefined);
  expect(removed).toBe(TEXT.slice(TEXT.indexOf("---")));
  expect([...read(removed).keys()]).toEqual(KEYS.slice(1));
  expect(read(set(removed, [KEYS[0]], read(TEXT).get(KEYS[0])))).toEqual(read(TEXT));
});

test("an empty layer starts from the text as opened, and a key moves within its item", () => {
  expect(editLayer("", withValueAt(read(TEXT), [KEYS[0], "spec", "replicas"], 3), reading)).toBe(
    TEXT.replace("replicas: 2", "replicas: 3"),
  );
  expect(moveInLayer(TEXT, [KEYS[1], "spec", "replicas"], [KEYS[1], "spec", "count"], reading)).toBe(
    TEXT.replace("replicas: 1", "count: 1"),
  );
});

test("a scalar is found as it was typed", () =>
  expect(spellingInLayer(TEXT.replace("replicas: 1", "replicas: 1.10"), [KEYS[1], "spec", "replicas"], reading)).toBe(
    "1.10",
  ));

test.each(["b", '"one\n- two"'])("an edit in a long List changes only its item, after the text %j", (first) => {
  const item = (at) => `- kind: Pod\n  metadata:\n    name: p${at}\n  a: ${at ? "x".repeat(2000) : first}\n`;
  const opened = `kind: List\nitems:\n${Array.from({ length: 12 }, (_, at) => item(at)).join("")}`;
  const long = { opened };
  const wanted = withValueAt(readValuesFile(opened, long).value, ["Pod/p5", "metadata", "name"], "q");
  expect([opened.replace("p5", "q"), ...(first === "b" ? [] : [undefined])]).toContain(editLayer(opened, wanted, long));
});

test("the items of a List are documents, whose lines lead back into the text", async () => {
  const renderer = new Renderer(new Map([["shop.yaml", new TextEncoder().encode(TEXT)]]));
  const first = await renderer.render();
  const edited = TEXT.replace("replicas: 2", "paused: true\n  replicas: 2");
  const result = await renderer.render({ values: [edited] });
  expect(result.manifest).toBe(edited);
  expect(result.documents.map((document, at) => document === first.documents[at])).toEqual([false, true, true]);
  expect(result.documents[1].text).toBe(
    "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web-2\nspec:\n  # Never more\n  replicas: 1",
  );
  expect((await renderer.explain(result)).line(result.documents[1], 7)).toMatchObject({
    location: { file: "shop.yaml", layer: 0, line: 18 },
    values: [{ path: [KEYS[1], "spec", "replicas"], preview: "1" }],
  });
});
