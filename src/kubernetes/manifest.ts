import { encodeUtf8 } from "../core/bytes.ts";
import type { Data } from "../core/data.ts";
import type { RenderedDocument } from "../engine/dialect.ts";
import { readYaml } from "../yaml/read.ts";
import { type Workload, workloadsIn } from "./workload.ts";

/** A rendered document, with what the page shows of it. */
export interface Manifest extends RenderedDocument {
  /** Unique in a render, and the same in the next for as long as the resource keeps its name. */
  readonly id: string;
  readonly workloads: readonly Workload[];
}

function parse({ kind, text }: RenderedDocument): Data | undefined {
  // Most documents have no pods, and the largest are among those.
  if (kind === "CustomResourceDefinition" || !text.includes("containers")) return undefined;
  try {
    return readYaml(encodeUtf8(text));
  } catch {
    // The engine reports invalid output. What it lets through is still shown, as text.
    return undefined;
  }
}

function describe(rendered: RenderedDocument): Manifest {
  const { source, kind, name, namespace } = rendered;
  const id = `${kind}/${namespace}/${name || source}`;
  return { ...rendered, id, workloads: workloadsIn(parse(rendered)) };
}

const described = new WeakMap<RenderedDocument, Manifest>();

/** Parses each document once: an unchanged one gives the same object again. */
export function manifestsOf(documents: readonly RenderedDocument[]): Manifest[] {
  const uses = new Map<string, number>();
  return documents.map((rendered) => {
    const manifest = described.get(rendered) ?? describe(rendered);
    described.set(rendered, manifest);
    const earlier = uses.get(manifest.id) ?? 0;
    uses.set(manifest.id, earlier + 1);
    return earlier === 0 ? manifest : { ...manifest, id: `${earlier}:${manifest.id}` };
  });
}
