import { afterBom } from "../../fields/lines.ts";
import { valuesBytes } from "../../sources/values-text.ts";
import { useChart } from "../../state/chart/chart.ts";
import { currentConventions } from "../../state/chart/conventions.ts";
import { download } from "../../state/download.ts";
import { useLayers } from "../../state/values/layers.ts";
import { copyText, messageOf, notify } from "../../state/notice.ts";
import { printManifest } from "../../state/output/rendering.ts";
import { markDownloaded, useCopies } from "../../state/disk/saving.ts";
import { showProblems } from "../../state/view.ts";

const YAML = "application/yaml";

/** Rejects with what to tell the user where there is no output. */
export async function rendered<Output>(render: Promise<Output | undefined>): Promise<Output> {
  const output = await render.catch((error: unknown) => {
    throw new Error(`The renderer was stopped because ${messageOf(error)}.`);
  });
  if (output === undefined)
    throw new Error(`The ${currentConventions().words.subject} does not render with these values.`);
  return output;
}

const latestManifest = (): Promise<string> =>
  rendered(printManifest()).catch((error: unknown) => {
    showProblems();
    throw error;
  });

function activeLayer() {
  const { layers, active } = useLayers.getState();
  return layers[active]!;
}

export async function downloadManifest(): Promise<void> {
  const name = useChart.getState().chart?.description.name;
  try {
    download(`${name}-rendered.yaml`, await latestManifest(), YAML);
  } catch (error) {
    notify("danger", `Nothing was downloaded. ${messageOf(error)}`);
  }
}

export function downloadValues(): void {
  const { name, text, id } = activeLayer();
  download(name.split(/[\\/]/).at(-1)!, valuesBytes(text, useCopies.getState().copies.get(id)?.encoding), YAML);
  markDownloaded(id, text);
}

export const copyManifest = (): Promise<void> => copyText("the manifests", latestManifest());

/** Without its byte order mark, which would be pasted into the middle of something. */
export function copyValues(): Promise<void> {
  const { name, text } = activeLayer();
  return copyText(name, text.slice(afterBom(text)));
}
