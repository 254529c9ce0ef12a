import { counted } from "../../core/wording.ts";
import type { JsonValue } from "../../engine/usage.ts";
import { portNumberOrName } from "../../kubernetes/names.ts";
import { childOf, fromJson, isBlank, withChild, type Value } from "../value.ts";
import { holds, isSet, itemsOf, objections, summary, textAt } from "./guide.ts";
import type { Guider, Input, Recipe } from "./guide.ts";
import { numberOrName } from "./network.ts";

const HANDLERS = ["httpGet", "tcpSocket", "exec", "grpc"];

const PORT: Input = { label: "Port", example: "8080 or http", rule: portNumberOrName };

/** A probe has one handler, so the new one replaces any other. */
const handlerRecipe = (label: string, key: string, inputs: Input[], make: (...answers: string[]) => JsonValue) =>
  ({
    label,
    inputs,
    apply: (probe, ...answers) =>
      withChild(
        HANDLERS.filter((other) => isSet(probe, other)).reduce(
          (rest, other) => withChild(rest, other, undefined),
          probe,
        ),
        key,
        fromJson(make(...answers)),
      ),
  }) satisfies Recipe;

const RECIPES = new Map([
  [
    "httpGet",
    handlerRecipe("HTTP", "httpGet", [{ label: "Path", initial: "/healthz" }, PORT], (path, port) => ({
      path,
      port: numberOrName(port),
    })),
  ],
  ["tcpSocket", handlerRecipe("TCP", "tcpSocket", [PORT], (port) => ({ port: numberOrName(port) }))],
  [
    "exec",
    handlerRecipe("Command", "exec", [{ label: "Shell command", example: "test -e /tmp/ready" }], (line) => ({
      command: ["sh", "-c", line],
    })),
  ],
]);

function actionOf(probe: Value, handler: string | undefined): string {
  const port = handler && textAt(probe, handler, "port");
  if (handler === "httpGet") return `Gets ${textAt(probe, handler, "path") || "/"} on port ${port}`;
  if (handler === "tcpSocket") return `Connects to port ${port}`;
  if (handler === "grpc") return `Calls gRPC on port ${port}`;
  return itemsOf(childOf(childOf(probe, "exec"), "command")).length > 0 ? "Runs its command" : "Checks";
}

function inWords(probe: Value, handler: string | undefined, field: string): string {
  const number = (key: string, usual: number) => Number(textAt(probe, key)) || usual;
  const [delay, period] = [number("initialDelaySeconds", 0), number("periodSeconds", 10)];
  const failures = number("failureThreshold", 3);
  const outcome = field.endsWith("readinessProbe")
    ? "the pod gets no traffic"
    : /(?:liveness|startup)Probe$/.test(field)
      ? "the container is restarted"
      : "it gives up";
  const start = delay > 0 ? `, starting after ${delay} s` : "";
  return `${actionOf(probe, handler)} every ${period} s${start}. After ${counted(failures, "failure")} in a row (about ${failures * period} s), ${outcome}.`;
}

export const probeGuide: Guider = (subject) => {
  const { value, shape } = subject;
  if (!holds(subject, "map") || childOf(value, "enabled") === false) return undefined;
  const handlers = HANDLERS.filter((key) => !isBlank(childOf(value, key)));
  // A probe that has timings alone gets its handler from the template.
  const takesHandler = handlers.length > 0 || isBlank(value) || HANDLERS.some((key) => childOf(value, key) === null);
  const remarks =
    handlers.length > 1
      ? objections(`A probe has one check, but this has ${handlers.join(" and ")}. Remove all but one.`)
      : [summary(inWords(value, handlers[0], shape.landing?.field ?? ""))];
  return {
    remarks: isBlank(value) ? [] : remarks,
    lead: handlers.length > 0 ? "Switch to" : "Check by",
    recipes: [...RECIPES].flatMap(([key, recipe]) => (takesHandler && !handlers.includes(key) ? [recipe] : [])),
  };
};
