import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";

export type Files = Record<string, string | Uint8Array>;

export const CHART_YAML = "apiVersion: v2\nname: demo\nversion: 1.2.3\n";

/** A ConfigMap called `name` whose data is the given line of template. */
export const configMap = (data: string, name = "demo"): string =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  ${data}\n`;

export const demoChart = (files: Files = {}): Files => ({
  "Chart.yaml": CHART_YAML,
  "values.yaml": "greeting: hello\n",
  "templates/configmap.yaml": configMap("greeting: {{ .Values.greeting | quote }}"),
  ...files,
});

export function writeFolder(folder: string, files: Files): string {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export async function archiveOf(files: Files, folder = "demo"): Promise<Buffer> {
  const entries = Object.entries(files).map(([path, body]) => ({
    header: { name: `${folder}/${path}`, size: Buffer.byteLength(body) },
    body,
  }));
  return gzipSync(await packTar(entries));
}
