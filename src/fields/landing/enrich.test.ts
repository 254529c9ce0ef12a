import { expect, test } from "vitest";
import { rendererOf } from "../../engine/helm/usage/testing.ts";
import { resolveNodes } from "../nodes.ts";
import { pathName } from "../path.ts";
import { childShape } from "../shape.ts";
import { buildFieldTree } from "../tree.ts";
import { enrichFieldTree } from "./enrich.ts";

const CHART = {
  "values.yaml": `
image: { repository: shop, tag: "", pullPolicy: Always }
replicas: 1
resources: {}
tolerations: []
podAnnotations: {}
debug: 1
grace: ""
restart: sometimes
service: { type: ClusterIP, port: 80 }
ingress: { enabled: false, className: "", hosts: [] }
persistence: { enabled: true, size: 8Gi }
auth: { user: app, phrase: "", existingSecret: "" }
worker: { enabled: false, resources: {} }
backup: { when: "", plan: {} }
unusedLabels: {}
`,
  "templates/web.yaml": `apiVersion: apps/v1
kind: Deployment
spec:
  replicas: {{ .Values.replicas }}
  template:
    metadata:
      annotations:
        {{- range $key, $value := .Values.podAnnotations }}
        {{ $key }}: {{ $value | quote }}
        {{- end }}
    spec:
      terminationGracePeriodSeconds: {{ .Values.grace }}
      restartPolicy: {{ .Values.restart }}
      hostNetwork: {{ .Values.network.host }}
      containers:
        - image: "{{ .Values.image.repository }}:{{ .Values.image.tag }}"
          imagePullPolicy: {{ .Values.image.pullPolicy | quote }}
          resources: {{- toYaml .Values.resources | nindent 12 }}
          env:
            - name: DEBUG
              value: {{ .Values.debug | quote }}
      {{- with .Values.tolerations }}
      tolerations: {{- toYaml . | nindent 8 }}
      {{- end }}
`,
  "templates/worker.yaml": `{{ if .Values.worker.enabled }}
apiVersion: extensions/v1beta1
kind: Deployment
spec:
  template:
    spec:
      containers:
        - resources: {{ toJson .Values.worker.resources }}
{{ end }}`,
  "templates/rest.yaml": `apiVersion: v1
kind: Service
spec:
  type: {{ .Values.service.type }}
  ports:
    - port: {{ .Values.service.port }}
---
{{- if .Values.ingress.enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
spec:
  ingressClassName: {{ .Values.ingress.className }}
  rules:
    {{- range .Values.ingress.hosts }}
    - host: {{ .host | quote }}
    {{- end }}
{{- end }}
---
apiVersion: v1
kind: PersistentVolumeClaim
spec:
  resources:
    requests:
      storage: {{ .Values.persistence.size }}
---
apiVersion: v1
kind: Secret
data:
  user: {{ b64enc .Values.auth.user }}
  phrase: {{ b64enc .Values.auth.phrase }}
---
apiVersion: example.com/v1
kind: Backup
spec:
  schedule: {{ .Values.backup.when }}
  plan: {{ toJson .Values.backup.plan }}
`,
  "charts/crds/Chart.yaml": "apiVersion: v2\nname: crds\nversion: 1.0.0\n",
  "charts/crds/templates/backup.yaml": `{{- if .Values.install }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels: {{- include "labels" . | nindent 4 }}
spec:
  group: example.com
  names:
    kind: Backup
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            spec:
              properties:
                schedule: { type: string, description: When it runs. }
                plan:
                  type: object
                  properties:
                    depth: { type: string, enum: [full, incremental] }
                    broken: { type: [1], enum: 3, properties: text }
{{- end }}
`,
};

async function enriched(files) {
  const renderer = rendererOf(files);
  return enrichFieldTree(buildFieldTree(await renderer.describe(), 4), await renderer.destinations());
}

const tree = structuredClone(await enriched(CHART));
const shapeAt = (name, { shape } = tree) =>
  name.split(".").reduce((parent, key) => childShape(parent, key === "0" ? 0 : key), shape);

test.each([
  [
    "replicas",
    {
      types: ["integer"],
      meaning: "replicas",
      landing: { field: "Deployment.spec.replicas" },
    },
  ],
  ["image", { meaning: "image" }],
  ["image.tag", { meaning: "image-tag", landing: { isPart: true } }],
  ["image.pullPolicy", { choices: ["Always", "IfNotPresent", "Never"] }],
  ["resources", { types: ["map"], meaning: "resources" }],
  ["resources.limits.cpu", { types: ["string", "number"], meaning: "cpu" }],
  ["worker.resources.requests.memory", { meaning: "memory" }],
  ["tolerations", { types: ["list"], meaning: "tolerations" }],
  ["tolerations.0.operator", { choices: ["Equal", "Exists"] }],
  ["podAnnotations", { meaning: "annotations" }],
  ["grace", { types: ["integer", "string"] }],
  ["service.port", { meaning: "port", landing: { field: "Service.spec.ports[].port" } }],
  [
    "service.type",
    {
      landing: {
        url: expect.stringMatching(/\/v1\.\d+\/#servicespec-v1-core$/),
      },
    },
  ],
  ["ingress.hosts", { meaning: "ingress-hosts" }],
  ["ingress.hosts.0.host", { meaning: "host" }],
  ["persistence.size", { meaning: "storage-size" }],
  ["auth.phrase", { meaning: "credential" }],
  ["backup.when", { meaning: "cron", description: "When it runs." }],
  ["backup.plan.depth", { choices: ["full", "incremental"] }],
  ["network.host", { types: ["boolean"] }],
  ["unusedLabels", { meaning: "labels" }],
])("the shape of %s", (name, expected) => expect(shapeAt(name)).toMatchObject(expected));

test("a field says nothing of a value that is converted for it, or whose default it would refuse", () => {
  expect(shapeAt("debug").types).toBeUndefined();
  expect(shapeAt("restart").choices).toBeUndefined();
  expect(shapeAt("auth.user").meaning).toBeUndefined();
});

test("a value that no file declares has a field, and no default", () => {
  const network = resolveNodes(tree, [], 0).children.find(({ name }) => name === "network");
  expect(network.children).toMatchObject([{ name: "network.host", chartDefault: undefined }]);
});

test("the essentials", () => {
  expect(Object.fromEntries(tree.essentials.map(({ title, paths }) => [title, paths.map(pathName)]))).toEqual({
    Components: ["worker.enabled"],
    Images: ["image"],
    Replicas: ["replicas"],
    Resources: ["resources"],
    Service: ["service.type", "service.port"],
    Ingress: ["ingress.enabled", "ingress.className", "ingress.hosts"],
    Storage: ["persistence.enabled", "persistence.size"],
    Credentials: ["auth.phrase"],
  });
});

test("the author's schema has the last word", async () => {
  const schema = {
    properties: {
      service: { properties: { type: { enum: ["ClusterIP", "Headless"] } } },
    },
  };
  const authored = await enriched({
    ...CHART,
    "values.schema.json": JSON.stringify(schema),
  });
  expect(shapeAt("service.type", authored)).toMatchObject({
    choices: ["ClusterIP", "Headless"],
    landing: { field: "Service.spec.type" },
  });
});
