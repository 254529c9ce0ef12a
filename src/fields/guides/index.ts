import type { Meaning, Shape } from "../shape.ts";
import { envGuide } from "./env.ts";
import type { Guide, Guider, Subject } from "./guide.ts";
import { imageReferenceGuide, imageTagGuide } from "./images.ts";
import { annotationsGuide, labelsGuide } from "./metadata.ts";
import { hostGuide, ingressHostsGuide, ingressTlsGuide, portGuide, portsGuide } from "./network.ts";
import { probeGuide } from "./probes.ts";
import { cpuGuide, resourcesGuide, sizeGuide } from "./resources.ts";
import { affinityGuide, tolerationsGuide } from "./scheduling.ts";
import { securityContextGuide } from "./security.ts";
import { claimGuide, volumeMountsGuide, volumesGuide } from "./volumes.ts";

const GUIDERS: Partial<Record<Meaning, Guider>> = {
  "image-reference": imageReferenceGuide,
  "image-tag": imageTagGuide,
  resources: resourcesGuide,
  cpu: cpuGuide,
  memory: sizeGuide,
  "storage-size": sizeGuide,
  env: envGuide,
  port: portGuide,
  ports: portsGuide,
  probe: probeGuide,
  labels: labelsGuide,
  annotations: annotationsGuide,
  tolerations: tolerationsGuide,
  affinity: affinityGuide,
  volumes: volumesGuide,
  "volume-mounts": volumeMountsGuide,
  "security-context": securityContextGuide,
  host: hostGuide,
  "ingress-hosts": ingressHostsGuide,
};

/** Some values are known by their keys, and a map that a loop turns into variables lands in no field of its own. */
function guiderOf({ meaning, properties, items, others }: Shape): Guider | undefined {
  if (meaning) return GUIDERS[meaning];
  if (properties?.has("volumeClaimTemplate")) return claimGuide;
  if (items?.properties?.has("secretName") && items.properties.has("hosts")) return ingressTlsGuide;
  return others?.landing?.field.endsWith(".env[].value") ? envGuide : undefined;
}

export const guideFor = ({
  value,
  chartDefault,
  shape,
}: Omit<Subject, "shape"> & { shape?: Shape }): Guide | undefined =>
  shape && guiderOf(shape)?.({ value, chartDefault, shape });
