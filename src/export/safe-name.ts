const LONGEST_STEM = 120;
/** Windows takes these for devices, whatever follows the dot. */
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/;

/** Safe as one step of a path on any system, in a shell and in a .gitignore. */
export const safeName = (text: string): string =>
  text
    .slice(0, LONGEST_STEM)
    .toLowerCase()
    .replace(/[^a-z\d._]+/g, "-")
    .replace(/^[.-]+|[.-]+$/g, "")
    .replace(DEVICE, "$&_") || "unnamed";
