import { expect, test } from "vitest";
import { Renderer } from "../engine/index.ts";
import { readPaste } from "./read.ts";

const TEMPLATE = `roles/shop/templates/web.yml.j2

apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ shop.name }}
spec:
  replicas: {{ shop.replicas | default(3) }}
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: {{ images | select('search', '/front') | list | last }}
          ports:
            - containerPort: {{ shop.port }}
{% if shop.debug %}
          args: [--debug]
{% endif %}
`;

test("a pasted Jinja template becomes a role whose guessed variables fit their uses", async () => {
  const renderer = new Renderer((await readPaste(TEMPLATE)).files);
  const { manifest } = await renderer.render();
  expect(manifest).toMatch(/replicas: 3\n[^]*image: registry.example.com\/front:1.0.0\n[^]*containerPort: 8080\n$/);
  expect(await renderer.describe()).toMatchObject({ name: "shop", templates: ["templates/web.yml.j2"] });
});

test("a list that goes on with the template's own is not left empty, and a computed name gets a value", async () => {
  const more = `      tolerations:
        - key: a
        {{ more_tolerations | to_nice_yaml | indent(8) }}
      hostNetwork: {{ lookup('vars', 'host' + '_network') }}
`;
  const { manifest } = await new Renderer((await readPaste(TEMPLATE + more)).files).render();
  expect(manifest).toMatch(/- key: a\n {8}- +key: \w+\n[^]*hostNetwork: False/);
});

test("Helm's output that was made a template again is taken for one", async () => {
  const { files } = await readPaste(TEMPLATE.replace(/.*\n/, "# Source: shop/templates/web.yaml\n"));
  expect([...files.keys()]).toContain("defaults/main.yml");
});

test("a template that does not parse is refused with its line in the paste", async () => {
  expect((await readPaste(TEMPLATE.replace("shop.port }}", "shop.port + }}"))).fault).toMatchObject({ line: 19 });
});
