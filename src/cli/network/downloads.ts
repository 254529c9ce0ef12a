import { Catalogue, type DownloadedChart, type LocatedChart } from "../../sources/catalogue.ts";
import type { Remote } from "../../sources/download.ts";
import type { ChartStore } from "../../sources/published.ts";
import type { ChartAddress } from "../../sources/reference.ts";
import { withRegistryAuth } from "../../sources/registry-auth.ts";
import type { Host } from "../host.ts";
import { withGitHubLogin } from "./github-login.ts";
import { guardedFetch } from "./guarded-fetch.ts";
import { HelmRepositories } from "./helm-config.ts";
import { SYSTEM_NETWORK } from "./network.ts";
import { proxyFor } from "./proxy.ts";
import { registryLogins } from "./registry-logins.ts";

/** What the user allowed on the command line. */
export interface Access {
  /** The hosts that may have private addresses, each as `HOST` or `HOST:PORT`. */
  named: string[];
  /** The registries that may be sent a login unencrypted. */
  plainHttp: string[];
  /** The repository on GitHub that may be read with the user's token, as `OWNER/NAME`. */
  gitHub?: string;
}

/** The command's way to published charts: guarded, and signed with the user's credentials. */
export class Downloads implements ChartStore {
  readonly remote: Remote;
  readonly repositories: HelmRepositories;
  readonly #catalogue = new Catalogue();
  readonly #byDigest = new Map<string, DownloadedChart>();

  constructor({ env, network = SYSTEM_NETWORK }: Host, { named, plainHttp, gitHub }: Access) {
    const repositories = (this.repositories = new HelmRepositories(env));
    const guarded = guardedFetch({
      network,
      named,
      tlsFor: (url) => repositories.tlsFor(url),
      proxyFor: (url) => proxyFor(url, env),
    });
    const fetchOpenHost = gitHub ? withGitHubLogin(guarded, gitHub, env) : guarded;
    const fetch = repositories.signing(withRegistryAuth(fetchOpenHost, registryLogins(env, plainHttp)));
    this.remote = { fetch, fetchOpenHost };
  }

  locate(address: ChartAddress): Promise<LocatedChart> {
    return this.#catalogue.locate(this.remote, address);
  }

  async download(located: LocatedChart): Promise<DownloadedChart> {
    const chart = this.#byDigest.get(located.digest ?? "") ?? (await this.#catalogue.download(this.remote, located));
    this.#byDigest.set(chart.digest, chart);
    return chart;
  }
}
