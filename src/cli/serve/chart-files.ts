import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { failure } from "../../core/diagnostic.ts";
import type { ChartWrite } from "../../sources/served-protocol.ts";
import { onDisk } from "../disk.ts";
import { isWithin } from "../read-chart.ts";
import { digest, readRegularFile, replaceFile } from "./values-file.ts";

/** What Git keeps can run commands. The rest would leave the folder, or name a device or a stream on Windows. */
const FORBIDDEN_STEP = /^(?:[. ]*|\.git[. ]*|git~\d)$|[\\:\0]/i;

const exists = (path: string): boolean => fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** With every link followed, of a path that need not exist. */
const realPath = (root: string, steps: readonly string[]): string =>
  steps.reduce((folder, step) => {
    const next = join(folder, step);
    const real = exists(next) ? fs.realpathSync.native(next) : next;
    if (isWithin(real, root)) return real;
    throw failure("chart", `${steps.join("/")} lies behind a link that leads out of the chart`);
  }, root);

function placeOf(root: string, path: string): { entry: string; target: string } {
  const steps = path.split("/");
  const place = steps.some((step) => FORBIDDEN_STEP.test(step))
    ? undefined
    : { entry: join(realPath(root, steps.slice(0, -1)), steps.at(-1)!), target: realPath(root, steps) };
  if (place && !/[\\/]\.git(?:[\\/]|$)/i.test(place.target.slice(root.length))) return place;
  throw failure("chart", `${path} is not a path that a chart's file may be saved under`);
}

/** A link is removed, and not its target. So are the folders that this leaves empty. */
function remove(root: string, entry: string): void {
  fs.rmSync(entry, { force: true });
  for (let folder = dirname(entry); folder !== root && fs.readdirSync(folder).length === 0; folder = dirname(folder))
    fs.rmdirSync(folder);
}

/** Writes nothing if any of the files has changed since its `version`, and gives the paths of those. */
export function saveChartFiles(folder: string, writes: readonly ChartWrite[]): string[] {
  const root = onDisk("chart", `save to ${folder}`, () => fs.realpathSync.native(folder));
  const placed = writes.map((write) => ({
    ...write,
    ...onDisk("chart", `save ${write.path}`, () => placeOf(root, write.path)),
  }));
  // A new name may lead to the very file that is to go: through a link, or where names ignore case.
  const going = new Set(placed.filter(({ base64 }) => base64 === null).map(({ entry }) => entry));
  const heirs = new Map(placed.filter(({ base64 }) => base64 !== null).map(({ target, entry }) => [target, entry]));
  const steps = placed.map(({ path, version, base64, entry, target }) =>
    onDisk("chart", `save ${path}`, () => {
      const previous = fs.statSync(target, { throwIfNoEntry: false });
      const found = previous ? digest(readRegularFile(target)) : null;
      const bytes = base64 === null ? undefined : Buffer.from(base64, "base64");
      const isDone = found === (bytes ? digest(bytes) : null);
      const isStale = !isDone && found !== version && !(bytes && going.has(target));
      if (previous && !isDone) fs.accessSync(target, fs.constants.W_OK);
      return { path, entry, target, previous, bytes, isDone, isStale };
    }),
  );
  const stale = steps.filter(({ isStale }) => isStale).map(({ path }) => path);
  if (stale.length > 0) return stale;

  // Deletions come last, so that a rename which fails halfway loses nothing.
  const pending = steps.filter(({ isDone }) => !isDone).sort((a, b) => Number(!a.bytes) - Number(!b.bytes));
  for (const { path, entry, target, previous, bytes } of pending) {
    onDisk("chart", `save ${path}`, () => {
      if (!bytes) return heirs.has(entry) ? fs.renameSync(entry, heirs.get(entry)!) : remove(root, entry);
      fs.mkdirSync(dirname(target), { recursive: true });
      if (previous) replaceFile(target, bytes, previous);
      else fs.writeFileSync(target, bytes, { flag: "wx", flush: true });
    });
  }
  return [];
}
