import { decodeUtf8, encodeUtf8 } from "../../core/bytes.ts";
import { type Data, isDataMap } from "../../core/data.ts";
import type { RenderOptions, RenderResult } from "../../engine/dialect.ts";
import { BEHAVIOURS } from "../../engine/helm/behaviours.ts";
import type { Renders } from "../../engine/renderer.ts";
import { checkResource } from "../checks/errors/index.ts";
import type { Finding } from "../checks/finding.ts";
import { generatedIn, variationsOf, withOtherLuck } from "../comparison/generated.ts";
import { fingerprint } from "../comparison/equality.ts";
import type { Side } from "../comparison/model.ts";
import { type Manifest, manifestsOf } from "../manifest.ts";
import { entriesBelow, type FieldPath, textAt } from "../object.ts";
import { type Resource, resourcesIn } from "../resource.ts";
import { Catalogue } from "../schemas/catalogue.ts";

/** A scalar that comes from chance, the clock or the revision. */
export interface Drawn {
  path: FieldPath;
  /** Whether each upgrade draws it anew. A chart can keep it through `lookup`. */
  isAfresh: boolean;
}

/** The new side, with what trial renders tell of a real upgrade to it. */
export interface Rehearsal {
  after: Side;
  /** By the id of the manifest. */
  drawn: ReadonlyMap<string, readonly Drawn[]>;
  /** What the chosen Kubernetes would refuse in a resource of either side. */
  errorsIn?: (resource: Resource) => Finding[];
}

/** As JSON. The cluster moves a Secret's `stringData` into its `data`. */
function inCluster(resource: Resource): string {
  const stored = new Map<string, Data>(isDataMap(resource.data) ? resource.data : []);
  if (resource.kind === "Secret") {
    const plain = entriesBelow(resource, "stringData");
    const entries = [
      ...entriesBelow(resource, "data").map(([key, { data }]) => [key, textAt(data)] as const),
      ...plain.map(([key, { data }]) => [key, btoa(encodeUtf8(textAt(data)))] as const),
    ];
    stored.set("data", new Map(entries)).delete("stringData");
  }
  return decodeUtf8(fingerprint(stored));
}

function clusterWith(manifests: readonly Manifest[], { clusterQueries }: RenderResult, others = ""): string {
  const asked = new Set(clusterQueries.flatMap((query) => (query.type === "lookup" ? query.kind : [])));
  const installed = resourcesIn(manifests).filter(
    ({ kind, name, apiVersion }) => asked.has(kind) && name && apiVersion,
  );
  return [others, ...installed.map(inCluster)].join("\n---\n");
}

/** What differs between `result`, or else a render of `options`, and one with other luck. Undefined if either fails. */
async function variationsIn(renderer: Renders, options: RenderOptions, result?: RenderResult) {
  const one = result ?? (await renderer.render(options));
  const other = one.manifest === undefined ? one : await renderer.render(withOtherLuck(options));
  if (other.manifest === undefined) return undefined;
  return variationsOf(manifestsOf(one.documents), manifestsOf(other.documents));
}

/** Of the built-in kinds. Reading a chart's CRDs would take longer than all the rest of a verdict. */
async function validator({ kubeVersion, helmVersion = 4 }: RenderOptions): Promise<Rehearsal["errorsIn"]> {
  const catalogue = await Catalogue.of(kubeVersion ?? BEHAVIOURS[helmVersion].defaultKubeVersion, []);
  return (resource) =>
    resource.kind === "CustomResourceDefinition"
      ? []
      : checkResource(resource, catalogue).filter(({ severity }) => severity === "error");
}

/** `result` is what `renderer` gave for `options`, which must hold its seed and clock. */
export async function rehearse(renderer: Renders, options: RenderOptions, result: RenderResult): Promise<Rehearsal> {
  const manifests = manifestsOf(result.documents);
  const [errorsIn, drawn] = await Promise.all([validator(options), variationsIn(renderer, options, result)]);
  if (!drawn?.size) return { after: { manifests }, drawn: new Map(), errorsIn };

  const installed = { ...options, clusterObjects: clusterWith(manifests, result, options.clusterObjects) };
  const upgraded =
    (await variationsIn(renderer, { ...installed, isUpgrade: true })) ??
    // On an upgrade a chart may demand what only the real cluster has.
    (await variationsIn(renderer, installed)) ??
    drawn;
  const afresh = new Set([...upgraded].flatMap(([{ id }, scalars]) => scalars.map(({ label }) => `${id} ${label}`)));
  const entries = [...drawn].map(([{ id }, scalars]): [string, Drawn[]] => [
    id,
    scalars.map(({ after: { path }, label }) => ({ path, isAfresh: afresh.has(`${id} ${label}`) })),
  ]);
  return { after: { manifests, generated: generatedIn(drawn) }, drawn: new Map(entries), errorsIn };
}
