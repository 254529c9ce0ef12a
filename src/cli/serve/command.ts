import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { Renderer } from "../../engine/renderer.ts";
import { loadChart } from "../../sources/published.ts";
import { FIND_PARAMETER } from "../../sources/served-protocol.ts";
import { linkFragment } from "../../workspace/fragment.ts";
import { accessFor, targetOf } from "../chart-argument.ts";
import { type Flags, parseFlags, usageFailure } from "../flags.ts";
import type { Host } from "../host.ts";
import { Downloads } from "../network/downloads.ts";
import { ORIGIN_FLAGS, originIn } from "../origin.ts";
import { handOver, handoverKey, offerHandover } from "./handover.ts";
import { type Opening, readOpening } from "./opening.ts";
import { DEFAULT_PORT, LOOPBACK } from "./port.ts";
import { AppServer, type Entrance } from "./server.ts";

export const SERVE_FLAGS = {
  ...ORIGIN_FLAGS,
  values: { type: "list", short: "f" },
  port: { type: "string" },
  "no-open": { type: "boolean" },
} as const;

function portIn(text = String(DEFAULT_PORT)): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw usageFailure(`--port takes 0 to 65535, not '${text}'`);
  return Number(text);
}

/** Reads it all once, so that a wrong path or address is reported in the terminal where it was typed. */
async function checkedOpening(flags: Flags<keyof typeof SERVE_FLAGS>, host: Host): Promise<[Opening, Downloads]> {
  const [argument, ...more] = flags.positionals;
  if (more.length > 0) {
    const got = `expected one chart, and got ${more.length + 1}: ${flags.positionals.join(" ")}`;
    throw usageFailure(existsSync(argument!) ? got : `${got}\nThe commands are template, check and diff.`);
  }
  const origin = originIn(flags);
  const values = flags.all("values").map((name) => ({ name, path: resolve(name) }));
  // Escaped as an address would be, since it goes to the terminal and into a header.
  const link = linkFragment(argument ?? "")?.replace(/[^!-~]+/g, encodeURIComponent);
  const named = argument ?? origin.repo;
  const target = named === undefined || link ? undefined : targetOf(named, argument ? origin : {}, host);
  const access = accessFor(target, origin);
  const downloads = new Downloads(host, access);
  if (target === undefined || target.kind === "index" || target.kind === "search") {
    if (values.length > 0) throw usageFailure("-f needs a chart: chartroom PATH -f FILE");
    const fragment = target ? new URLSearchParams({ [FIND_PARAMETER]: named! }).toString() : link;
    return [{ values, access, fragment }, downloads];
  }

  if (values.some(({ name }) => name === "-")) {
    throw usageFailure("the page cannot save to standard input; give -f a file");
  }
  const chart =
    target.kind === "local"
      ? { ...target, path: resolve(target.path) }
      : (await loadChart(downloads, target)).reference;
  const opening = { chart, dependencies: origin.dependencies, values, access };
  const { files, packaged } = (await readOpening(opening, downloads)).source;
  await new Renderer(files, { packaged }).describe();
  return [opening, downloads];
}

async function entranceToEarlierRun(host: Host, port: number, opening: Opening): Promise<Entrance> {
  const key = handoverKey(host.env, port);
  const entrance = key && (await handOver(port, key, opening));
  if (entrance) return entrance;
  throw usageFailure(
    `port ${port} is taken, and not by a chartroom of yours; stop that program or choose another port with --port`,
  );
}

async function serveUntilStopped(host: Host, server: AppServer, port: number, announce: () => void): Promise<void> {
  let withdraw: (() => void) | undefined;
  try {
    withdraw = offerHandover(host.env, port, server.handoverKey);
  } catch (error) {
    host.printError(`Warning: a second run will need its own --port: ${(error as Error).message}`);
  }
  const stopped = host.untilStopped();
  announce();
  await stopped;
  withdraw?.();
  server.close();
}

export async function serve(args: string[], host: Host): Promise<void> {
  const flags = parseFlags("chartroom", args, SERVE_FLAGS);
  const wantedPort = portIn(flags.last("port"));
  const [opening, downloads] = await checkedOpening(flags, host);
  if (!existsSync(join(host.appFolder, "index.html"))) throw usageFailure("the app is not built; run `npm run build`");

  const server = new AppServer(host);
  const port = await server.listen(wantedPort).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw usageFailure(`cannot listen on port ${wantedPort}: ${error.message}`);
  });
  const show = ({ lasting, once }: Entrance, note: string): void => {
    const origin = `http://${LOOPBACK}:${port ?? wantedPort}`;
    host.print(`Chartroom is at ${origin}${lasting}\n${note}\n`);
    if (!flags.isOn("no-open")) host.openBrowser(origin + once);
  };
  if (port === undefined) {
    return show(await entranceToEarlierRun(host, wantedPort, opening), "The run that was already there serves it.");
  }
  const entrance = server.open(opening, downloads);
  await serveUntilStopped(host, server, port, () => show(entrance, "Press Ctrl+C to stop."));
}
