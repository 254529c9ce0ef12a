import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SAMPLE_CRD, SAMPLES, variantsOf, VERDICTS } from "../../../../scripts/kubernetes/samples.ts";
import { Catalogue } from "../../schemas/catalogue.ts";
import { errorsIn } from "./testing.ts";

const catalogue = await Catalogue.ofNewestRelease([SAMPLE_CRD]);
const verdicts = JSON.parse(readFileSync(VERDICTS, "utf8"));

/** The fields at which the server refuses more than we do. */
const MISSES = {
  "Pod/disks": ["spec/volumes/3/iscsi/iqn", "spec/volumes/3/iscsi/lun"],
  "ResourceQuota/shop": ["spec/hard/pods"],
  "LimitRange/shop": ["spec/limits/0/type"],
  "MutatingWebhookConfiguration/defaults": ["webhooks/0/matchConditions/0/expression"],
  "CustomResourceDefinition/gadgets.example.com": [
    "spec/versions/0/subresources/status",
    "spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/labels/additionalProperties",
  ],
  "Widget/first": [
    "kind",
    "spec/ratio",
    "spec/template/apiVersion",
    "spec/template/kind",
    "spec/template/metadata/name",
    "status",
  ],
  "Widget/ruled": ["kind"],
  "Pod/container": ["metadata/ownerReferences/0/apiVersion"],
  "Pod/volumes": ["spec/volumes/3/persistentVolumeClaim"],
  "Pod/projections": ["spec/serviceAccountName"],
  "StorageClass/fast": ["allowedTopologies"],
  "Job/migrate": [
    "spec/podFailurePolicy/rules/0/onExitCodes/values",
    "spec/podFailurePolicy/rules/0/onExitCodes/values/0",
  ],
  "HorizontalPodAutoscaler/web": [
    "spec/scaleTargetRef/apiVersion",
    "spec/metrics/1/containerResource/name",
    "spec/metrics/3/object/describedObject/apiVersion",
  ],
  "HorizontalPodAutoscaler/simple": ["spec/scaleTargetRef/apiVersion"],
};

test.each([...SAMPLES])("the variants of %s get the real server's verdict", (id, sample) => {
  const [falseErrors, missed] = [[], new Set()];
  for (const { place, edit, object } of variantsOf(id, sample)) {
    const isRefused = verdicts[id][place]?.split(" ").includes(edit) ?? false;
    const [error] = errorsIn(object, catalogue);
    if (error && !isRefused) falseErrors.push(`${place} ${edit}: ${error.message}`);
    if (isRefused && !error) missed.add(place);
  }
  expect(verdicts[id][""]).toBeUndefined();
  expect(falseErrors).toEqual([]);
  expect([...missed]).toEqual(MISSES[id] ?? []);
});
