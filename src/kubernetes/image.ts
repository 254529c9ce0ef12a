interface ImageReference {
  /** With the registry, if it has one. */
  name: string;
  tag: string | undefined;
  digest: string | undefined;
}

export function splitImage(reference: string): ImageReference {
  const [tagged = "", digest] = reference.split("@");
  const colon = tagged.lastIndexOf(":");
  // A colon before the last slash sets off a registry's port.
  if (colon <= tagged.lastIndexOf("/")) return { name: tagged, tag: undefined, digest };
  return { name: tagged.slice(0, colon), tag: tagged.slice(colon + 1), digest };
}

export const isTag = (text: string): boolean => /^\w[\w.-]{0,127}$/.test(text);

/** Whichever registry it comes from. */
export const isImageOf = (repository: string, reference: string): boolean =>
  `/${splitImage(reference).name}`.endsWith(`/${repository}`);
