import { counted } from "../../core/wording.ts";
import { bytesInWords, parseQuantity } from "../../kubernetes/quantity.ts";
import { childOf, isCollection, isMap } from "../value.ts";
import { holds, isTemplate, objections, summary, textAt, type Guider, type Remark } from "./guide.ts";

const MEBIBYTE = 1024 ** 2;

function cpuRemarks(text: string): Remark[] {
  const cores = parseQuantity(text);
  if (cores === undefined || cores < 0) return objections("CPU is a number of cores or millicores, as 0.5 or 500m.");
  if (/[A-Z]i?$/.test(text)) return objections(`${text} is ${counted(cores, "core")}. Millicores end in m.`);
  if (cores > 0 && cores < 0.001) return objections("Kubernetes counts CPU in steps of 1m.");
  return [summary(counted(cores, "core"))];
}

function sizeRemarks(text: string, isBareNumberBytes: boolean): Remark[] {
  const bytes = parseQuantity(text);
  if (bytes === undefined || bytes < 0) return objections("A size is a number and a unit, as 512Mi or 2Gi.");
  const isTiny = bytes > 0 && bytes < MEBIBYTE;
  if (isTiny && /\d$/.test(text) && !isBareNumberBytes) return [];
  if (isTiny && /[\dm]$/.test(text))
    return objections(`${text} is ${bytesInWords(bytes)}. For mebibytes, write ${text.replace(/m$/, "")}Mi.`);
  return text.endsWith("i") ? [] : [summary(bytesInWords(bytes))];
}

const quantityGuide =
  (remarksOn: (text: string, isWhole: boolean) => Remark[]): Guider =>
  ({ value, shape }) => {
    const text = textAt(value);
    if (text === "" || isTemplate(text)) return undefined;
    // Where the value is only a part of the field, the template may add the unit.
    return { remarks: remarksOn(text, !shape.landing?.isPart) };
  };

export const cpuGuide = quantityGuide((text, isWhole) => (isWhole ? cpuRemarks(text) : []));

export const sizeGuide = quantityGuide(sizeRemarks);

export const resourcesGuide: Guider = (subject) => {
  const { value } = subject;
  const isAmounts = (key: string) => {
    const amounts = childOf(value, key) ?? null;
    return amounts === null || (isMap(amounts) && ![...amounts.values()].some(isCollection));
  };
  if (!holds(subject, "map") || !isAmounts("requests") || !isAmounts("limits")) return undefined;
  const requests = childOf(value, "requests");
  const excesses = [...(isMap(requests) ? requests.keys() : [])].map((name) => {
    const [request, limit] = [textAt(requests, name), textAt(value, "limits", name)];
    const isAbove = (parseQuantity(request) ?? -Infinity) > (parseQuantity(limit) ?? Infinity);
    return isAbove && `The ${name} request, ${request}, is above its limit, ${limit}. Kubernetes refuses that.`;
  });
  return { remarks: objections(...excesses) };
};
