import { decodeUtf8 } from "../../core/bytes.ts";
import type { Call, Diagnostic, Location } from "../../core/diagnostic.ts";
import { excerptAround, positionAt } from "../../core/excerpt.ts";
import type { Fault, Place } from "../gotemplate/fault.ts";
import type { Source, TemplateSyntaxError } from "../gotemplate/syntax.ts";

const MOST_FAULTS = 50;

export const locationIn = ({ file, text }: Source, offset: number): Location => ({
  file: file!,
  ...positionAt(text, offset),
});

function placed(source: Source, offset: number): Pick<Diagnostic, "location" | "excerpt"> {
  const location = locationIn(source, offset);
  return { location, excerpt: excerptAround(source.text, location.line!, location.column) };
}

export const syntaxDiagnostic = (error: TemplateSyntaxError, source: Source): Diagnostic => ({
  severity: "error",
  code: "template-syntax",
  message: decodeUtf8(error.message),
  ...placed(source, error.offset),
});

const isInFile = ({ template }: Place): boolean => template.source.file !== undefined;

/** The calls behind `places[0]`. Text given to `tpl` lies in no file, so its calls are placed at the `tpl`. */
function callChainOf(places: readonly Place[]): Call[] {
  return places.slice(1).map((_, i) => {
    const { template, offset } = places.slice(i + 1).find(isInFile)!;
    const name = isInFile(places[i]!) ? decodeUtf8(places[i]!.template.name) : "tpl";
    return { name, location: locationIn(template.source, offset) };
  });
}

export function faultDiagnostic({ code, message, places, valuePath }: Fault): Diagnostic {
  const inFile = places.slice(places.findIndex(isInFile));
  const { template, offset } = places[0]!;
  const { line } = positionAt(template.source.text, offset);
  const inText =
    inFile.length < places.length && code !== "demand" ? ` (on line ${line} of the text given to tpl)` : "";
  return {
    severity: "error",
    code,
    message: decodeUtf8(message).trim() + inText,
    ...placed(inFile[0]!.template.source, inFile[0]!.offset),
    ...(inFile.length > 1 && { callChain: callChainOf(inFile) }),
    ...(valuePath && { valuePath }),
  };
}

/**
 * The faults worth showing, from those of each file in order. The first is the one at which Helm stops. After a demand,
 * a file runs on with a value missing, so its other faults are likely to follow from that.
 */
export function distinctFaults(faultsByFile: readonly (readonly Fault[])[]): Fault[] {
  const distinct = new Map<string, Fault>();
  for (const faults of faultsByFile) {
    for (const fault of faults) {
      if (fault.code !== "demand" && faults[0] !== fault) continue;
      const { template, offset } = fault.places[0]!;
      const key = JSON.stringify([fault.message, template.name, offset, fault.valuePath]);
      if (!distinct.has(key)) distinct.set(key, fault);
    }
  }
  return [...distinct.values()].slice(0, MOST_FAULTS);
}
