import type { Target } from "../fields/landing/api-shapes.ts";
import type { Scalar, Value } from "../fields/value.ts";
import type { Shape } from "../fields/shape.ts";

export const REGISTRY = "registry.example.com";
export const WORD = "example";
const USUAL_CHOICES = [
  "IfNotPresent",
  "ClusterIP",
  "TCP",
  "RollingUpdate",
  "OnFailure",
  "HTTP",
  "Prefix",
  "Parallel",
  "ReadWriteOnce",
  "ClusterFirst",
  "Forbid",
];
const FIRST_PORT = 8080;
const LONGEST_NAME = 15;
const MOST_REQUIRED_LEVELS = 4;

/** By the end of a key. A function is given the name of the section that the key is in. */
const BY_KEY: readonly (readonly [RegExp, Scalar | ((section: string) => Scalar)])[] = [
  [/pullpolicy$/, "IfNotPresent"],
  [/registry$|^hub$/, REGISTRY],
  [/repo(?:sitory)?$/, (section) => `${WORD}/${section}`],
  [/image$/, (section) => `${REGISTRY}/${section}:1.0.0`],
  [/tag$|version$/, "1.0.0"],
  [/digest$|sha$/, `sha256:${"0".repeat(64)}`],
  [/^maxreplicas$/, 3],
  [/replicas?(?:count)?$|successthreshold$|^max(?:unavailable|surge)$|^minavailable$/, 1],
  [/nodeport$/, 30080],
  [/cpu$/, "100m"],
  [/memory$/, "128Mi"],
  [/storage$|^size$|sizelimit$/, "1Gi"],
  [/schedule$/, "0 * * * *"],
  [/namespace$/, "default"],
  [/clusterdomain$/, "cluster.local"],
  [/host(?:name)?$|domain$/, "app.example.com"],
  [/url$|endpoint$/, "https://app.example.com"],
  [/^(?:runas(?:user|group)|fsgroup|uid|gid)$/, 1000],
  [/seconds$/, 10],
  [/threshold$|limit$/, 3],
  [/utilization(?:percentage)?$/, 80],
  [/interval$|timeout$/, "30s"],
  [/accessmode$/, "ReadWriteOnce"],
  [/loglevel$/, "info"],
  [/password$|token$/, "change-me"],
  [/subpath$/, ""],
  [/(?:path|dir|directory|home)$/, (section) => `/${section}`],
  [/^(?:enabled?|create|debug)$|enabled$/, false],
  [/name$/, (section) => section],
];

/** A name that most fields would take. */
export const labelOf = (text: string): string =>
  text
    .replace(/([a-z\d])([A-Z])/g, "$1-$2")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^[-\d]+|-+$/g, "");

const allows = ({ types }: Shape, value: Scalar): boolean =>
  !types || types.some((type) => type === typeof value || (type === "integer" && typeof value === "number"));

/** Values that look right in their fields. No two ports or names of different sections are the same. */
export class Plausible {
  readonly #ports = new Map<string, number>();
  readonly #app: string;

  constructor(app: string) {
    this.#app = app;
  }

  /** For the value at `keys`, which lands in `target`. */
  scalar(keys: readonly string[], target: Pick<Target, "field" | "as" | "shape"> | undefined): Scalar {
    const isWhole = target !== undefined && target.as !== "part";
    const shape = (isWhole && target.shape) || {};
    if (shape.choices)
      return USUAL_CHOICES.find((each) => shape.choices!.includes(each)) ?? shape.choices.find(Boolean) ?? "";
    const own = (keys.at(-1) ?? "").toLowerCase();
    const field = target?.field.findLast((key) => key !== null)?.toLowerCase() ?? "";
    const isImagePart = !isWhole && field === "image";
    const names = isImagePart
      ? [own.replace(/^(?:name|image)$/, "repository")]
      : isWhole && !/^(?:name|value)$/.test(field)
        ? [field, own]
        : [own, isWhole ? field : ""];
    const section = this.#sectionOf(keys);
    for (const name of names) {
      const rule = BY_KEY.find(([pattern]) => pattern.test(name))?.[1];
      const value =
        typeof rule === "function"
          ? rule(section)
          : (rule ?? (/port$|^number$/.test(name) ? this.#portFor(keys) : undefined));
      if (value !== undefined && allows(shape, value)) return value;
    }
    return [WORD, Math.max(shape.minimum ?? 1, 1), false].find((value) => allows(shape, value)) ?? WORD;
  }

  /** The least that a field of this shape takes, and is not empty. */
  filled(shape: Shape | undefined, field: readonly (string | null)[], levels = MOST_REQUIRED_LEVELS): Value {
    const below = (key: string | null, part: Shape | undefined) => this.filled(part, [...field, key], levels - 1);
    if (shape?.items) return [below(null, shape.items)];
    if (!shape?.types?.includes("map"))
      return this.scalar(field.filter((key) => key !== null).slice(-1), { field, as: "value", shape });
    if (field.at(-1) === "tcpSocket") return new Map([["port", FIRST_PORT]]);
    if (field.at(-2) === "volumes" && levels === MOST_REQUIRED_LEVELS) return new Map([["emptyDir", new Map()]]);
    if (levels === 0) return new Map();
    const parts = [...(shape.properties ?? [])];
    const needed = parts.filter(
      ([key, { isRequired }]) => isRequired || /^(?:name|key|image|containers|spec|template|tcpSocket)$/.test(key),
    );
    if (!shape.properties) return new Map([[WORD, WORD]]);
    return new Map(needed.map(([key, part]) => [key, below(key, part)]));
  }

  #sectionOf(keys: readonly string[]): string {
    const words = keys.map((key) => labelOf(key.replace(/(?:Name|Image|Path)$/, "")));
    const telling = words.findLast(
      (word) => !/^(?:name|image|repository|repo|path|mount|global|containers|)$/.test(word),
    );
    if (!telling || telling.length <= LONGEST_NAME) return telling ?? this.#app;
    return telling.slice(0, LONGEST_NAME + 1).replace(/-[^-]*$|.$/, "");
  }

  #portFor(keys: readonly string[]): number {
    const id = keys.join();
    if (!this.#ports.has(id)) this.#ports.set(id, FIRST_PORT + this.#ports.size);
    return this.#ports.get(id)!;
  }
}
