import { unescape } from "./literals.ts";
import { SyntaxFault } from "./tree.ts";

const DEFAULTS = {
  block_start_string: "{%",
  block_end_string: "%}",
  variable_start_string: "{{",
  variable_end_string: "}}",
  comment_start_string: "{#",
  comment_end_string: "#}",
  line_statement_prefix: "",
  line_comment_prefix: "",
  newline_sequence: "\n",
  trim_blocks: true,
  lstrip_blocks: false,
  keep_trailing_newline: false,
};

export type Settings = Readonly<typeof DEFAULTS>;

const HEADER = "#jinja2:";
const SETTING = /^(?:(True|False)|None|"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')$/;

const openersOf = (settings: Settings) => [
  settings.block_start_string,
  settings.variable_start_string,
  settings.comment_start_string,
];

/** Whether Ansible would template this text. It leaves any other as it is, line ends included. */
export function hasJinja(text: string, given?: Partial<Settings>): boolean {
  if (text.startsWith(HEADER)) return true;
  return given ? openersOf({ ...DEFAULTS, ...given }).some((mark) => text.includes(mark)) : /\{[{%#]/.test(text);
}

function splitPair(pair: string): [key: string, written: string] {
  const colon = pair.indexOf(":");
  if (colon === -1) throw new SyntaxFault(`the ${HEADER} header needs key:value pairs, but has '${pair.trim()}'`, 0);
  const [key, written] = [pair.slice(0, colon).trim(), pair.slice(colon + 1).trim()];
  // Even where a later pair replaces it.
  if (!SETTING.test(written) && !/^\d+$/.test(written)) parseSetting([key, written]);
  return [key, written];
}

function parseSetting([key, written]: [string, string]): [string, string | boolean] {
  if (!Object.hasOwn(DEFAULTS, key)) throw new SyntaxFault(`the ${HEADER} header has an unknown key '${key}'`, 0);
  const match = SETTING.exec(written);
  const value = match?.[1] ? match[1] === "True" : unescape(match?.[2] ?? match?.[3] ?? "", 0);
  const wantsText = typeof DEFAULTS[key as keyof Settings] === "string";
  if (
    !match ||
    wantsText !== (typeof value === "string") ||
    (value === "" && !(written === "None" && key.startsWith("line_")))
  )
    throw new SyntaxFault(
      `'${key}' in the ${HEADER} header must be ${wantsText ? "a quoted text" : "True or False"}`,
      0,
    );
  return [key, value];
}

/** The settings of a template, and the offset at which it starts after its header. */
export function readHeader(text: string, given?: Partial<Settings>): { settings: Settings; start: number } {
  const start = text.startsWith(HEADER) ? text.indexOf("\n") + 1 : 0;
  if (text.startsWith(HEADER) && !start) throw new SyntaxFault(`the ${HEADER} header must end with a line break`, 0);
  const pairs = new Map(start ? text.slice(HEADER.length, start).split(",").map(splitPair) : []);
  const settings: Settings = { ...DEFAULTS, ...given, ...Object.fromEntries(Array.from(pairs, parseSetting)) };
  if (!["\n", "\r\n", "\r"].includes(settings.newline_sequence))
    throw new SyntaxFault(`'newline_sequence' in the ${HEADER} header must be a line break`, 0);
  if (new Set(openersOf(settings)).size < 3)
    throw new SyntaxFault("the start strings of blocks, variables and comments must differ", 0);
  return { settings, start };
}
