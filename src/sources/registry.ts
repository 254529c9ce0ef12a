// Charts in an OCI registry. Signing in is the business of the `fetch` that is passed: see registry-auth.ts.
import * as v from "valibot";
import { LIMITS } from "../core/budget.ts";
import { digestOf } from "./digest.ts";
import { download, downloadPages, jsonIn, type Remote } from "./download.ts";
import { SourceFailure, unlessMissing } from "./failure.ts";
import { type ChartAddress, labelOf, registryOrigin } from "./reference.ts";
import { type ChartVersion, isRange, newestFirst, pickVersion } from "./versions.ts";

type RegistryAddress = Extract<ChartAddress, { kind: "oci" }>;

const MANIFEST_TYPE = "application/vnd.oci.image.manifest.v1+json";
const CHART_LAYER_TYPES = ["application/vnd.cncf.helm.chart.content.v1.tar+gzip", "application/tar+gzip"];
const WHOLE_VERSION = /^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/;

const tagsSchema = v.pipe(
  v.object({ tags: v.nullish(v.array(v.string()), []) }),
  v.transform(({ tags }) => tags),
);

const manifestSchema = v.object({
  layers: v.nullish(v.array(v.object({ mediaType: v.string(), digest: v.string() })), []),
});

const endpoint = (address: RegistryAddress, path: string): string =>
  `${registryOrigin(address)}/v2/${address.url.split("/").slice(3).join("/")}/${path}`;

export const blobUrl = (address: RegistryAddress, digest: string): string => endpoint(address, `blobs/${digest}`);

/** Other tags, such as those of signatures, are left out. A tag cannot hold a `+`, so Helm writes it as `_`. */
export async function registryVersions(remote: Remote, address: RegistryAddress): Promise<ChartVersion[]> {
  const tags = await downloadPages(remote, endpoint(address, "tags/list"), tagsSchema);
  const versions = tags.map((tag) => ({ version: tag.replaceAll("_", "+") }));
  return newestFirst(versions.filter(({ version }) => WHOLE_VERSION.test(version)));
}

async function chartLayer(remote: Remote, address: RegistryAddress, version: string) {
  const isDigest = /^sha256:[0-9a-f]{64}$/.test(version);
  const url = endpoint(address, `manifests/${isDigest ? version : encodeURIComponent(version.replaceAll("+", "_"))}`);
  const { bytes } = await download(remote, url, { accept: MANIFEST_TYPE, limit: LIMITS.fileBytes });
  if (isDigest && (await digestOf(bytes)) !== version) {
    throw new SourceFailure(`${address.url} gave a manifest that does not have the digest ${version}.`);
  }
  const layer = jsonIn(bytes, manifestSchema, url).layers.find(({ mediaType }) =>
    CHART_LAYER_TYPES.includes(mediaType),
  );
  if (!layer)
    throw new SourceFailure(`${labelOf({ ...address, version })} is not a Helm chart. Is it a container image?`);
  return { version, digest: layer.digest };
}

/** The version that `address` stands for, and the digest of its .tgz. */
export async function locateInRegistry(
  remote: Remote,
  address: RegistryAddress,
): Promise<{ version: string; digest: string }> {
  const wanted = address.version;
  const isTag = wanted !== undefined && (WHOLE_VERSION.test(wanted) || !isRange(wanted));
  const tagged = isTag && (await unlessMissing(chartLayer(remote, address, wanted)));
  if (tagged) return tagged;
  const versions = await unlessMissing(registryVersions(remote, address));
  if (!versions) throw new SourceFailure(`There is no chart at ${address.url}.`, { reason: "missing" });
  return chartLayer(remote, address, pickVersion(versions, wanted, address.url).version);
}
