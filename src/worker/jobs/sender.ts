import { proxy } from "comlink";
import type { Known } from "../../credentials/known.ts";
import type { Shape } from "../../fields/shape.ts";
import type { FieldTree } from "../../fields/tree.ts";
import type { ChartSource } from "../../sources/chart-source.ts";
import { editedSource } from "../../workspace/chart.ts";
import type { SavedChart, Withheld, WorkspaceDocument } from "../../workspace/document.ts";
import { seal, type Sealed } from "../../workspace/envelope.ts";
import { chartsOf, narrowed } from "../../workspace/reach.ts";
import { shareable } from "../../workspace/shareable.ts";
import { withhold } from "../../workspace/withhold.ts";
import { Exporter, type ExportInput } from "./exporter.ts";
import { FieldReader } from "./field-reader.ts";
import type { Settings } from "../protocol.ts";
import { rendererFor } from "../render-request.ts";

/** What the page has already learnt. */
interface PageClues {
  known: Known;
  /** Of the open chart's values, if it says where they land. */
  shape: Shape | undefined;
}

export interface Shared extends Sealed {
  withheld: Withheld[];
}

async function treeOf(source: ChartSource, { helmVersion }: Settings): Promise<FieldTree> {
  const reader = new FieldReader();
  const declared = reader.declare(await rendererFor(source).describe(), helmVersion);
  return (await reader.enrich(source).catch(() => undefined)) ?? declared;
}

/** Makes links, files and exports. A document's charts must have their sources. */
export class Sender {
  file(document: WorkspaceDocument): Promise<Sealed> {
    return seal(narrowed(document, "file"));
  }

  async encrypted(document: WorkspaceDocument, passphrase: string): Promise<Shared> {
    return { ...(await seal(await shareable(document), passphrase)), withheld: [] };
  }

  async withheld(document: WorkspaceDocument, { known, shape }: PageClues): Promise<Shared> {
    const shared = await shareable(document);
    const shapes = new Map<SavedChart, Shape>();
    for (const [at, chart] of chartsOf(shared).entries()) {
      const studied = async () => (await treeOf(await editedSource(chartsOf(document)[at]!), document.settings)).shape;
      shapes.set(chart, (at === 0 && shape) || (await studied()));
    }
    const masked = await withhold(shared, { known, shapeOf: (chart) => shapes.get(chart) });
    return { ...(await seal(masked)), withheld: masked.withheld };
  }

  /** Without a tree that says where values land, it works one out, so that no credential is missed. */
  async exporter({ tree, ...input }: Omit<ExportInput, "tree"> & Partial<ExportInput>) {
    return proxy(new Exporter({ ...input, tree: tree ?? (await treeOf(input.source, input.settings)) }));
  }
}
