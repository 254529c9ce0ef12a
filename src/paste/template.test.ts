import { expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { Renderer } from "../engine/renderer.ts";
import { cleanPaste } from "./clean.ts";
import { wrapTemplate } from "./template.ts";

const deployment = ({ before = "", name = "web", pod = "", container = "image: web:1", after = "" }) => `${before}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  selector:
    matchLabels:
      {{- include "shop.selectorLabels" $ | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "shop.labels" $ | nindent 8 }}
    spec:
      ${pod}
      containers:
        - name: web
          ${container}
${after}
`;

async function pasted(text: string) {
  const files = await wrapTemplate(cleanPaste(text), "helm");
  const valuesText = new TextDecoder().decode(files.get("values.yaml"));
  const render = async (...values: string[]) => {
    const { manifest, diagnostics } = await new Renderer(files).render({ releaseName: "rel", values });
    expect(diagnostics).toEqual([]);
    return parseAllDocuments(manifest!).flatMap((each) => each.toJS() ?? []);
  };
  return { valuesText, values: parse(valuesText), render };
}

test("values take the types of the fields that they land in, and say that they are guesses", async () => {
  const { values, valuesText, render } = await pasted(
    deployment({
      name: '{{ include "shop.fullname" . }}',
      pod: "tolerations: {{- toYaml .Values.tolerations | nindent 8 }}",
      container: `image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.policy }}
          ports: [{containerPort: {{ .Values.port }}}]
          resources: {{- toYaml .Values.resources | nindent 12 }}`,
    }),
  );
  expect(values).toMatchObject({
    tolerations: [],
    resources: {},
    policy: "IfNotPresent",
    port: 8080,
    image: { tag: "" },
  });
  expect(valuesText).toContain("# Guessed from where it lands: Deployment.tolerations.\ntolerations:");
  const [{ metadata, spec }] = await render();
  expect(metadata.name).toBe("rel-shop");
  expect(spec.template.metadata.labels).toEqual(spec.selector.matchLabels);
  expect(spec.template.spec.containers[0].image).toBe("example/shop:1.0.0");
});

test("only the conditions around the workload are met", async () => {
  const before = '{{- if and .Values.enabled (not .Values.external) (eq .Values.mode "server") }}';
  const pod = "{{ if .Values.hostNetwork }}hostNetwork: true{{ end }}";
  const { values, render } = await pasted(deployment({ before, pod, after: "{{- end }}" }));
  expect(values).toEqual({ enabled: true, external: false, mode: "server", hostNetwork: false });
  expect(await render()).toHaveLength(1);
});

test("a map that is looped over through its keys gets one entry, and a second gives a second workload", async () => {
  const before = `{{- range $key := keys .Values.teams }}{{ with index $.Values.teams $key }}
{{- $image := .image }}
---`;
  const name = '{{ include "shop.teamName" (dict "top" $ "team" $key) }}';
  const container = "image: {{ $image.name }}:{{ $image.tag }}";
  const { values, render } = await pasted(deployment({ before, name, container, after: "{{- end }}{{ end }}" }));
  expect(Object.keys(values.teams.example.image)).toEqual(["name", "tag"]);
  const names = (await render("teams: {blue: {image: {name: a, tag: b}}}")).map(({ metadata }) => metadata.name);
  expect(new Set(names)).toEqual(new Set(["rel-shop-team-blue", "rel-shop-team-example"]));
});

test("what a function or `required` refuses is guessed again", async () => {
  const before = '{{- $_ := concat .Values.a .Values.b }}{{ if not .Values.token }}{{ fail "no token" }}{{ end }}';
  const container =
    'image: {{ required "needed" .Values.image | trunc 40 }}\n          args: [{{ upper .Values.port }}]';
  const { render } = await pasted(deployment({ before, container }));
  expect(await render()).toHaveLength(1);
});

test("a stand-in passes on the value that it is given, and one may be the kind or the apiVersion", async () => {
  const pod = 'nodeSelector: {{- include "lib.render" (dict "value" .Values.nodes "context" $) | nindent 8 }}';
  const text = deployment({ pod, container: 'image: {{ include "shop.proxy.image" . }}' })
    .replace("apps/v1", '{{ include "lib.apiVersion" . }}')
    .replace("kind: Deployment", "kind: {{ .Values.kind }}");
  const { render } = await pasted(text);
  expect(await render("nodes: {disk: fast}\nproxy: {image: {repository: a, tag: b}}")).toMatchObject([
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      spec: { template: { spec: { nodeSelector: { disk: "fast" }, containers: [{ image: "a:b" }] } } },
    },
  ]);
});

test("guesses that Kubernetes would refuse give way", async () => {
  const container = `image: web:1
          args: [{{ .Values.ports.http | quote }}]
          ports:
            - containerPort: {{ .Values.ports.http }}
          env:
            - name: KEY
              valueFrom:
                secretKeyRef:
                  {{- include "shop.secretRef" . | nindent 18 }}`;
  const text = deployment({ container }).replace("matchLabels:", "matchLabels:\n      tier: web");
  const [{ spec }] = await (await pasted(text.replace(/ *\{\{- include "shop.selectorLabels.*\n/, ""))).render();
  expect(spec.template.metadata.labels).toMatchObject({ tier: "web" });
  expect(spec.template.spec.containers[0]).toMatchObject({
    ports: [{ containerPort: 8080 }],
    env: [{ valueFrom: { secretKeyRef: { key: expect.any(String) } } }],
  });
});

test("a template that does not parse is refused with its line", async () => {
  await expect(wrapTemplate(cleanPaste("kind: Pod\nname: {{ .Values.a | nope }}"), "helm")).rejects.toMatchObject({
    diagnostics: [{ code: "template-syntax", location: { line: 2 } }],
  });
});
