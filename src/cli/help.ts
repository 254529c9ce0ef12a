import { version } from "../../package.json";
import { DEFAULT_PORT } from "./serve/port.ts";

export const VERSION = `chartroom ${version}\n`;

const CHART = `CHART is a folder, a .tgz, oci://HOST/PATH/NAME, the URL of a .tgz or of a folder on GitHub, NAME with --repo, or
REPO/NAME after \`helm repo add\`. A .yaml, .yml or .json file of plain manifests serves too, and so does the
folder of an Ansible role.

Published charts:
      --repo URL                 the Helm repository that holds the chart NAME
      --version VERSION          a version or a range (default: the newest release); NAME@VERSION also works
      --devel                    let the newest version be a prerelease
      --plain-http               talk to the registry without TLS
      --allow-host HOST[:PORT]   let downloads reach this private host too; repeat it or use commas
      --dependency-build         fetch missing dependencies by Chart.lock, and leave the folder as it is
      --dependency-update        the same, by their constraints alone`;

export const HELP = `Open a Helm chart in the browser, edit its values, and see what Helm would print.

Usage:
  chartroom [CHART|LINK] [flags]            serve the app on 127.0.0.1 and open a chart or a shared link
  chartroom template [NAME] CHART [flags]   print what \`helm template\` prints
  chartroom check [NAME] CHART [flags]      find what Kubernetes would refuse, and likely mistakes
  chartroom diff [NAME] OLD NEW [flags]     say what an upgrade would do, and show the changes

Add --help to a command for its flags.

${CHART}

Flags:
  -f, --values FILE   open a values file that the page can save; repeat it or use commas
      --port N        listen on this port (default ${DEFAULT_PORT}; 0 takes any free one)
      --no-open       print the address without opening a browser
  -h, --help          show this help
      --version       alone, show the version of Chartroom

Environment:
  HTTPS_PROXY, HTTP_PROXY, NO_PROXY   the proxy for downloads
  GH_TOKEN, GITHUB_TOKEN              for a private repository on GitHub; without them, the login of \`gh\`
  NO_COLOR                            no colour, even on a terminal
  CHARTROOM_DEBUG                     show the stack of a bug in Chartroom
`;

/** What every command that renders has in common. */
export const CHART_HELP = `${CHART}

Values, from the weakest to the strongest:
  -f, --values FILE              a values file, or - for standard input; repeat it or use commas
  -e, --extra-vars VARS          for an Ansible role: @FILE, NAME=VALUE or JSON; repeatable
      --set-json KEY=JSON,...    set JSON values; Helm 4 also takes one whole object
      --set KEY=VALUE,...        set integers, booleans, null, strings and {lists}
      --set-string KEY=VALUE,... set strings
      --set-file KEY=FILE,...    set strings to the contents of files
      --set-literal KEY=VALUE    set one string, with no escapes or commas to mind

The release and the cluster:
  -n, --namespace NAME           .Release.Namespace (default $HELM_NAMESPACE, or default)
      --is-upgrade               set .Release.IsUpgrade in place of .Release.IsInstall
      --kube-version VERSION     .Capabilities.KubeVersion
  -a, --api-versions VERSION     add to .Capabilities.APIVersions; repeat it or use commas
      --helm-version 3|4         behave as Helm 3.19 or 4.2 (default 4)

Rendering:
  -s, --show-only TEMPLATE       only this template or glob, such as templates/service.yaml; repeatable
      --include-crds             include the files in crds/
      --no-hooks                 leave out hooks
      --skip-tests               leave out test hooks
      --skip-schema-validation   do not check the values against values.schema.json
      --render-subchart-notes    gather the notes of subcharts too; as in Helm, notes are not printed
`;

export const TEMPLATE_HELP = `Print what \`helm template\` prints, without Helm.

Usage:
  chartroom template [NAME] CHART [flags]

NAME is the release's name (default release-name).

Flags:
      --output-dir FOLDER        write one file for each template in place of printing
  -h, --help                     show this help

${CHART_HELP}`;
