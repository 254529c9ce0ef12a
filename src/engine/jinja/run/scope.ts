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
  /** At the top of a template or block: the names that it sets before any use there, and has not yet set. */
  pending: Set<string> | undefined;
  isBlock = false;

  /** With a template, it is the top scope of that one. With neither, it is for the host's variables. */
  constructor(parent?: Scope, template?: Template) {
    this.parent = parent;
    this.uncaptured = template ? undefined : parent?.uncaptured;
    this.variables = parent || template ? parent?.variables : this;
    this.lineage = parent && !template ? parent.lineage : { templates: template ? [template] : [], top: this };
  }

  set(name: string, value: Value): void {
    this.names.set(name, value);
    this.pending?.delete(name);
  }

  /** Such a name is undefined in loops and macros, whatever lies further out. */
  isPending(name: string): boolean {
    if (this.pending?.has(name)) return true;
    return (
      !this.isBlock && !this.names.has(name) && this.parent?.lineage === this.lineage && this.parent.isPending(name)
    );
  }

  ownerOf(name: string): Scope | undefined {
    if (this.names.has(name)) return this;
    let scope = this.parent;
    for (; scope && !scope.names.has(name); scope = scope.parent) spend(1);
    return scope;
  }
}
