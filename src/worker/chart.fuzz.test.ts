import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import fc from "fast-check";
import { test } from "vitest";
import { fuzz, mangled } from "../core/fuzzing.ts";
import { bytesOf, FIXED } from "../engine/conformance/demo.ts";
import { SETTINGS } from "../workspace/testing.ts";
import { FieldReader } from "./jobs/field-reader.ts";
import { Inspector } from "./inspector/inspector.ts";
import { Session } from "./render/session.ts";

const FOLDER = join(import.meta.dirname, "../../public/examples/web-service");

const TEXTS = Object.fromEntries(
  readdirSync(FOLDER, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [relative(FOLDER, path), readFileSync(path, "utf8")]),
);

test("a chart with a mangled file ends none of the workers", () => {
  const edits = Object.entries(TEXTS).map(([path, text]) => mangled([text]).map((changed) => ({ [path]: changed })));
  return fuzz(fc.oneof(...edits), 25, async (edit) => {
    const input = { files: bytesOf({ ...TEXTS, ...edit }), packaged: false };
    const request = { ...FIXED, settings: SETTINGS, values: [{ name: "values.yaml", text: "replicaCount: 3\n" }] };
    const subject = { ...request, side: "current" };
    const [session, fields, inspector] = [new Session(), new FieldReader(), new Inspector()];
    const { description } = await session.open(input);
    if (!description) return;
    await session.render(request);
    fields.declare(description, 4);
    await fields.enrich(input);
    inspector.open(input);
    await inspector.check(1, subject, []);
    await inspector.answer(2, subject, "unusedKeys", null);
    await inspector.answer(3, subject, "field", ["replicaCount"]);
    await inspector.outline();
    await inspector.verdict(4, request);
  });
});
