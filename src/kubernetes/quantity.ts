const QUANTITY = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:([KMGTPE]i)|[eE]([+-]?\d+)|([numkMGTPE]))?$/;
const DECIMAL_SUFFIXES = ["n", "u", "m", undefined, "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/** The cores or bytes that `250m` or `1.5Gi` stands for. Undefined if the text is no quantity. */
export function parseQuantity(text: string): number | undefined {
  const [, digits, binary, exponent, decimal] = QUANTITY.exec(text) ?? [];
  if (digits === undefined) return undefined;
  if (binary) return Number(digits) * 1024 ** BINARY_SUFFIXES.indexOf(binary);
  // Read as one number, so that `100m` and `0.1` round alike.
  return Number(`${digits}e${exponent ?? (DECIMAL_SUFFIXES.indexOf(decimal) - 3) * 3}`);
}

export function bytesInWords(bytes: number): string {
  const power = Math.max(
    0,
    BINARY_SUFFIXES.findLastIndex((_, index) => bytes >= 1024 ** index),
  );
  const count = Number((bytes / 1024 ** power).toPrecision(4));
  return `${count} ${power > 0 ? `${BINARY_SUFFIXES[power]}B` : count === 1 ? "byte" : "bytes"}`;
}
