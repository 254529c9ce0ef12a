import { failure } from "../../../core/diagnostic.ts";
import { ChartQuota } from "./archive-quota.ts";
import { BrokenArchive, GzipReader } from "./archive-gzip.ts";
import { readTar } from "./archive-tar.ts";

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** What people have in hand when they think that they have a chart. */
function whyNoArchive(bytes: Uint8Array, name: string): string {
  const start = String.fromCharCode(...bytes.subarray(0, 512));
  if (start === "") return "it is empty";
  if (/<(!doctype html|html|head|body)\b/i.test(start)) return "it is an HTML page; download the .tgz that it links to";
  if (start.startsWith("version https://git-lfs")) return "it is a Git LFS pointer; run `git lfs pull`";
  if (start.startsWith("PK\x03\x04")) return "it is a zip file; unpack it and open the folder";
  if (start.startsWith("ustar", 257)) return "it is a tar file that is not gzipped; unpack it and open the folder";
  if (/\.ya?ml$/i.test(name)) return "it is a YAML file; open the chart's folder or its .tgz";
  return "it is not gzipped";
}

/** Drops the first folder, whatever it is called, as Helm does. */
function pathInChart(entry: string): string {
  const [folder, ...rest] = entry.split(entry.includes("\\") ? "\\" : "/");
  const relative = rest.join("/");
  const refuse = (why: string): Error => new BrokenArchive(`its entry ${JSON.stringify(entry)} ${why}`);
  if (relative.startsWith("/")) throw refuse("has an absolute path");

  const segments: string[] = [];
  for (const segment of relative.split("/")) {
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  const path = segments.join("/");
  if (path === "" || folder === "Chart.yaml") throw refuse("is not in a folder; pack the chart with `helm package`");
  if (path.startsWith("..")) throw refuse("leads out of the chart");
  if (/^[a-z]:\//i.test(path)) throw refuse("has an absolute path");
  return path;
}

/** The files of a chart's .tgz, by their paths in the chart. As in Helm, a link is an empty file. */
export function unpackArchive(bytes: Uint8Array, name: string, quota = new ChartQuota()): Map<string, Uint8Array> {
  try {
    if (!isGzip(bytes)) throw new BrokenArchive(whyNoArchive(bytes, name));
    const files = new Map<string, Uint8Array>();
    const admit = (entry: string, size: number): void => quota.admit(`${name}/${entry}`, size);
    readTar(new GzipReader(bytes), admit, (entry, content) => files.set(pathInChart(entry), content));
    if (files.size === 0) throw new BrokenArchive("it holds no files");
    return files;
  } catch (error) {
    if (!(error instanceof BrokenArchive)) throw error;
    throw failure("archive", `${name} is not a usable chart archive: ${error.message}`);
  }
}
