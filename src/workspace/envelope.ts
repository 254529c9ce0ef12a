// A document as one line of text, `w1.LENGTH.DATA`: a link's fragment, or the content of a workspace file.
import { fromBytes, toBytes } from "../core/bytes.ts";
import { Failure, failure } from "../core/diagnostic.ts";
import { toJson } from "./content.ts";
import { damaged, readDocument, tooNew, type WorkspaceDocument } from "./document.ts";
import { type Bytes, decrypt, encrypt } from "./encryption.ts";
import { narrowed } from "./reach.ts";

type Carrier = "link" | "file";

const MIB = 1024 * 1024;

/** Of the document as JSON. */
export const MOST_BYTES: Record<Carrier, number> = { link: 32 * MIB, file: 256 * MIB };

/** Deflate expands at most a thousandfold, so one piece cannot get far past the limit. */
const PIECE_BYTES = 8 * 1024;

const tooLarge = (carrier: Carrier): Failure =>
  failure("limit", `This workspace is larger than the ${MOST_BYTES[carrier] / MIB} MiB that a ${carrier} may hold.`);

const collected = async (stream: ReadableStream<Bytes>): Promise<Bytes> =>
  new Uint8Array(await new Response(stream).arrayBuffer());

function decompressed(bytes: Bytes, carrier: Carrier): Promise<Bytes> {
  let [read, size] = [0, 0];
  const pieces = new ReadableStream<BufferSource>({
    pull: (stream) =>
      read < bytes.length ? stream.enqueue(bytes.subarray(read, (read += PIECE_BYTES))) : stream.close(),
  });
  const bounded = new TransformStream<Bytes, Bytes>({
    transform(piece, stream) {
      if ((size += piece.length) > MOST_BYTES[carrier]) throw tooLarge(carrier);
      stream.enqueue(piece);
    },
  });
  return collected(pieces.pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded)).catch(() => {
    throw size > MOST_BYTES[carrier] ? tooLarge(carrier) : damaged(carrier, "some of its characters have changed");
  });
}

/** Far more than a document has. Parsed, each takes many times the room of its few characters. */
const MOST_VALUES = 4_000_000;

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = toBytes('"\\,[{');

function hasTooManyValues(json: Bytes): boolean {
  let [values, isInString] = [0, false];
  for (let at = 0; at < json.length && values <= MOST_VALUES; at++) {
    const byte = json[at];
    if (byte === QUOTE) isInString = !isInString;
    else if (byte === BACKSLASH) at++;
    else if (!isInString && (byte === COMMA || byte === BRACKET || byte === BRACE)) values++;
  }
  return values > MOST_VALUES;
}

export interface Sealed {
  text: string;
  /** It is small enough to be opened as a link, however long that is. */
  fitsLink: boolean;
}

export async function seal(document: WorkspaceDocument, passphrase?: string): Promise<Sealed> {
  const json = new Blob([toJson(document)]);
  if (json.size > MOST_BYTES.file) throw tooLarge("file");
  const compressed = await collected(json.stream().pipeThrough(new CompressionStream("gzip")));
  const payload = passphrase === undefined ? compressed : await encrypt(compressed, passphrase);
  const data = btoa(fromBytes(payload)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // Chat programs take punctuation at the end of a link for part of the sentence.
  const end = "-_".includes(data.at(-1)!) ? "0" : "";
  const text = `${passphrase === undefined ? "w" : "e"}1.${data.length}.${data}${end}`;
  return { text, fitsLink: json.size <= MOST_BYTES.link };
}

const count = (number: number): string => number.toLocaleString("en");

const cutShort = (carrier: Carrier, detail: string): Failure =>
  failure("chart", `This ${carrier} is cut short${detail}. Copy all of it, or ask for it again as a file.`);

function payloadOf(text: string, carrier: Carrier): { isEncrypted: boolean; payload: Bytes } {
  const head = /^([we])(\d{1,6})(?:\.(\d{1,12})\.)?/.exec(text);
  if (!head) throw failure("chart", `This ${carrier} holds no Chartroom workspace.`);
  const [{ length: start }, kind, version, stated] = head;
  if (Number(version) > 1) throw tooNew(carrier, Number(version));
  if (stated === undefined) throw cutShort(carrier, "");
  const length = Number(stated);
  const data = text.slice(start, start + length);
  if (data.length < length) {
    throw cutShort(
      carrier,
      `: it lacks the last ${count(length - data.length)} of its ${count(start + length)} characters`,
    );
  }
  if (length % 4 === 1 || /[^\w-]/.test(data)) throw damaged(carrier, "some of its characters have changed");
  return { isEncrypted: kind === "e", payload: toBytes(atob(data.replaceAll("-", "+").replaceAll("_", "/"))) as Bytes };
}

/** Throws a `Failure`. `askPassphrase` is called until its answer is right, or it rejects. */
export async function unseal(
  text: string,
  carrier: Carrier,
  askPassphrase: (wasWrong: boolean) => Promise<string>,
): Promise<WorkspaceDocument> {
  const { isEncrypted, payload } = payloadOf(text, carrier);
  let compressed = isEncrypted ? undefined : payload;
  for (let tries = 0; !compressed; tries++) compressed = await decrypt(payload, await askPassphrase(tries > 0));
  const json = await decompressed(compressed, carrier);
  if (hasTooManyValues(json)) throw damaged(carrier, `it holds more than ${count(MOST_VALUES)} values`);
  try {
    return narrowed(readDocument(JSON.parse(new TextDecoder().decode(json)), carrier), carrier);
  } catch (error) {
    throw error instanceof Failure ? error : damaged(carrier, "it does not hold JSON");
  }
}
