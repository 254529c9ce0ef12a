import { visit } from "../../core/budget.ts";
import type { Destination, PathPattern, PossibleResource } from "../../engine/destinations.ts";
import type { ApiField, Catalogue } from "../../kubernetes/schemas/catalogue.ts";
import type { Schema } from "../../kubernetes/schemas/schema.ts";
import { firstFacts } from "../merge-shapes.ts";
import type { Shape, ValueType } from "../shape.ts";
import { meaningOfField } from "./field-meanings.ts";

const TYPES = new Map<string | undefined, readonly ValueType[]>([
  ["string", ["string"]],
  ["integer", ["integer"]],
  ["number", ["number"]],
  ["boolean", ["boolean"]],
  ["object", ["map"]],
  ["array", ["list"]],
]);

/** The schema leaves the keys of `limits` and `requests` open. */
const COMPUTE_AMOUNTS = ["cpu", "memory", "ephemeral-storage"];

/** A destination, with what Kubernetes says of it. */
export interface Target extends Destination {
  /** Undefined where no schema has the field. */
  shape: Shape | undefined;
  landing: NonNullable<Shape["landing"]>;
}

/** A field of a resource. Many values land in one, so each is looked up once. */
interface Place {
  found: ApiField | undefined;
  name: string;
  below: Map<PathPattern[number], Place>;
  facts?: { url: string | undefined; shape: Shape | undefined };
}

/** Turns the schemas of fields into shapes, which all values that land there share. */
export class ApiShapes {
  readonly #catalogue: Catalogue;
  readonly #resources = new Map<PossibleResource, Place>();
  readonly #shapes = new Map<Schema, Map<string, Shape>>();

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
  }

  targetOf({ resource, field, as }: Destination): Target {
    let place = this.#resources.get(resource);
    if (!place) {
      const found = this.#catalogue.resource(resource.apiVersions, resource.kind);
      this.#resources.set(resource, (place = { found, name: resource.kind, below: new Map() }));
    }
    for (const key of field) place = place.below.get(key) ?? this.#addBelow(place, key);
    const { found, name } = place;
    place.facts ??= {
      url: found && this.#catalogue.urlOf(found),
      // The whole of a resource is no field, and would bring its status along.
      shape: found && field.length > 0 ? this.#shapeOf(found.schema, field, 0) : undefined,
    };
    const { url, shape } = place.facts;
    return { resource, field, as, shape, landing: { field: name, url, isPart: as === "part" } };
  }

  #addBelow({ found, name, below }: Place, key: PathPattern[number]): Place {
    const isItem = key === null && !(found && this.#catalogue.resolve(found.schema).type === "object");
    const place = {
      found: found && this.#catalogue.child(found, key),
      name: name + (isItem ? "[]" : `.${key ?? "*"}`),
      below: new Map(),
    };
    below.set(key, place);
    return place;
  }

  #shapeOf(reference: Schema, field: PathPattern, depth: number): Shape {
    visit(depth);
    const schema = this.#catalogue.resolve(reference);
    const meaning = meaningOfField(field, schema);
    const isItem = field.at(-1) === null;
    const known = this.#shapes.get(schema) ?? new Map<string, Shape>();
    const variant = `${meaning} ${isItem}`;
    if (known.has(variant)) return known.get(variant)!;

    const { enum: choices, minimum, maximum, description, properties, additionalProperties, items } = schema;
    const shape = firstFacts({
      types: typesOf(schema),
      choices,
      minimum,
      maximum,
      description,
      meaning,
    });
    this.#shapes.set(schema, known.set(variant, shape));
    const below = (key: string | null, child: Schema) => this.#shapeOf(child, [...field.slice(-2), key], depth + 1);
    if (items) shape.items = below(null, items);
    if (additionalProperties) shape.others = below("", additionalProperties);
    if (properties) {
      // Only an item is always given whole. Elsewhere a default or a template may add what is required.
      const required = new Set(isItem ? schema.required : []);
      const entries = Object.entries(properties).map(([key, child]): [string, Shape] => {
        const part = below(key, child);
        const amount = child.additionalProperties;
        if (amount && field.at(-1) === "resources" && (key === "limits" || key === "requests")) {
          const amounts = properties.claims ? COMPUTE_AMOUNTS : ["storage"];
          part.properties = new Map(amounts.map((each) => [each, this.#shapeOf(amount, [key, each], depth + 2)]));
        }
        return [key, required.has(key) ? { ...part, isRequired: true } : part];
      });
      shape.properties = new Map(entries);
    }
    return shape;
  }
}

function typesOf(schema: Schema): readonly ValueType[] | undefined {
  if (schema.format === "quantity") return ["string", "number"];
  return schema["x-kubernetes-int-or-string"] ? ["integer", "string"] : TYPES.get(schema.type);
}
