import { expect, test } from "vitest";
import { Renderer } from "../engine/renderer.ts";
import { withSetFlags } from "./set-flags.ts";

async function pasted(template, flag) {
  const chart = new Map([
    ["Chart.yaml", Buffer.from("apiVersion: v2\nname: demo\nversion: 0.1.0\n")],
    ["templates/a.yaml", Buffer.from(template)],
  ]);
  const values = [{ name: "values.yaml", text: "" }];
  const { text, note } = await withSetFlags(chart, { values, assignments: [{ kind: "set", text: flag }] });
  return { note, manifest: (await new Renderer(chart).render({ values: [text] })).manifest };
}

test("large integers render as Helm 4.2 renders them from --set", async () => {
  const template = 'id: "{{ .Values.id }}"\nuser: {{ toJson .Values.users }}\n';
  expect(await pasted(template, "id=123456789012,users[0].uid=1000680000")).toEqual({
    manifest: '---\n# Source: demo/templates/a.yaml\nid: "123456789012"\nuser: [{"uid":1000680000}]\n',
  });
});

test.each(["n: {{ kindOf .Values.a.n }}", "n: {{ eq .Values.a.n 3 }}"])(
  "says where no values file can stand in for the flag: %s",
  async (template) => {
    expect((await pasted(template, "a.n=3")).note).toMatch(
      /^Helm reads integers from --set \(a\.n\), .* templates\/a\.yaml, so keep/,
    );
  },
);
