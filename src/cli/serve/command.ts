import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { Renderer } from "../../engine/renderer.ts";
import { parseFlags, usageFailure } from "../flags.ts";
import type { Host } from "../host.ts";
import { handOver, handoverKey, offerHandover } from "./handover.ts";
import { type Opening, readOpening } from "./opening.ts";
import { DEFAULT_PORT, LOOPBACK } from "./port.ts";
import { AppServer, type Entrance } from "./server.ts";

export const SERVE_FLAGS = {
  values: { type: "list", short: "f" },
  port: { type: "string" },
  "no-open": { type: "boolean" },
} as const;

function portIn(text = String(DEFAULT_PORT)): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw usageFailure(`--port takes 0 to 65535, not '${text}'`);
  return Number(text);
}

/** Reads it all once, so that a wrong path is reported in the terminal where it was typed. */
async function checkedOpening(paths: string[], valuesFiles: string[]): Promise<Opening | undefined> {
  if (paths.length > 1) throw usageFailure(`expected one chart, and got ${paths.length}: ${paths.join(" ")}`);
  if (paths[0] === undefined) {
    if (valuesFiles.length > 0) throw usageFailure("-f needs a chart: chartroom PATH -f FILE");
    return undefined;
  }
  if (valuesFiles.includes("-")) throw usageFailure("the page cannot save to standard input; give -f a file");
  const opening = { chart: resolve(paths[0]), values: valuesFiles.map((name) => ({ name, path: resolve(name) })) };
  const { files, packaged } = (await readOpening(opening)).source;
  await new Renderer(files, { packaged }).describe();
  return opening;
}

const START_PAGE: Entrance = { lasting: "/", once: "/" };

async function entranceToEarlierRun(host: Host, port: number, opening: Opening | undefined): Promise<Entrance> {
  const key = handoverKey(host.env, port);
  const entrance = key && (opening ? await handOver(port, key, opening) : START_PAGE);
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
  const opening = await checkedOpening(flags.positionals, flags.all("values"));
  if (!existsSync(join(host.appFolder, "index.html"))) throw usageFailure("the app is not built; run `npm run build`");

  const server = new AppServer(host.appFolder);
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
  const entrance = opening ? server.open(opening) : START_PAGE;
  await serveUntilStopped(host, server, port, () => show(entrance, "Press Ctrl+C to stop."));
}
