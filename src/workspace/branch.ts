import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { isSameContent } from "./chart.ts";
import type { WorkspaceDocument } from "./document.ts";
import { digestOf, PART_FIELDS, type PartField } from "./parts.ts";
import { type Database, database, keysBelow, type Place, type Row, type RowKey, tidy, updateRow } from "./store.ts";

const newId = (): string => bytesToHex(randomBytes(12));

/** A missing field is the same as an undefined one. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (a instanceof Uint8Array && b instanceof Uint8Array) return isSameContent(a, b);
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  return Object.keys({ ...a, ...b }).every((key) => isSame(Reflect.get(a, key), Reflect.get(b, key)));
}

type Parts = Pick<WorkspaceDocument, PartField>;

function split({ chart, baseline, shelved, definitions, ...document }: WorkspaceDocument) {
  const parts: Parts = { chart: { ...chart, edits: [] }, baseline, shelved, definitions };
  return { document, parts, edits: chart.edits.length > 0 ? chart.edits : undefined };
}

const workIn = ({ document, parts, edits }: Pick<Row, "document" | "parts" | "edits">) => ({
  ...document,
  view: undefined,
  ...parts,
  edits,
});

/**
 * One tab's saves of one workspace. Each writes a new row and deletes the row that it grew from, so tabs never overwrite
 * each other: if two carry on from one row, both results stay. A save waits for no answer before it commits, so it holds
 * even if the tab dies at once.
 */
export class Branch {
  readonly #workspace: string;
  readonly #id = newId();
  readonly #origin: RowKey | undefined;
  #saves = 0;
  #unsent = 0;
  /** The row that was last sent, unless that failed. */
  #latest: Row | undefined;
  #digested: { parts: Parts; digests: Row["parts"] } | undefined;
  /** The parts that storage has for as long as it has the row that the next save replaces. */
  #stored: ReadonlySet<string>;
  #written = Promise.resolve(false);
  #turn: Promise<unknown> = Promise.resolve();

  constructor(origin?: { row: Row; document: WorkspaceDocument }) {
    this.#workspace = origin?.row.key[0] ?? newId();
    this.#origin = origin?.row.key;
    this.#latest = origin?.row;
    this.#digested = origin && { parts: split(origin.document).parts, digests: origin.row.parts };
    this.#stored = new Set(origin && Object.values(origin.row.parts));
  }

  /** What `latestRow` needs to find this tab's work. */
  get place(): Place {
    return { workspace: this.#workspace, branch: this.#saves === 0 && this.#origin ? this.#origin[1] : this.#id };
  }

  /** A save is still waiting for a digest or for the database, and would go with the tab. */
  get hasUnsent(): boolean {
    return this.#unsent > 0;
  }

  /** Tells whether this save has parted ways with another tab, which carried on from the same row. */
  async save(whole: WorkspaceDocument, about: Pick<Row, "chart" | "isBlank">): Promise<boolean> {
    const { document, parts, edits } = split(whole);
    this.#unsent++;
    // Saves are sent in order, though a new part takes a while to digest.
    const sending = this.#turn.then(async () => {
      const content = { document, parts: await this.#digestsOf(parts), edits };
      const latest = this.#latest;
      if (latest && isSame(workIn(latest), workIn(content))) return { stored: this.#touch(latest, document.view) };
      const key: RowKey = [this.#workspace, this.#id, ++this.#saves];
      this.#written = this.#write(await database(), { key, ...about, usedAt: Date.now(), ...content }, parts);
      return { stored: this.#written };
    });
    this.#turn = sending.catch(() => undefined).then(() => this.#unsent--);
    return (await sending).stored;
  }

  async #digestsOf(parts: Parts): Promise<Row["parts"]> {
    const known = this.#digested;
    const digests = {} as Row["parts"];
    for (const field of PART_FIELDS) {
      const isKnown = known && isSame(known.parts[field], parts[field]);
      digests[field] = isKnown ? known.digests[field] : await digestOf(parts[field]);
    }
    this.#digested = { parts, digests };
    return digests;
  }

  async #touch({ key }: Row, view: WorkspaceDocument["view"]): Promise<false> {
    // The view is no work, but it is not saved if the work before it was not.
    await this.#written;
    await updateRow(key, (row) => ({ ...row, usedAt: Date.now(), document: { ...row.document, view } })).catch(
      () => undefined,
    );
    return false;
  }

  async #write(open: Database, row: Row, parts: Parts): Promise<boolean> {
    const missing = PART_FIELDS.filter((field) => !this.#stored.has(row.parts[field]));
    const assumed = new Set(Object.values(row.parts).filter((key) => this.#stored.has(key)));
    this.#stored = assumed;
    try {
      const transaction = open.transaction(["workspaces", "parts"], "readwrite");
      const workspaces = transaction.objectStore("workspaces");
      const sent = Promise.all([
        workspaces.getAllKeys(keysBelow(this.#workspace)),
        ...missing.map((field) => transaction.objectStore("parts").put(parts[field], row.parts[field])),
        workspaces.put(row),
        // The deletes come last, since a put that throws would leave them to be committed alone.
        workspaces.delete(IDBKeyRange.bound([this.#workspace, this.#id], row.key, false, true)),
        this.#origin && workspaces.delete(this.#origin),
        transaction.done,
      ]);
      transaction.commit();
      this.#latest = row;
      const [before] = await sent.catch((error: unknown) => {
        throw transaction.error ?? error;
      });
      const hadParent = before.some((key) => key[1] === this.#id || isSame(key, this.#origin));
      // Another tab has deleted that row or carried on from it, and its parts may have gone with it.
      if (!hadParent && assumed.size > 0) await putParts(open, row, parts);
      // Not before, or a save that follows a failed one would put a row without its parts in place of a whole one.
      const newest = Object.values(this.#latest?.parts ?? {});
      this.#stored = new Set([...this.#stored, ...Object.values(row.parts).filter((key) => newest.includes(key))]);
      // A chart that follows the disk would otherwise leave a whole copy behind at each change.
      if (hadParent && missing.length > 0) await tidy().catch(() => undefined);
      return !hadParent && before.length > 0;
    } catch (error) {
      if (this.#latest === row) this.#latest = undefined;
      this.#stored = new Set();
      throw error;
    }
  }
}

async function putParts(open: Database, row: Row, parts: Parts): Promise<void> {
  const { store, done } = open.transaction("parts", "readwrite");
  await Promise.all([done, ...PART_FIELDS.map((field) => store.put(parts[field], row.parts[field]))]);
}
