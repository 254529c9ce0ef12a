// Tar libraries read asynchronously or all at once. A packed subchart is opened in the middle of a render, and a
// bomb must be refused from its headers.
import { type ByteString, decodeUtf8, fromBytes } from "../../../core/bytes.ts";
import { BrokenArchive, type GzipReader } from "./archive-gzip.ts";

const BLOCK = 512;

const PAX_HEADER = "x";
const PAX_GLOBAL_HEADER = "g";
const GNU_LONG_NAME = "L";
const GNU_LONG_LINK = "K";
const GNU_SPARSE = "S";
const FOLDER = "5";
/** Links, devices, folders and pipes: no content follows, whatever their size says. */
const BODILESS = "123456";

interface Header {
  name: ByteString;
  size: number;
  type: string;
}

const damaged = (): Error => new BrokenArchive("what it holds is not a tar file, or is damaged");

const untilNul = (text: ByteString): ByteString => text.split("\0", 1)[0]!;

function numberIn(field: ByteString): number {
  // GNU's binary form, for sizes that octal cannot hold.
  if (field[0] === "\x80")
    return field
      .slice(1)
      .split("")
      .reduce((sum, byte) => sum * 256 + byte.charCodeAt(0), 0);
  const digits = /^[ \0]*([0-7]*)[ \0]*$/.exec(field)?.[1];
  if (digits === undefined) throw damaged();
  return Number.parseInt(`0${digits}`, 8);
}

/** Undefined for the block of zeros that ends a tar. */
function parseHeader(block: Uint8Array): Header | undefined {
  const text = fromBytes(block);
  if (!/[^\0]/.test(text)) return undefined;
  block.fill(0x20, 148, 156);
  let checksum = 0;
  for (let i = 0; i < BLOCK; i++) checksum += block[i]!;
  if (checksum !== numberIn(text.slice(148, 156))) throw damaged();

  const name = untilNul(text.slice(0, 100));
  const prefix = text.startsWith("ustar\0", 257) ? untilNul(text.slice(345, 500)) : "";
  return { name: prefix ? `${prefix}/${name}` : name, size: numberIn(text.slice(124, 136)), type: text[156]! };
}

/** Each record is `LENGTH KEY=VALUE\n`, where the length counts the whole record. */
function parsePax(text: ByteString): Partial<Header> {
  const overrides: Partial<Header> = {};
  const recordStart = /(\d+) ([^=]+)=/y;
  for (let start = 0; start < text.length;) {
    recordStart.lastIndex = start;
    const match = recordStart.exec(text);
    const end = start + Number(match?.[1]);
    if (!match || end <= recordStart.lastIndex || text[end - 1] !== "\n") throw damaged();
    const key = match[2]!;
    const value = text.slice(recordStart.lastIndex, end - 1);
    if (key === "path" && value) overrides.name = value;
    if (key.startsWith("GNU.sparse.")) overrides.type = GNU_SPARSE;
    if (key === "size" && value) {
      if (!/^\d+$/.test(value)) throw damaged();
      overrides.size = Number(value);
    }
    start = end;
  }
  return overrides;
}

/** Shows every entry to `admit` before reading it, and hands each one that is not a folder to `take`. */
export function readTar(
  input: GzipReader,
  admit: (name: string, size: number) => void,
  take: (name: string, content: Uint8Array) => void,
): void {
  let overrides: Partial<Header> = {};
  while (!input.atEnd()) {
    const own = parseHeader(input.read(BLOCK));
    if (!own) return;
    const describesNext = own.type === PAX_HEADER || own.type === GNU_LONG_NAME || own.type === GNU_LONG_LINK;
    const header = describesNext ? own : { ...own, ...overrides };
    const name = decodeUtf8(header.name);
    if (header.type === GNU_SPARSE) throw new BrokenArchive(`its entry ${JSON.stringify(name)} is a sparse file`);

    const size = BODILESS.includes(header.type) ? 0 : header.size;
    admit(name, size);
    const content = input.read(size);
    input.read(-size & (BLOCK - 1));

    if (header.type === PAX_HEADER) overrides = { ...overrides, ...parsePax(fromBytes(content)) };
    else if (header.type === GNU_LONG_NAME) overrides.name = untilNul(fromBytes(content));
    else if (!describesNext) {
      overrides = {};
      const isFolder = header.type === FOLDER || (header.type === "\0" && name.endsWith("/"));
      if (!isFolder && header.type !== PAX_GLOBAL_HEADER) take(name, content);
    }
  }
}
