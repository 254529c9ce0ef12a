import { expect, test } from "vitest";
import { Inspector } from "../inspector.ts";

const VALUES = `
image: {registry: docker.io, repository: team/web, tag: "", digest: ""}
global: {registry: "", proxy: "envoy:1"}
replicas: 1
level: info
port: 80
check: http

env: [{name: A, value: one}, {name: B, value: two}]
resources: {}
proxy: {image: "", resources: {}}
`;
const TEMPLATE = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: {{ .Values.replicas }}
  template:
    spec:
      containers:
        - name: web
          {{- with .Values.image }}
          image: "{{ $.Values.global.registry | default .registry }}/{{ .repository }}:{{ .tag | default $.Chart.AppVersion }}{{ with .digest }}@{{ . }}{{ end }}"
          {{- end }}
          args:
            - --level={{ .Values.level }}
            - {{ .Values.level }}
            - --port={{ .Values.port }}{{ if gt (int .Values.port) 999 }}{{ fail "port too high" }}{{ end }}
          env: {{- toYaml .Values.env | nindent 12 }}
          readinessProbe:
            tcpSocket:
              port: {{ toJson .Values.check }}
          {{- with .Values.resources }}
          resources: {{- toYaml . | nindent 12 }}
          {{- end }}
        - name: proxy
          image: {{ .Values.proxy.image | default .Values.global.proxy }}
          {{- if .Values.proxy.resources }}
          resources: {{- toYaml .Values.proxy.resources | nindent 12 }}
          {{- else }}
          resources:
            requests:
              cpu: 100m
              memory: 64Mi
          {{- end }}
`;
const FILES = {
  "Chart.yaml": "apiVersion: v2\nname: demo\nversion: 1.0.0\nappVersion: v1\n",
  "values.yaml": VALUES,
  "templates/web.yaml": TEMPLATE,
  "templates/other.yaml": "kind: ConfigMap\nmetadata: {name: other}\ndata: {proxy: {{ quote .Values.global.proxy }} }",
};

const inspector = new Inspector();
inspector.open({
  files: new Map(Object.entries(FILES).map(([path, text]) => [path, Buffer.from(text)])),
  packaged: false,
});

const ask = (topic, path, text, values = "") => {
  const subject = {
    side: "current",
    settings: { helmVersion: 4 },
    seed: new Uint8Array(32),
    now: new Date(0),
    values: [{ name: "mine.yaml", text: values }],
  };
  return inspector.answer(1, subject, topic, { id: "Deployment//web", path, text });
};
const web = (...path) => ["spec", "template", "spec", "containers", 0, ...path];
const proxy = (...path) => web(...path).with(4, 1);
const changesIn = ({ changes }) => Object.fromEntries(changes.map(({ path, value }) => [path.join("."), value]));

test.each([
  [["spec", "replicas"], "3", { replicas: 3 }],
  [web("image"), "docker.io/team/web:1.10", { "image.tag": "1.10" }],
  [web("image"), "docker.io/team/api:v1", { "image.repository": "team/api" }],
  [web("image"), "host:5000/a/b/c:2", { "image.registry": "host:5000", "image.repository": "a/b/c", "image.tag": "2" }],
  [web("image"), "docker.io/team/web:v1@sha256:ab", { "image.digest": "sha256:ab" }],
  [proxy("image"), "quay.io/envoy:2", { "proxy.image": "quay.io/envoy:2" }],
  [web("args", 0), "--level=debug", { level: "debug" }],
  [web("readinessProbe", "tcpSocket", "port"), "8080", { check: 8080 }],
  [web("env", 1, "value"), "5", { "env.1.value": "5" }],
  [web("resources", "requests", "cpu"), "250m", { "resources.requests.cpu": "250m" }],
  [
    proxy("resources", "requests", "cpu"),
    "2",
    { "proxy.resources.requests.cpu": "2", "proxy.resources.requests.memory": "64Mi" },
  ],
])("%j reads %s after %j", async (path, text, changes) => {
  expect(changesIn(await ask("steering", path, text))).toEqual(changes);
});

test("changes the value that is in effect, not one that it overrides", async () => {
  const steering = await ask("steering", web("image"), "b.io/team/web:v1", "global: {registry: a.io}");
  expect(changesIn(steering)).toEqual({ "global.registry": "b.io" });
});

test("counts what else changes", async () => {
  expect(await ask("steering", web("args", 0), "--level=debug")).toMatchObject({ otherLines: 1, otherResources: 0 });
});

test.each([
  [web("image"), "nginx", { type: "differs" }],
  [web("args", 0), "--verbose", { type: "differs", nearest: "--level=--verbose" }],
  [web("args", 1), "5", { type: "mistyped", wanted: "string" }],
  [["spec", "replicas"], "many", { type: "mistyped", wanted: "number" }],
  [web("args", 2), "--port=8080", { type: "fails", message: expect.stringContaining("port too high") }],
])("%j cannot read %s", async (path, text, refusal) => {
  expect(await ask("steering", path, text)).toMatchObject(refusal);
});

test("says where a field comes from", async () => {
  expect(await ask("origin", ["spec", "replicas"], undefined, "replicas: 2")).toMatchObject({
    location: { file: "templates/web.yaml", line: 6 },
    values: [{ path: ["replicas"], layer: "user" }],
    isEditable: true,
  });
  expect(await ask("origin", web("name"))).toMatchObject({ values: [], isEditable: false });
});
