interface ImageReference {
  /** With the registry, if it has one. */
  name: string;
  tag: string | undefined;
  digest: string | undefined;
}

export function splitImage(reference: string): ImageReference {
  const [tagged = "", digest] = reference.split(/@(.*)/s);
  const colon = tagged.lastIndexOf(":");
  // A colon before the last slash sets off a registry's port.
  if (colon <= tagged.lastIndexOf("/")) return { name: tagged, tag: undefined, digest };
  return { name: tagged.slice(0, colon), tag: tagged.slice(colon + 1), digest };
}

export const isTag = (text: string): boolean => /^\w[\w.-]{0,127}$/.test(text);

const HOST_LABEL = /^[a-z\d](?:[a-z\d-]*[a-z\d])?$/i;
const PATH_PART = /^[a-z\d]+(?:(?:\.|__?|-+)[a-z\d]+)*$/;
const DIGEST = /^sha(?:256:[\da-f]{64}|384:[\da-f]{96}|512:[\da-f]{128})$/;
const LONGEST_PATH = 255;

function isRegistry(text: string): boolean {
  const host = text.replace(/:\d+$/, "");
  return /^\[[\da-f:]+\]$/i.test(host) || host.split(".").every((label) => HOST_LABEL.test(label));
}

/** Why a node would not take a reference, as a clause. */
export function faultOfImage(image: string): string | undefined {
  const { name, tag, digest } = splitImage(image);
  if (image.includes("://")) return "it starts with a scheme";
  if (tag !== undefined && !isTag(tag)) return tag === "" ? "its tag is empty" : "its tag is not valid";
  if (digest !== undefined && !DIGEST.test(digest)) return "its digest is not valid";
  const parts = name.split("/");
  if (parts.length > 1 && isRegistry(parts[0]!)) parts.shift();
  if (parts.join("/").length > LONGEST_PATH) return "its name is too long";
  if (parts.includes("")) return "a part of its name is empty";
  if (parts.every((part) => PATH_PART.test(part))) return undefined;
  return parts.at(-1)!.includes(":")
    ? "it has two tags"
    : "its name may hold only lower-case letters, digits and separators";
}

/** Whichever registry it comes from. */
export const isImageOf = (repository: string, reference: string): boolean =>
  `/${splitImage(reference).name}`.endsWith(`/${repository}`);
