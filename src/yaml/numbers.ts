/** The shortest digits that identify a float, laid out as Go's `%g` does. */
export function shortestFloat(value: number, bits: 32 | 64): string {
  const rounded = bits === 32 ? Math.fround(value) : value;
  if (!Number.isFinite(rounded)) return Number.isNaN(rounded) ? "NaN" : rounded > 0 ? "+Inf" : "-Inf";
  if (rounded === 0) return Object.is(rounded, -0) ? "-0" : "0";
  const shortest = bits === 32 ? shortestFloat32(rounded) : rounded;
  const size = Math.abs(shortest);
  return size >= 1e-4 && size < 1e6 ? String(shortest) : shortest.toExponential().replace(/(?<=e[+-])(?=\d$)/, "0");
}

function shortestFloat32(value: number): number {
  for (let digits = 1; ; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) !== value) continue;
    // Halfway between two candidates, JavaScript takes the larger and Go the even one.
    const [, kept, exponent] = /^(.*[02468]\.?)50*(e.*)$/.exec(value.toExponential(digits + 30)) ?? [];
    const even = kept?.replace(/\D/g, "").length === digits ? Number(kept + exponent!) : candidate;
    return Math.fround(even) === value ? even : candidate;
  }
}

/** A float as YAML spells it. */
export function yamlFloat(value: number, bits: 32 | 64): string {
  const text = shortestFloat(value, bits);
  return text === "NaN" ? ".nan" : text === "+Inf" ? ".inf" : text === "-Inf" ? "-.inf" : text;
}
