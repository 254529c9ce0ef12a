import { spend, visit } from "../../../core/budget.ts";
import { isArray, isObject, type Json, type JsonObject, SchemaError } from "./json.ts";
import { type Draft, KEYWORDS, regexFault } from "./keywords.ts";

export interface SchemaOptions {
  /** See `parseUrl`. */
  strictUrlHosts: boolean;
  /** A reference to an unknown `urn:` accepts anything, where it would otherwise be an error. */
  skipsUrnReferences: boolean;
}

/** A schema with an address of its own, and the names within it. */
export interface Resource {
  readonly address: string;
  readonly draft: Draft;
  readonly root: JsonObject;
  readonly anchors: Map<string, JsonObject>;
  readonly dynamicAnchors: Map<string, JsonObject>;
}

export type Schema = boolean | JsonObject;

const REFERENCE_KEYWORDS = ["$ref", "$recursiveRef", "$dynamicRef"] as const;

export type ReferenceKeyword = (typeof REFERENCE_KEYWORDS)[number];

/** Where a schema stands in the document. */
export interface Place {
  readonly schema: JsonObject;
  readonly resource: Resource;
  readonly parent: Place | undefined;
  /** The steps down from the parent. */
  readonly keyword: string;
  readonly member: string | undefined;
  /** What its references lead to. */
  targets: Partial<Record<ReferenceKeyword, Schema>> | undefined;
  /** Helm looks at references only in schemas that it can reach. These are the places to see to if it reaches this one. */
  dependents: Place[] | undefined;
}

/** Where Helm pretends that the file is. */
const HOME = "file:///values.schema.json";

const DRAFTS = new Map<string, Draft>([
  ["schema", 2020],
  ["draft/2020-12/schema", 2020],
  ["draft/2019-09/schema", 2019],
  ["draft-07/schema", 7],
  ["draft-06/schema", 6],
  ["draft-04/schema", 4],
]);

/** Helm links these even beside a `$ref` that, before draft 2019-09, hides them. */
const LINKED_BESIDE_REF = new Set(["contains", "propertyNames", "if", "then", "else"]);

const escapeStep = (step: string): string => step.replaceAll("~", "~0").replaceAll("/", "~1");

function pointerTo(parent: Place | undefined, keyword: string, member?: string): string {
  if (!parent) return "#";
  const above = pointerTo(parent.parent, parent.keyword, parent.member);
  return `${above}/${keyword}${member === undefined ? "" : `/${escapeStep(member)}`}`;
}

const faultAt = (place: Place, keyword: string, problem: string): SchemaError =>
  new SchemaError(`${pointerTo(place, keyword)} ${problem}`);

const withoutFragment = (reference: string): string => reference.split("#", 1)[0]!;

function idOf(schema: JsonObject, draft: Draft): string | undefined {
  const id = draft < 2019 && "$ref" in schema ? undefined : schema[draft === 4 ? "id" : "$id"];
  return typeof id === "string" ? id : undefined;
}

function fragmentOf(reference: string): string | undefined {
  try {
    return decodeURIComponent(reference.slice(withoutFragment(reference).length + 1));
  } catch {
    return undefined;
  }
}

/** A relative address means nothing against a `urn:`, and leaves it as it is. */
const resolveAddress = (address: string, base: string): string =>
  address !== "" && URL.canParse(address, base) ? new URL(address, base).href : base;

const isLeftover = (parent: Place | undefined, keyword: string): boolean =>
  parent !== undefined &&
  (KEYWORDS[parent.resource.draft].get(keyword)?.holds === "leftover" || isLeftover(parent.parent, parent.keyword));

/** Whether Helm, having reached the parent, goes on to this schema. */
function isLinked({ parent, keyword }: Place): boolean {
  if (!parent || !KEYWORDS[parent.resource.draft].get(keyword)?.holds) return false;
  const { schema } = parent;
  if (parent.resource.draft < 2019 && "$ref" in schema && !LINKED_BESIDE_REF.has(keyword)) return false;
  if (keyword === "then" || keyword === "else") return "if" in schema && schema.if !== (keyword === "else");
  if (keyword === "additionalItems") return isArray(schema.items);
  return keyword !== "definitions" && keyword !== "$defs" && keyword !== "contentSchema";
}

/** A schema file that Helm accepts, with its references resolved. */
export class SchemaDocument {
  readonly root: Schema;
  readonly options: SchemaOptions;
  readonly skippedReferences = new Set<string>();
  /** Whether any schema in it asks what the others have evaluated. */
  tracksEvaluation = false;
  readonly #places = new Map<JsonObject, Place>();
  readonly #resources = new Map<string, Resource>();

  constructor(json: Json, options: SchemaOptions) {
    this.options = options;
    this.root = this.#index(json, undefined, "", undefined, 0);
    this.#link();
  }

  placeOf(schema: JsonObject): Place {
    return this.#places.get(schema)!;
  }

  /** Checks a schema and those inside it against their draft, and notes their places and names. */
  #index(json: Json, parent: Place | undefined, keyword: string, member: string | undefined, depth: number): Schema {
    visit(depth);
    if (!isObject(json)) {
      const takesFlags = parent?.resource.draft !== 4 || keyword.startsWith("additional");
      if (typeof json === "boolean" && takesFlags) return json;
      if (isLeftover(parent, keyword)) return true;
      const expected = takesFlags ? "an object, true or false" : "an object";
      throw new SchemaError(`${pointerTo(parent, keyword, member)} must be a schema: ${expected}`);
    }
    if (this.#places.has(json)) return json;
    const isNamed = "$id" in json || "id" in json || "$schema" in json;
    const resource = parent && !isNamed ? parent.resource : this.#resourceFor(json, parent, keyword, member);
    const place: Place = { schema: json, resource, parent, keyword, member, targets: undefined, dependents: undefined };
    this.#places.set(json, place);
    const keywords = KEYWORDS[resource.draft];
    for (const name in json) {
      const rule = keywords.get(name);
      if (!rule) continue;
      const value = json[name]!;
      const fault = rule.fault?.(value, json, this.options.strictUrlHosts);
      if (fault && !isLeftover(parent, keyword)) throw faultAt(place, name, fault);
      // No metaschema checks a leftover, so any string names an anchor there.
      if (fault && !(typeof value === "string" && (name === "$anchor" || name === "$dynamicAnchor"))) {
        Reflect.deleteProperty(json, name);
        continue;
      }
      if (rule.holds === "members" || (rule.holds === "either" && isArray(value))) {
        for (const key in value as JsonObject) {
          const inner = (value as JsonObject)[key]!;
          if (name !== "dependencies" || !isArray(inner)) this.#index(inner, place, name, key, depth + 1);
        }
      } else if (rule.holds) this.#index(value, place, name, undefined, depth + 1);
      if (name !== "type" && name !== "description") this.#note(place, name, value);
    }
    return json;
  }

  #note(place: Place, keyword: string, value: Json): void {
    switch (keyword) {
      case "id":
      case "$id": {
        const name = fragmentOf(idOf(place.schema, place.resource.draft) ?? "");
        if (name === undefined) throw faultAt(place, keyword, "has a broken % escape");
        if (name && !name.startsWith("/")) this.#addAnchor(place, keyword, name);
        break;
      }
      case "$dynamicAnchor":
        place.resource.dynamicAnchors.set(value as string, place.schema);
        this.#addAnchor(place, keyword, value as string);
        break;
      case "$anchor":
        this.#addAnchor(place, keyword, value as string);
        break;
      case "unevaluatedItems":
      case "unevaluatedProperties":
        this.tracksEvaluation = true;
        break;
      case "$ref":
      case "$recursiveRef":
      case "$dynamicRef":
      case "patternProperties":
        for (let above = place; ; above = above.parent!) {
          spend(2);
          (above.dependents ??= []).push(place);
          if (!isLinked(above)) break;
        }
    }
  }

  #addAnchor(place: Place, keyword: string, name: string): void {
    const { anchors } = place.resource;
    if ((anchors.get(name) ?? place.schema) !== place.schema)
      throw faultAt(place, keyword, `repeats the name "${name}"`);
    anchors.set(name, place.schema);
  }

  #draftOf(schema: JsonObject, fallback: Draft, pointer: () => string): Draft {
    const uri = schema.$schema;
    if (typeof uri !== "string") return fallback;
    const known = DRAFTS.get(/^(?:https?:\/\/)?json-schema\.org\/([^#]*)#?$/.exec(uri)?.[1] ?? "");
    if (known) return known;
    if (!this.#skips(uri)) throw new SchemaError(`${pointer()}/$schema names no draft of JSON Schema: "${uri}"`);
    return DRAFTS.get(/json-schema\.org\/([^#]*)/.exec(uri)?.[1] ?? "") ?? fallback;
  }

  #resourceFor(schema: JsonObject, parent: Place | undefined, keyword: string, member: string | undefined): Resource {
    const pointer = () => pointerTo(parent, keyword, member);
    const outer = parent?.resource;
    const addressIn = (draft: Draft) => withoutFragment(idOf(schema, draft) ?? "");
    const stated = this.#draftOf(schema, outer?.draft ?? 2020, pointer);
    // Only a schema with an address of its own can change the draft.
    const draft = outer && addressIn(stated) === "" ? outer.draft : stated;
    if (outer && addressIn(draft) === "") return outer;
    spend(100);
    const address = resolveAddress(addressIn(draft), outer?.address ?? HOME);
    if (this.#resources.has(address)) throw new SchemaError(`${pointer()} repeats the id "${addressIn(draft)}"`);
    const resource = { address, draft, root: schema, anchors: new Map(), dynamicAnchors: new Map() };
    this.#resources.set(address, resource);
    return resource;
  }

  #skips(uri: string): boolean {
    const isSkipped = /^https?:/i.test(uri) || (this.options.skipsUrnReferences && /^urn:/i.test(uri));
    if (isSkipped) this.skippedReferences.add(withoutFragment(uri));
    return isSkipped;
  }

  #link(): void {
    const reached = new Set<Schema>([this.root]);
    const resources = new Set<Resource>();
    const reach = (schema: Schema, place: Place) => {
      reached.add(schema);
      if (resources.has(place.resource)) return;
      resources.add(place.resource);
      reached.add(place.resource.root);
      place.resource.dynamicAnchors.forEach((anchored) => reached.add(anchored));
    };
    for (const schema of reached) {
      if (typeof schema === "boolean") continue;
      reach(schema, this.placeOf(schema));
      for (const place of this.placeOf(schema).dependents ?? []) {
        spend(2);
        if (!place.targets) Object.values(this.#resolveAll(place)).forEach((target) => reach(target, place));
      }
    }
  }

  #resolveAll(place: Place): NonNullable<Place["targets"]> {
    const { schema, resource } = place;
    // From draft 7, the metaschema has seen to these.
    const fault = resource.draft < 7 && !("$ref" in schema) && regexFault(Object.keys(schema.patternProperties ?? {}));
    if (fault) throw faultAt(place, "patternProperties", fault);
    place.targets = {};
    for (const keyword of REFERENCE_KEYWORDS) {
      if (keyword in schema && KEYWORDS[resource.draft].has(keyword))
        place.targets[keyword] = this.#resolve(place, keyword);
    }
    return place.targets;
  }

  #resolve(place: Place, keyword: ReferenceKeyword): Schema {
    const reference = place.schema[keyword] as string;
    spend(20 + reference.length);
    const address = resolveAddress(withoutFragment(reference), place.resource.address);
    const resource = address === HOME ? this.placeOf(this.root as JsonObject).resource : this.#resources.get(address);
    if (!resource) {
      if (this.#skips(address)) return true;
      throw faultAt(place, keyword, `refers to "${reference}", but Helm reads no other file of a chart as a schema`);
    }
    const fragment = fragmentOf(reference);
    const target =
      fragment === "" || fragment?.startsWith("/") ? this.#follow(resource, fragment) : resource.anchors.get(fragment!);
    if (target === undefined) throw faultAt(place, keyword, `refers to "${reference}", which is not in the schema`);
    return target;
  }

  /** A pointer may lead anywhere, such as into the `$defs` that draft 7 does not know. What it finds is checked now. */
  #follow(resource: Resource, pointer: string): Schema | undefined {
    if (/~(?![01])/.test(pointer)) return undefined;
    let json: Json = resource.root;
    let holder = this.placeOf(resource.root);
    let steps = "";
    for (const step of pointer.split("/").slice(1)) {
      const known = isObject(json) && this.#places.get(json);
      steps = known ? step : `${steps}/${step}`;
      holder = known || holder;
      const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
      const inner: Json | undefined = isArray(json)
        ? json[/^\+?\d+$/.test(key) ? Number(key) : -1]
        : isObject(json) && Object.hasOwn(json, key)
          ? json[key]
          : undefined;
      if (inner === undefined) return undefined;
      json = inner;
    }
    return this.#index(json, holder, steps, undefined, 0);
  }
}
