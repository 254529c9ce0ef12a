import { existsSync } from "node:fs";
import { addressIn, type Target, targetAt } from "../sources/address-text.ts";
import { hostOf, registryOrigin } from "../sources/reference.ts";
import { DEVELOPMENT_VERSIONS } from "../sources/versions.ts";
import { usageFailure } from "./flags.ts";
import type { Host } from "./host.ts";
import { endpointOf, namedHost } from "./network/addresses.ts";
import type { Access } from "./network/downloads.ts";
import { HelmRepositories } from "./network/helm-config.ts";
import type { Origin } from "./origin.ts";

export interface LocalChart {
  kind: "local";
  path: string;
}

function publishedAt(argument: string, { repo, version, devel }: Origin, { env }: Host): Target | undefined {
  const wanted = version ?? (devel ? DEVELOPMENT_VERSIONS : undefined);
  if (/^(https?|oci):\/\//.test(argument)) {
    if (repo) throw usageFailure("with --repo, name the chart by its name alone");
    return targetAt(argument, wanted);
  }
  // `NAME@VERSION` lets the two sides of a diff differ.
  const [, alias, name = argument, own] = /^(?:([^/]+)\/)?([^/@]+)(?:@(.+))?$/.exec(argument) ?? [];
  if (repo) return addressIn(repo, alias ? argument : name, own ?? wanted);
  const url = alias && !existsSync(argument) && new HelmRepositories(env).urlOf(alias);
  return url ? addressIn(url, name, own ?? wanted) : undefined;
}

/** A URL, a name with `--repo`, `REPO/NAME` for a repository that Helm knows, or else a path. */
export function targetOf(argument: string, origin: Origin, host: Host): Target | LocalChart {
  const target = publishedAt(argument, origin, host) ?? { kind: "local", path: argument };
  return target.kind === "oci" && origin.plainHttp ? { ...target, plainHttp: true } : target;
}

export function accessFor(target: Target | LocalChart | undefined, { allowedHosts = [] }: Origin): Access {
  const named = allowedHosts.map(namedHost);
  if (target?.kind === "github") return { named, plainHttp: [], gitHub: target.repository };
  if (!target || !("url" in target)) return { named, plainHttp: [] };
  const url = new URL(target.kind === "oci" ? registryOrigin(target) : target.url);
  return { named: [...named, endpointOf(url)], plainHttp: "plainHttp" in target ? [hostOf(target.url)] : [] };
}
