import { Renderer } from "../index.ts";

export const bytesOf = (texts: Readonly<Record<string, string>>): Map<string, Uint8Array> =>
  new Map(Object.entries(texts).map(([path, text]) => [path, new TextEncoder().encode(text)]));

export const chartYaml = (name: string, more = ""): string => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${more}`;

/** A renderer for a chart named `demo` with these files. */
export const demo = (texts: Readonly<Record<string, string>>): Renderer =>
  new Renderer(bytesOf({ "Chart.yaml": chartYaml("demo"), ...texts }));

/** Options that make two renders comparable. */
export const FIXED = { seed: new Uint8Array(32).fill(7), now: new Date("2024-05-06T07:08:09Z") };
