import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { normalizePath, type Rolldown } from "vite";

type Graph = Pick<Rolldown.ChunkingContext, "getModuleInfo">;

function reachedFrom(graph: Graph, entries: string[], { lazily = false } = {}): Set<string> {
  const found = new Set(entries.map((entry) => normalizePath(resolve("src", entry))));
  for (const id of found) {
    const module = graph.getModuleInfo(id);
    if (!module) throw new Error(`${id} is not part of the app.`);
    for (const next of [...module.importedIds, ...(lazily ? module.dynamicallyImportedIds : [])]) found.add(next);
  }
  return found;
}

function namer(graph: Graph): (id: string) => string | null {
  const workers = readdirSync("src/worker").flatMap((name) => (name.endsWith(".worker.ts") ? `worker/${name}` : []));
  const inWorkers = reachedFrom(graph, workers, { lazily: true });
  const render = reachedFrom(graph, ["worker/render.worker.ts"]);
  const fields = reachedFrom(graph, ["worker/fields.worker.ts"]);
  const start = reachedFrom(graph, ["app/main.tsx"]);
  const workbench = reachedFrom(graph, ["app/Workbench.tsx"]);
  return (id) => {
    if (id.endsWith(".worker.ts")) return null;
    const page = start.has(id) ? "start" : workbench.has(id) && "workbench";
    // A worker must not be given a chunk that touches the document.
    const others = render.has(id) || fields.has(id) ? false : page && inWorkers.has(id) && "shared";
    return [render.has(id) && "engine", fields.has(id) && "form", others, page].filter(Boolean).join("-") || null;
  };
}

/**
 * Left alone, the bundler cuts wherever any two entries differ, and opening a chart loads some seventy files. This cuts
 * only where the four entries that open a chart differ. The others take whole chunks, which are cached by then.
 */
export function openingChunks(): Rolldown.CodeSplittingGroup {
  let nameOf: ReturnType<typeof namer> | undefined;
  return {
    debugName: "opening",
    name: (id, graph) => (nameOf ??= namer(graph))(id),
    includeDependenciesRecursively: false,
  };
}
