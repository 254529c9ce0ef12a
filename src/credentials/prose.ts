import type { Range } from "./leaves.ts";
import { type Found, isStandIn } from "./shapes.ts";

const MENTION = /pass(?:word|phrase|wd)|\bpwd?\b|token|secret|api[ _-]?key|\blogin\b/i;
/** Set off by blanks, quotes or brackets, and without the punctuation of its sentence. */
const WORD = /(?<=[\s"'`(])[^\s"'`()]{7,200}[^\s"'`().,;:](?=[.,;:]*(?:[\s"'`)]|$))/g;
/** An address, a path, a key, a setting, or a name with a number for one of its words. */
const SOMETHING_ELSE = /[/=:<>[\]{}|]|\.\w|^-|^(?:(?:[a-z]+|\d)[-_])+(?:[a-z]+|\d)$/i;
const TERM =
  /base(?:32|64)|sha-?\d+|md5|(?:aes|rsa|rfc|pkcs|utf|[ehr]s)[-#]?\d+|x509|ed25519|k8s|oauth2|argon2|pbkdf2|s3|ec2|route53|v\d/gi;

const looksLikePassword = (word: string): boolean =>
  !SOMETHING_ELSE.test(word) && !isStandIn(word) && /[A-Za-z]\S*\d|\d\S*[A-Za-z]/.test(word.replace(TERM, ""));

/** "The password for admin is X", or "# was X" beside one. Nothing but the end of its clause may follow. */
const STATED =
  /(?:pass(?:word|phrase|wd)|\bpwd?\b)(?: (?:for|of)(?: \S+){1,3}?)?(?::[^#]{0,200}#+)? (?:is(?: now)?|was|used to be|(?:changed|set|reset) to) (["'`]?)([A-Za-z]{4,200})\1(?=[.,;!)]?(?:\s*$| [(#-])|[.,;] )/dgi;
/** What a sentence says of a password: that it is required, optional, empty or stored elsewhere. */
const PREDICATE =
  /^(?:\w+(?:ed|ing|[ai]ble|ive|ly|[ao]ry|[ae]nt|al|less|where|tion)|(?:un|re)?(?:set|kept|known|given|taken|chosen|written|hidden|shown|read|built|lost|left|made|safe)|(?:in)?(?:valid|correct|secure)|empty|blank|random|wrong|weak|strong|short|long|secret|static|public|private|unique|plain(?:text)?|clear(?:text)?|default|below|above|here|there|that|this|then|also|from|with|only|always|never|used)$/i;

/** Of letters alone, which only the sentence gives away. */
const statedIn = (line: string): Range[] =>
  Array.from(line.matchAll(STATED)).flatMap(({ 2: word = "", indices }) => {
    const [start, end] = indices![2]!;
    return PREDICATE.test(word) || isStandIn(word) ? [] : { start, end };
  });

/** In a comment, after its line has spoken of a password: `password: x # was Hunter2abc`. */
export function passwordsInComment(text: string, { start, end }: Range): Found[] {
  const lineStart = text.lastIndexOf("\n", start) + 1;
  const mention = text.slice(lineStart, end).search(MENTION);
  if (mention < 0) return [];
  const from = lineStart + mention;
  const line = text.slice(from, end);
  return Array.from(line.matchAll(WORD))
    .flatMap(({ 0: word, index }) => (looksLikePassword(word) ? { start: index, end: index + word.length } : []))
    .concat(statedIn(line))
    .map((range) => ({ start: from + range.start, end: from + range.end }))
    .filter((range) => range.start >= start);
}
