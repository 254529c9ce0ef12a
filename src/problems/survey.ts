import { Failure } from "../core/diagnostic.ts";
import { decodeUtf8 } from "../core/bytes.ts";
import { memoized } from "../core/memoized.ts";
import type { RenderedDocument, RenderOptions } from "../engine/dialect.ts";
import { BEHAVIOURS } from "../engine/helm/behaviours.ts";
import { readCluster } from "../engine/helm/cluster.ts";
import { findingsAmong, findingsIn } from "../kubernetes/checks/index.ts";
import type { Suspicion } from "../kubernetes/checks/suspicion.ts";
import { type ExistingObject, Release } from "../kubernetes/checks/warnings/release.ts";
import { type Manifest, manifestsOf } from "../kubernetes/manifest.ts";
import { resourcesOf } from "../kubernetes/resource.ts";
import { Catalogue } from "../kubernetes/schemas/catalogue.ts";
import { crdText, isCrd, manifestsIn } from "./crd-files.ts";

/** The findings of one render, before anything is traced. */
export interface Survey {
  catalogue: Catalogue;
  resources: number;
  findings: Suspicion[];
  /** The document of the render that each manifest is, or is a part of. */
  documents: ReadonlyMap<Manifest, RenderedDocument>;
  /** The files of crds/ that Helm could not install. */
  unreadable: Failure[];
}

const isOneDocument = (text: string): boolean =>
  !text.includes("\r") && !text.includes("\n---", text.search(/^[^\s#-]/m));

/** The engine gives a file of crds/ whole, however many documents it has. */
const partsOf = memoized((file: RenderedDocument): readonly Manifest[] | Failure => {
  // The engine has read the head of the first, and a CRD can be a megabyte.
  if (isCrd(file) && isOneDocument(file.text)) return manifestsOf([file]);
  try {
    const manifests = manifestsIn(file.text, file.file);
    return manifests.map((manifest) => ({ ...manifest, source: file.source, file: file.file, role: "crd" }));
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
});

const textOfCrd = memoized(crdText);

const existingIn = (clusterObjects = ""): ExistingObject[] =>
  readCluster(clusterObjects).map(({ kind, name, namespace }) => ({
    kind: decodeUtf8(kind),
    name: decodeUtf8(name),
    namespace: decodeUtf8(namespace),
  }));

/** Findings are cached by catalogue, so one is kept for as long as it fits: the user's, and the defaults' or a trial's. */
const KEPT_CATALOGUES = 3;

/** Runs the checks on the renders of one chart. */
export class Surveyor {
  #catalogues: { texts: readonly string[]; catalogue: Catalogue }[] = [];

  /** `crdFiles` are the user's. `pause` is awaited between resources. */
  async survey(
    rendered: readonly RenderedDocument[],
    options: RenderOptions,
    crdFiles: readonly string[],
    pause: () => Promise<void>,
  ): Promise<Survey> {
    const printed = rendered.filter(({ role }) => role !== "crd");
    const documents = new Map<Manifest, RenderedDocument>();
    const unreadable: Failure[] = [];
    for (const file of rendered.filter(({ role }) => role === "crd")) {
      const parts = partsOf(file);
      if (parts instanceof Failure) unreadable.push(parts);
      else for (const part of parts) documents.set(part, file);
      await pause();
    }
    manifestsOf(printed).forEach((manifest, at) => documents.set(manifest, printed[at]!));

    const resources = [...documents.keys()].flatMap(resourcesOf);
    const version = options.kubeVersion ?? BEHAVIOURS[options.helmVersion ?? 4].defaultKubeVersion;
    const catalogue = await this.#catalogue(version, [...resources.filter(isCrd).map(textOfCrd), ...crdFiles]);
    const own: Suspicion[][] = [];
    for (const resource of resources) {
      own.push(findingsIn(resource, catalogue));
      await pause();
    }
    const release = new Release(resources, options.namespace ?? "default", existingIn(options.clusterObjects));
    const findings = [...own.flat(), ...findingsAmong(release, catalogue)];
    return { catalogue, resources: resources.length, findings, documents, unreadable };
  }

  async #catalogue(version: string, texts: readonly string[]): Promise<Catalogue> {
    const kept = this.#catalogues.find(
      (each) =>
        each.catalogue.version === version &&
        each.texts.length === texts.length &&
        each.texts.every((text, at) => text === texts[at]),
    ) ?? { texts, catalogue: await Catalogue.of(version, texts) };
    this.#catalogues = [kept, ...this.#catalogues.filter((each) => each !== kept)].slice(0, KEPT_CATALOGUES);
    return kept.catalogue;
  }
}
