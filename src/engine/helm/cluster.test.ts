import { describe, expect, test } from "vitest";
import { demo } from "../conformance/demo.ts";

const OBJECTS = `apiVersion: v1
kind: Secret
metadata: {name: db, namespace: shop}
data: {password: c2FtZQ==}
---
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {ports: [{port: 80}]}}
- {apiVersion: v1, kind: Service, metadata: {name: web, namespace: blog}}
- {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
`;

const render = (template, options) =>
  demo({ "templates/a.yaml": `a: ${template}` }).render({ clusterObjects: OBJECTS, ...options });

describe("the pretend cluster", () => {
  test.each([
    [`{{ (lookup "v1" "Secret" "shop" "db").data.password }}`, "c2FtZQ=="],
    [`{{ lookup "v1" "Secret" "blog" "db" | len }}`, "0"],
    [`{{ (lookup "v1" "Service" "" "").items | len }} {{ (lookup "v1" "Service" "shop" "").items | len }}`, "2 1"],
    [`{{ (lookup "v1" "Namespace" "" "shop").kind }}`, "Namespace"],
    [`{{ (first (lookup "v1" "Service" "shop" "web").spec.ports).port | typeOf }}`, "int64"],
  ])("answers %s", async (template, answer) => {
    expect((await render(template)).documents[0].text).toBe(`a: ${answer}`);
  });

  test("lists what the chart asked, also when its results are reused", async () => {
    const renderer = demo({
      "templates/_helpers.tpl": `{{ define "has" }}{{ .Capabilities.APIVersions.Has "x.example/v1" }}{{ end }}`,
      "templates/a.yaml": `a: {{ include "has" . }} {{ .Values.a }} {{ lookup "v1" "Secret" "shop" "db" | len }}`,
    });
    const asked = (found) => [
      { type: "api", apiVersion: "x.example/v1", found },
      { type: "lookup", apiVersion: "v1", kind: "Secret", namespace: "shop", name: "db", found },
    ];
    expect((await renderer.render()).clusterQueries).toEqual(asked(false));
    expect((await renderer.render({ values: ["a: 1"] })).clusterQueries).toEqual(asked(false));
    expect((await renderer.render({ apiVersions: ["x.example/v1"], clusterObjects: OBJECTS })).clusterQueries).toEqual(
      asked(true),
    );
  });

  test.each([
    ["kind: Secret\napiVersion: v1\nmetadata: {name: a}\n---\nkind: Secret\napiVersion: v1", /needs metadata.name/, 4],
    ["---\n---\na: b: c", /./, 3],
  ])("names the line of a bad object", async (clusterObjects, message, line) => {
    expect((await render("1", { clusterObjects })).diagnostics).toMatchObject([
      { code: "option", message: expect.stringMatching(message), location: { file: "cluster objects", line } },
    ]);
  });
});
