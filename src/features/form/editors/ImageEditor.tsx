import { useMemo } from "react";
import { summary, textAt } from "../../../fields/guides/guide.ts";
import type { Value } from "../../../fields/value.ts";
import { isImageOf } from "../../../kubernetes/image.ts";
import { podsOf } from "../../../kubernetes/pods.ts";
import { resourcesIn } from "../../../kubernetes/resource.ts";
import { useOutput } from "../../../state/output/output.ts";
import { useSettled } from "../../../state/output/settled.ts";
import { useHeld } from "../useEngagement.ts";
import type { EditorProps } from "./props.ts";
import { Remarks } from "./Remarks.tsx";

/** Only the output has the whole reference: templates add registries, suffixes and the chart's version. */
function referenceOf(image: Value): string | undefined {
  const repository = ["repository", "image", "name"].map((key) => textAt(image, key)).find(Boolean);
  if (!repository) return undefined;
  const references = resourcesIn(useOutput.getState().output?.manifests ?? [])
    // Only a document that names the repository is worth parsing.
    .filter(({ manifest }) => manifest.kind !== "CustomResourceDefinition" && manifest.text.includes(repository))
    .flatMap(podsOf)
    .flatMap(({ containers }) => containers.map((container) => container.image))
    .filter((reference) => isImageOf(repository, reference) && reference.includes(textAt(image, "tag")));
  // Where several fit, some belong to other values.
  return new Set(references).size === 1 ? references[0] : undefined;
}

/** It waits for a pause in typing: between a key and its render nothing would match, and the rows below would jump. */
export function ImageEditor({ node: { value } }: EditorProps) {
  const render = useSettled((state) => state.render);
  const settled = useMemo(() => render && referenceOf(value), [render, value]);
  const reference = useHeld(settled, !render);
  return reference && <Remarks remarks={[summary(reference)]} />;
}
