import { childOf, sameValue, valueAt, withValueAt, type Value } from "../value.ts";
import { holds, itemsOf, objections, summary, textAt, type Guider } from "./guide.ts";

/** What the restricted Pod Security Standard asks of users, privileges, capabilities and seccomp. */
function restricted(context: Value, isContainer: boolean): Value {
  let result = context;
  const set = (value: Value | undefined, ...path: string[]) => (result = withValueAt(result, path, value) ?? null);
  set(true, "runAsNonRoot");
  if (childOf(context, "runAsUser") === 0) set(undefined, "runAsUser");
  if (textAt(context, "seccompProfile", "type") !== "Localhost") set("RuntimeDefault", "seccompProfile", "type");
  if (!isContainer) return result;

  set(false, "allowPrivilegeEscalation");
  if (childOf(context, "privileged") === true) set(false, "privileged");
  if (!itemsOf(valueAt(context, ["capabilities", "drop"])).includes("ALL")) set(["ALL"], "capabilities", "drop");
  const added = itemsOf(valueAt(context, ["capabilities", "add"]));
  const allowed = added.filter((capability) => capability === "NET_BIND_SERVICE");
  if (allowed.length < added.length) set(allowed, "capabilities", "add");
  return result;
}

export const securityContextGuide: Guider = (subject) => {
  const { value, shape } = subject;
  if (!holds(subject, "map") || childOf(value, "enabled") === false) return undefined;
  const isRoot = childOf(value, "runAsUser") === 0;
  const isAdmin = itemsOf(valueAt(value, ["capabilities", "add"])).includes("CAP_SYS_ADMIN");
  const escalation = childOf(value, "privileged") === true ? "privileged" : isAdmin && "CAP_SYS_ADMIN";
  const remarks = objections(
    isRoot && childOf(value, "runAsNonRoot") === true && "runAsUser 0 is root, so with runAsNonRoot nothing starts.",
    escalation &&
      childOf(value, "allowPrivilegeEscalation") === false &&
      `Kubernetes refuses ${escalation} while allowPrivilegeEscalation is off.`,
  );
  // A template that picks a few keys would drop the rest.
  if (!shape.properties?.has("seccompProfile")) return { remarks };
  const apply = (context: Value) => restricted(context, shape.properties?.has("allowPrivilegeEscalation") ?? false);
  if (!sameValue(apply(value), value))
    return { remarks, recipes: [{ label: "Apply restricted settings", inputs: [], apply }] };
  return {
    remarks: [summary("Has the user, privilege and seccomp settings of the restricted Pod Security Standard.")],
  };
};
