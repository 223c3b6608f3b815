// JSON Schema, reduced to the few shapes that the API is made of.
//
// A shape's `kind` is "record" (with `name` and `fields`), "term" (`name`, `values`), "list" (`item`),
// "boolean", "integer", "number", "string", "mixed" (text or a number, as dice are) or "any".

export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
export const isPlain = (shape) => shape.kind !== "record" && shape.kind !== "list";
export const innermost = (shape) => (shape.item ? innermost(shape.item) : shape);
export const fieldOf = (shape, name) => shape?.fields?.find((field) => field.name === name);

export const valueAt = (value, path) => path.reduce((inner, step) => inner?.[step], value);
export const shapeAt = (shape, path) =>
  path.reduce((inner, step) => inner?.item ?? fieldOf(inner, step)?.shape, shape);

/** Every record in a value, each before those inside it, as `{shape, value, path}`. */
export function* recordsIn(shape, value, path = []) {
  if (shape.item && Array.isArray(value)) {
    for (const [place, item] of value.entries()) yield* recordsIn(shape.item, item, [...path, place]);
  } else if (shape.fields && isRecord(value)) {
    yield { shape, value, path };
    for (const field of shape.fields) yield* recordsIn(field.shape, value[field.name], [...path, field.name]);
  }
}

export class Shapes {
  #schemas;
  #czechHelp;
  #named = new Map();

  /** `czechHelp` has texts by a record's name and then by its field's. */
  constructor(schemas, czechHelp = {}) {
    this.#schemas = schemas;
    this.#czechHelp = czechHelp;
  }

  /** The record or term of that name, if any operation has it. */
  named(name) {
    return this.#named.get(name);
  }

  of(schema) {
    if (schema.$ref) return this.#byName(schema.$ref.split("/").pop());
    if (schema.anyOf) {
      const options = schema.anyOf.filter((option) => option.type !== "null");
      if (options.length === 1) return this.of(options[0]);
      return { kind: "mixed", format: options.find((option) => option.format)?.format };
    }
    if (schema.type === "array")
      return {
        kind: "list",
        item: this.of(schema.items),
        minimum: schema.minItems,
        maximum: schema.maxItems,
      };
    if (schema.type === "object") return { kind: "any" };
    if (schema.type === "string") return { kind: "string", maxLength: schema.maxLength };
    return { kind: schema.type ?? "any", minimum: schema.minimum, maximum: schema.maximum };
  }

  #byName(name) {
    if (this.#named.has(name)) return this.#named.get(name);
    const schema = this.#schemas[name];
    if (!schema.enum && !schema.properties) return this.of(schema);
    const shape = schema.enum
      ? { kind: "term", name, values: schema.enum }
      : { kind: "record", name, isState: schema["x-state"] === true };
    this.#named.set(name, shape);
    if (schema.enum) return shape;
    shape.fields = Object.entries(schema.properties).map(([field, property]) => ({
      name: field,
      shape: this.of(property),
      help: property.description ?? "",
      translations: { cs: this.#czechHelp[name]?.[field] },
      required: schema.required.includes(field),
      fallback: property.default,
      defaultFrom: property["x-default-from"],
      insteadOfState: property["x-instead-of-state"],
    }));
    // A record that comes out and has a twin that goes in can be sent back.
    if (`${name}Input` in this.#schemas) {
      shape.input = this.#byName(`${name}Input`);
      // A record that never comes out as null is, when left out going in, a blank one.
      for (const field of shape.input.fields) field.isNeverNull = "$ref" in schema.properties[field.name];
    }
    return shape;
  }
}

/** Whether a form for the shape can show the value. */
export function fits(shape, value) {
  if (value == null) return true;
  if (shape.kind === "list") return Array.isArray(value);
  if (shape.kind === "record") return isRecord(value);
  return shape.kind === "boolean" ? typeof value === "boolean" : typeof value !== "object";
}

/**
 * A new item for a list. A record that requires nothing starts with its leading term chosen, because one that is
 * left blank, such as a resistance to no particular type, stands for them all.
 */
export function newItem(shape) {
  const [first] = shape.fields ?? [];
  const isOpen = first?.shape.kind === "term" && first.fallback === undefined;
  return isOpen && !shape.fields.some((field) => field.required)
    ? { [first.name]: blank(first.shape) }
    : blank(shape);
}

/** The least that a new value of the shape should hold. */
export function blank(shape) {
  if (shape.kind === "record") {
    const required = shape.fields.filter((field) => field.required);
    return Object.fromEntries(required.map((field) => [field.name, blank(field.shape)]));
  }
  if (shape.kind === "list") return [];
  if (shape.kind === "boolean") return false;
  return shape.values?.[0] ?? null;
}
