import { useEffect, useState } from "react";
import { referencesOf } from "../../kubernetes/relations/references.ts";
import { resourcesIn } from "../../kubernetes/resource.ts";
import type { Output } from "../../state/output/output.ts";

const TURN_MILLISECONDS = 12;

/** Fills the caches of the documents that changed. False if one turn was not enough. */
function parseForATurn({ manifests }: Output): boolean {
  const deadline = performance.now() + TURN_MILLISECONDS;
  return resourcesIn(manifests).every((resource) => referencesOf(resource) && performance.now() < deadline);
}

/**
 * The latest output whose documents are all parsed. That is nearly always the current one, at once. An edit that changes
 * hundreds of workloads is parsed in turns, so that keys can come between.
 */
export function useParsed(output: Output): Output | undefined {
  const [latest, setLatest] = useState<{ parsed?: Output }>({});
  const isParsed = latest.parsed === output || parseForATurn(output);
  if (isParsed && latest.parsed !== output) setLatest({ parsed: output });
  useEffect(() => {
    if (isParsed) return undefined;
    const turn = setTimeout(() => setLatest((state) => ({ ...state })));
    return () => clearTimeout(turn);
  });
  return isParsed ? output : latest.parsed;
}
