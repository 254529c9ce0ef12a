import { type ByteString, decodeUtf8, encodeUtf8 } from "../../../core/bytes.ts";
import { failure } from "../../../core/diagnostic.ts";
import type { RenderOptions } from "../../dialect.ts";
import { fn, type TemplateFunction } from "../../gotemplate/function.ts";
import { Slice, Struct } from "../../gotemplate/values.ts";
import type { Behaviours } from "../behaviours.ts";
import { builtInApiVersions } from "./api-versions.ts";
import { TaggedStruct } from "./tagged-struct.ts";

const KUBE_VERSION = /^[\t\n\f\r ]*v?((?:0|[1-9]\d*)(?:\.\d+)+).*$/;

class KubeVersion extends Struct {
  /** Without any suffix. */
  readonly plain: ByteString;

  constructor(text: string, behaviours: Behaviours) {
    const numbers = KUBE_VERSION.exec(text)?.[1]!.split(".").map(BigInt);
    if (!numbers || numbers.some((number) => number >= 2n ** 64n)) {
      throw failure("option", `${JSON.stringify(text)} is not a Kubernetes version such as 1.33 or v1.33.2`);
    }
    const plain = `v${numbers.join(".")}`;
    const versions: Record<string, ByteString> = behaviours.keepsKubeVersionSuffix
      ? { Version: encodeUtf8(text.replace(/^v?/, "v")), normalizedVersion: plain }
      : { Version: plain };
    super(`${behaviours.capabilitiesPackage}.KubeVersion`, {
      ...versions,
      Major: String(numbers[0]),
      Minor: String(numbers[1]),
    });
    this.plain = plain;
  }

  override method(name: string): TemplateFunction | undefined {
    if (name === "String") return fn([], () => this.plain);
    return name === "GitVersion" ? fn([], () => this.fields.get("Version")!) : undefined;
  }
}

class VersionSet extends Slice {
  readonly #has = fn(["string"], (apiVersion, context) => {
    const found = this.items.includes(apiVersion);
    context.report({ type: "api", apiVersion: decodeUtf8(apiVersion), found });
    return found;
  });

  override method(name: string): TemplateFunction | undefined {
    return name === "Has" ? this.#has : undefined;
  }
}

const snakeCase = (name: string): string => name.replace(/\B[A-Z]/g, "_$&").toLowerCase();

export class Capabilities extends Struct {
  /** What a chart's `kubeVersion` is checked against. */
  readonly kubeVersion: ByteString;

  constructor({ kubeVersion, apiVersions = [] }: RenderOptions, behaviours: Behaviours) {
    const version = new KubeVersion(kubeVersion || behaviours.defaultKubeVersion, behaviours);
    const apis = [...builtInApiVersions(behaviours), ...apiVersions.map(encodeUtf8)];
    super(`*${behaviours.capabilitiesPackage}.Capabilities`, {
      KubeVersion: version,
      APIVersions: new VersionSet(`${behaviours.capabilitiesPackage}.VersionSet`, apis),
      HelmVersion: new TaggedStruct("version.BuildInfo", behaviours.buildInfo, snakeCase),
    });
    this.kubeVersion = version.plain;
  }

  override method(name: string): TemplateFunction | undefined {
    return name === "Copy" ? fn([], () => this) : undefined;
  }
}
