import { asText, fromBase64 } from "../credentials/base64.ts";
import { type Credential, findCredentials, startSearch } from "../credentials/find.ts";
import type { Known } from "../credentials/known.ts";
import { rolesIn } from "../fields/credentials.ts";
import { pathName } from "../fields/path.ts";
import { printScalar } from "../fields/quoting.ts";
import { childShape, type Shape } from "../fields/shape.ts";
import type { SavedChart, Withheld, WorkspaceDocument } from "./document.ts";
import { applySplices, isMarker, markerFor, markersIn, type Spelling, SPELLINGS } from "./markers.ts";
import { isBinary, type TextPlace, visitTexts } from "./texts.ts";

interface Clues {
  /** Credentials that the texts alone would not give away. */
  known: Known;
  /** Tells where that chart's values land. */
  shapeOf: (chart: SavedChart) => Shape | undefined;
}

const HARMLESS_BINARY = /\.(?:png|jpe?g|gif|ico|webp|woff2?|ttf)$/i;
/** Documents and sample values, which templates do not read. */
const UNREAD_FILE =
  /\.(?:md|gotmpl)$|^(?:ci|tests|unittests|docs|example[^/]*)\/|^[^/]*(?:-values|values[-.](?!schema)[^/]+)\.ya?ml$/i;
/** Charts are full of stock passwords that are also ordinary words, and of keys that prose makes look like one. */
const WORDS = /^(?:[a-z ._/:-]*|.{0,6})$/i;
const MOST_PLACES = 5;

/** A comment in a template is printed, and one in a values file is not. */
function isUnread({ path, valuesOf }: TextPlace, credential?: Credential): boolean {
  if (path === "templates/NOTES.txt") return true;
  if (path === "values.schema.json" && credential?.path?.at(-1) === "description") return true;
  if (path !== undefined && !path.startsWith("templates/") && UNREAD_FILE.test(path)) return true;
  return credential !== undefined && !credential.path && valuesOf !== undefined;
}

/** What the recipient is to type, and how to turn that into what stands here. */
function spelled(
  { value, path, isWhole, start, end }: Credential,
  text: string,
  plain: ReadonlyMap<string, [string, Spelling]>,
): [string, Spelling] {
  const other = plain.get(value);
  if (other) return other;
  const decoded = isWhole && path?.at(-2) === "data" ? asText(fromBase64(value) ?? "") : undefined;
  if (decoded && SPELLINGS.BASE64(decoded) === value) return [decoded, "BASE64"];
  const isInUrl = text[end] === "@" && text[start - 1] === ":";
  if (isInUrl && SPELLINGS.URL(value) === value) return [value, "URL"];
  const isBare = text.slice(start, end) === value && !/["']/.test(text.charAt(start - 1)) && !value.includes("\n");
  return [value, isBare && printScalar(value, false) !== value ? "BARE" : ""];
}

/** From each encoded form of a credential to the credential. */
const encodedForms = (known: Known) =>
  new Map(
    known.flatMap((value) =>
      (["BASE64", "URL"] as const)
        .map((spelling): [string, [string, Spelling]] => [SPELLINGS[spelling](value), [value, spelling]])
        .filter(([encoded]) => encoded !== value),
    ),
  );

function nameOf({ path, name, isWhole }: Credential, { valuesOf }: TextPlace, known: Known): string {
  const dotted = path && valuesOf && pathName([...valuesOf.prefix, ...path]);
  const ownName = path?.includes(name) ? "" : name;
  const whole = ownName ? `${dotted} (${ownName})` : dotted;
  const full = (dotted && (isWhole ? whole : `${ownName || "credential"} in ${dotted}`)) || name;
  // A key can be a credential too.
  return full === "" || findCredentials(full, { known }).length > 0 ? "Credential" : full;
}

/** Puts a marker in the place of each credential, and lists them. Equal credentials share a number. */
export async function withhold(document: WorkspaceDocument, clues: Clues): Promise<WorkspaceDocument> {
  // Two versions of a chart have most of their files in common.
  const searches = new Map<Shape | undefined, Map<string, ReturnType<typeof startSearch>>>();
  function find(text: string, { valuesOf }: TextPlace, known?: Known): Credential[] {
    const shape = valuesOf?.prefix.reduce(childShape, clues.shapeOf(valuesOf.chart));
    const byText = searches.get(shape) ?? searches.set(shape, new Map()).get(shape)!;
    const search = byText.get(text) ?? byText.set(text, startSearch(text, shape && rolesIn(shape))).get(text)!;
    return search(known).filter(({ value }) => !isMarker(value));
  }

  // What is a credential in one place is one in all the others, so they are gathered first.
  const isOwn = (value: string) => document.files.some(({ text }) => text.includes(value));
  const values = new Set(clues.known.filter((value) => !isMarker(value) && (!WORDS.test(value) || isOwn(value))));
  const marked = new Set<number>();
  await visitTexts(document, {
    text(text, place) {
      for (const { number } of markersIn(text)) marked.add(number);
      for (const credential of find(text, place)) {
        const [value] = spelled(credential, text, new Map());
        if (place.path === undefined || !WORDS.test(value)) values.add(value);
      }
      return text;
    },
  });
  const known = [...values];
  const plain = encodedForms(known);

  const listed = new Map<string | Uint8Array, Withheld>();
  const firstNumber = [...marked].reduce((most, number) => Math.max(most, number), 0) + 1;
  function numberOf(
    value: string | Uint8Array,
    { label }: TextPlace,
    about: Omit<Withheld, "number" | "places">,
  ): number {
    const entry = listed.get(value) ?? { number: firstNumber + listed.size, ...about, places: [] };
    listed.set(value, entry);
    if (entry.isOptional && !about.isOptional) Object.assign(entry, about, { places: [] });
    if (entry.places.length < MOST_PLACES && !entry.places.includes(label)) entry.places.push(label);
    return entry.number;
  }

  const masked = await visitTexts(document, {
    text(text, place) {
      const splices = find(text, place, known).map((credential) => {
        const [value, spelling] = spelled(credential, text, plain);
        const about = { name: nameOf(credential, place, known), isOptional: isUnread(place, credential) || undefined };
        return { ...credential, text: markerFor(numberOf(value, place, about), spelling) };
      });
      return applySplices(text, splices);
    },
    file(bytes, place) {
      if (!isBinary(bytes) || HARMLESS_BINARY.test(place.label)) return undefined;
      const about = { name: place.label.split("/").at(-1)!, isFile: true, isOptional: isUnread(place) || undefined };
      return new TextEncoder().encode(markerFor(numberOf(bytes, place, about)));
    },
  });

  const { manifest, ...view } = document.view;
  const namesCredential = manifest && [...values].some((value) => manifest.id.includes(value));
  return {
    ...masked,
    view: namesCredential ? view : document.view,
    withheld: [...document.withheld.filter(({ number }) => marked.has(number)), ...listed.values()],
  };
}
