import fc from "fast-check";
import { expect, test } from "vitest";
import { Failure } from "../core/diagnostic.ts";
import { toJson } from "./content.ts";
import { seal, unseal } from "./envelope.ts";
import { linkFragment } from "./fragment.ts";
import { addressInPlainLink } from "./plain-link.ts";
import { shareable } from "./shareable.ts";
import { chartOf, documentOf, jsonIn, sealedByHand } from "./testing.ts";

const noPassphrase = () => Promise.reject(new Failure([{ message: "asked for a passphrase" }]));
const open = (text) => unseal(text, "link", noPassphrase);
const withJson = (change) => sealedByHand(JSON.stringify({ ...JSON.parse(toJson(documentOf())), ...change }));

const REFERENCE = {
  kind: "repository",
  url: "https://charts.example.com/stable",
  name: "ingress-gateway",
  version: "4.11.3",
  archive:
    "https://downloads.example.com/example-org/ingress-gateway/releases/download/helm-chart-4.11.3/ingress-gateway-4.11.3.tgz",
  digest: "sha256:0963a4470e5fe0ce97023b16cfc9c3cde18b74707c6379947542e09afa6d5346",
};

test("any texts and bytes come back as they were", async () => {
  const property = fc.asyncProperty(fc.string({ unit: "binary" }), fc.uint8Array(), async (text, bytes) => {
    const chart = chartOf({ "files/any": bytes, "files/marked": `\ufeff${text}`, ["__proto__"]: "x" });
    const document = documentOf({ chart, files: [{ name: text, text: `${text}\ud800` }] });
    const sealed = await seal(document);
    expect(sealed.text).toMatch(/^w1\.\d+\.[\w-]*[^_-]$/);
    expect(await open(sealed.text)).toEqual(document);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a published chart with twenty changed values fits in 2,000 characters", async () => {
  const text = `controller:
  replicaCount: 3
  minAvailable: 2
  priorityClassName: system-cluster-critical
  image:
    registry: registry.internal.example.com
    tag: v1.11.3
  resources:
    requests:
      cpu: 250m
      memory: 256Mi
    limits:
      memory: 1Gi
  autoscaling:
    enabled: true
    maxReplicas: 12
    targetCPUUtilizationPercentage: 70
  service:
    externalTrafficPolicy: Local
    annotations:
      service.beta.kubernetes.io/aws-load-balancer-type: nlb
      external-dns.alpha.kubernetes.io/hostname: shop.example.com
  config:
    use-forwarded-headers: "true"
    proxy-body-size: 64m
  metrics:
    enabled: true
  nodeSelector:
    node.kubernetes.io/pool: edge
  ingressClassResource:
    default: true
defaultBackend:
  enabled: true
`;
  const view = {
    profile: 0,
    editing: [0],
    valuesTab: "form",
    outputTab: "diff",
    diffLayout: "split",
    showsSummary: false,
  };
  const document = documentOf({
    chart: { ...chartOf(), reference: REFERENCE },
    files: [{ name: "prod.yaml", text }],
    view,
  });
  const sealed = await seal(await shareable(document));
  expect(`https://tools.example.com/chartroom/#${sealed.text}`.length).toBeLessThan(2000);
  expect((await open(sealed.text)).files[0].text).toBe(text);
});

test("an encrypted link opens with its passphrase alone, however that is composed", async () => {
  const document = documentOf({ name: "plainly visible" });
  const { text } = await seal(document, "caf\u00e9 au lait");
  const [guesses, asked] = [["cafe au lait", " cafe\u0301 au lait\n"], []];
  expect(await unseal(text, "link", async (wasWrong) => guesses[asked.push(wasWrong) - 1])).toEqual(document);
  expect(asked).toEqual([false, true]);
  await expect(open(text.slice(0, -5))).rejects.toThrow("cut short");
});

test("what belongs to the device is dropped on the way in too", async () => {
  const opened = await open(
    withJson({
      served: { id: "x", isReplaced: false },
      chart: { ...chartOf(), reference: REFERENCE },
      profiles: [{ name: "default", files: [0], seed: "0".repeat(32) }],
      files: [{ name: "a", text: "", disk: { id: "1", version: "2" } }],
    }),
  );
  expect(opened).toEqual(documentOf({ chart: { reference: REFERENCE }, files: [{ name: "a", text: "" }] }));
});

test("a chart from a signed address travels as its files", async () => {
  const reference = { kind: "archive", url: "https://example.com/a.tgz?signature=abc", digest: REFERENCE.digest };
  const { text } = await seal(await shareable(documentOf({ chart: { ...chartOf(), reference } })));
  expect(JSON.parse(jsonIn(text)).chart).toEqual({ ...chartOf(), edits: [] });
});

test.each(
  [
    ["w2.4.abcd", "newer Chartroom: it has format 2"],
    [withJson({ format: 7, dialect: "other" }), "newer Chartroom: it has format 7"],
    [withJson({ dialect: "other" }), "damaged: dialect is not a known field"],
    [withJson({ chart: chartOf({ "../x": "" }) }), "paths inside the chart"],
    [withJson({ chart: {} }), "chart must have a reference or files"],
    [
      withJson({ chart: { reference: { ...REFERENCE, url: "javascript:alert(1)" } } }),
      "chart.reference.url must be an http(s) URL",
    ],
    [withJson({ profiles: [{ name: "", files: [1] }] }), "a profile names a file that is not there"],
    [withJson({ files: Array(1001).fill(0) }), "files must hold at most 1000 items"],
    [sealedByHand("{"), "it does not hold JSON"],
    [sealedByHand(`["\\"",${"{},".repeat(2_000_000)}0]`), "more than 4,000,000 values"],
    [sealedByHand(" ".repeat(33 * 2 ** 20)), "larger than the 32 MiB that a link may hold"],
  ].map(([text, message]) => ({ text, message })),
)("refuses with: $message", ({ text, message }) => expect(open(text)).rejects.toThrow(message));

test("a link that is cut anywhere says so, and what follows one is passed over", async () => {
  const { text } = await seal(documentOf());
  for (let end = 2; end < text.length; end++) await expect(open(text.slice(0, end))).rejects.toThrow("cut short");
  const mailed = ` https://example.com/app/#${text.replace(/.{76}/g, "$&\r\n")}).\n`;
  expect(await open(linkFragment(mailed))).toEqual(documentOf());
  expect(["#token=abc", "https://example.com/#web", "w1.4.abcd"].map(linkFragment)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("the plain form names one chart", () => {
  expect(addressInPlainLink("chart=web&repo=https://example.com/charts/&version=1.2.3+build.4")).toEqual({
    kind: "repository",
    url: "https://example.com/charts",
    name: "web",
    version: "1.2.3+build.4",
  });
  expect(addressInPlainLink("chart=oci%3A%2F%2Fexample.com%2Fteam%2Fweb")).toEqual({
    kind: "oci",
    url: "oci://example.com/team/web",
  });
  expect(() => addressInPlainLink("chart=web")).toThrow("names no single chart");
  expect(() => addressInPlainLink("chart=oci://example.com/web&verison=1")).toThrow('this has "verison"');
});
