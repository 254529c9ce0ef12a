import { useChart } from "../../state/chart.ts";
import { useLayers } from "../../state/layers.ts";
import { copyText, messageOf, notify } from "../../state/notice.ts";
import { printManifest } from "../../state/rendering.ts";
import { markDownloaded } from "../../state/saving.ts";
import { showProblems } from "../../state/view.ts";

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers start reading only after the user has chosen where to save.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function latestManifest(): Promise<string> {
  const manifest = await printManifest().catch((error: unknown) => {
    throw new Error(`The renderer was stopped because ${messageOf(error)}.`);
  });
  if (manifest !== undefined) return manifest;
  showProblems();
  throw new Error("The chart does not render with these values.");
}

function activeLayer() {
  const { layers, active } = useLayers.getState();
  return { ...layers[active]!, index: active };
}

export async function downloadManifest(): Promise<void> {
  const name = useChart.getState().chart?.description.name;
  try {
    download(`${name}-rendered.yaml`, await latestManifest());
  } catch (error) {
    notify("danger", `Nothing was downloaded. ${messageOf(error)}`);
  }
}

export function downloadValues(): void {
  const { name, text, index } = activeLayer();
  download(name.split(/[\\/]/).at(-1)!, text);
  markDownloaded(index, text);
}

export const copyManifest = (): Promise<void> => copyText("the manifests", latestManifest());

export const copyValues = (): Promise<void> => copyText(activeLayer().name, activeLayer().text);
