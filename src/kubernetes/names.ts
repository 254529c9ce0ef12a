/** Says why Kubernetes would refuse a text, or nothing if it would not. */
export type Rule = (text: string) => string | undefined;

const DNS_LABEL = /^[a-z\d](?:[a-z\d-]*[a-z\d])?$/;
const LABEL_WORD = /^[a-z\d](?:[\w.-]{0,61}[a-z\d])?$/i;

export const isSubdomain = (text: string): boolean =>
  text.length <= 253 && text.split(".").every((label) => DNS_LABEL.test(label));

export const rule =
  (holds: (text: string) => boolean, demand: string): Rule =>
  (text) =>
    holds(text) ? undefined : demand;

export const objectName = rule(
  isSubdomain,
  "A name has up to 253 lower-case letters, digits, and inner dashes and dots.",
);

export const dnsLabel = rule(
  (text) => text.length <= 63 && DNS_LABEL.test(text),
  "A name has up to 63 lower-case letters, digits and inner dashes.",
);

export const serviceName = rule(
  (text) => !dnsLabel(text) && /^[a-z]/.test(text),
  "A name has up to 63 lower-case letters, digits and inner dashes, and starts with a letter.",
);

/** All that is asked of the names of roles and their bindings. */
export const pathSegment = rule((text) => !/^\.\.?$|[/%]/.test(text), "A name has no slash or percent sign.");

export const containerPortName = rule(
  (text) => text.length <= 15 && DNS_LABEL.test(text) && /[a-z]/.test(text) && !text.includes("--"),
  "A port's name has up to 15 lower-case letters, digits and single inner dashes.",
);

export const portNumber = rule(
  (text) => /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65535,
  "A port is a number from 1 to 65535.",
);

export const portNumberOrName: Rule = (text) => (/^\d+$/.test(text) ? portNumber : containerPortName)(text);

export const labelKey = rule((text) => {
  const slash = text.indexOf("/");
  return LABEL_WORD.test(text.slice(slash + 1)) && (slash < 0 || isSubdomain(text.slice(0, slash)));
}, "A key is up to 63 letters, digits and inner dashes, dots or underscores, after an optional domain and slash.");

export const annotationKey: Rule = (text) => labelKey(text.toLowerCase());

export const labelValue = rule(
  (text) => text === "" || LABEL_WORD.test(text),
  "A label's value is up to 63 letters, digits and inner dashes, dots or underscores.",
);

export const envName = rule((text) => /^[ -<>-~]+$/.test(text), "A variable's name is printable ASCII without =.");

export const dataKey = rule(
  (text) => /^(?!\.$|\.\.)[\w.-]{1,253}$/.test(text),
  "A key has letters, digits, dashes, dots and underscores, and does not start with two dots.",
);

const isIpv4 = (text: string): boolean =>
  /^\d+(?:\.\d+){3}$/.test(text) && text.split(".").every((part) => Number(part) < 256);

export const hostName = rule(
  (text) => isSubdomain(text.replace(/^\*\./, "")) && !isIpv4(text),
  "A host is a lower-case domain name, without a scheme, port or path. It cannot be an IP address.",
);
