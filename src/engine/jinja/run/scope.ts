import { spend } from "../../../core/budget.ts";
import type { Template } from "../template.ts";
import type { Value } from "../values.ts";

/** What one template and those that it extends share. */
export interface Lineage {
  /** The template itself first, then each one that it extends. */
  readonly templates: Template[];
  readonly top: Scope;
}

export class Scope {
  readonly names = new Map<string, Value>();
  readonly parent: Scope | undefined;
  readonly lineage: Lineage;
  /**
   * The outermost scope, which keeps the host's variables once they are read, so that a change to one lasts for the
   * template. A template that was loaded without context has none.
   */
  readonly variables: Scope | undefined;
  /** Inside a `set` or `filter` block, the output around it. An include without context writes there, as in Jinja. */
  uncaptured: Value[] | undefined;
  isInBlock: boolean;

  /** With a template, it is the top scope of that one. With neither, it is for the host's variables. */
  constructor(parent?: Scope, template?: Template) {
    this.parent = parent;
    this.uncaptured = template ? undefined : parent?.uncaptured;
    this.isInBlock = !template && (parent?.isInBlock ?? false);
    this.variables = parent || template ? parent?.variables : this;
    this.lineage = parent && !template ? parent.lineage : { templates: template ? [template] : [], top: this };
  }

  ownerOf(name: string): Scope | undefined {
    if (this.names.has(name)) return this;
    let scope = this.parent;
    for (; scope && !scope.names.has(name); scope = scope.parent) spend(1);
    return scope;
  }
}
