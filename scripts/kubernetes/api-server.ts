import { type ChildProcess, spawn } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { get } from "node:https";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const HOST = "127.0.0.1";
const START_SECONDS = 90;

export type Ask = (path: string) => Promise<string>;

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

async function untilReady(ask: Ask): Promise<void> {
  for (let second = 0; ; second++) {
    try {
      await ask("/readyz");
      return;
    } catch (cause) {
      if (second === START_SECONDS) throw new Error("kube-apiserver did not start", { cause });
      await sleep(1000);
    }
  }
}

/** Runs the `etcd` and `kube-apiserver` in `binaries` on loopback for as long as `job` takes. */
export async function withApiServer<T>(binaries: string, job: (ask: Ask) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "chartroom-kubernetes-"));
  const [port, clientPort, peerPort] = await freePorts(3);
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFileSync(join(folder, "accounts.key"), privateKey.export({ type: "pkcs1", format: "pem" }));
  writeFileSync(join(folder, "tokens.csv"), `${token},admin,admin,system:masters\n`);

  const children: ChildProcess[] = [];
  const start = (name: string, flags: Record<string, string>) => {
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    children.push(spawn(join(binaries, name), args, { cwd: folder, stdio: "ignore" }));
    return once(children.at(-1)!, "spawn");
  };
  const ask: Ask = async (path) => {
    const ca = readFileSync(join(folder, "apiserver.crt"));
    const request = get({
      host: HOST,
      port,
      path,
      ca,
      headers: { authorization: `Bearer ${token}` },
    });
    const [response] = (await once(request, "response")) as [IncomingMessage];
    const body = await text(response);
    if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}: ${body}`);
    return body;
  };

  try {
    const etcd = `http://${HOST}:${clientPort}`;
    await start("etcd", {
      "listen-client-urls": etcd,
      "advertise-client-urls": etcd,
      "listen-peer-urls": `http://${HOST}:${peerPort}`,
    });
    await start("kube-apiserver", {
      "etcd-servers": etcd,
      "bind-address": HOST,
      "advertise-address": HOST,
      "secure-port": String(port),
      "endpoint-reconciler-type": "none",
      "cert-dir": ".",
      "token-auth-file": "tokens.csv",
      "authorization-mode": "RBAC",
      "service-account-issuer": `https://${HOST}:${port}`,
      "service-account-key-file": "accounts.key",
      "service-account-signing-key-file": "accounts.key",
      "service-cluster-ip-range": "10.0.0.0/24",
    });
    await untilReady(ask);
    return await job(ask);
  } finally {
    await Promise.all(children.filter((child) => child.kill("SIGKILL")).map((child) => once(child, "exit")));
    rmSync(folder, { recursive: true });
  }
}
