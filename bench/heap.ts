import type { Browser } from "@playwright/test";

/** The megabytes that the render worker holds after a collection, its array buffers and external strings included. */
export async function workerMegabytes(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { targetInfos } = await session.send("Target.getTargets", { filter: [{ type: "worker" }] });
  const { targetId } = targetInfos.find(({ title }) => title.startsWith("render"))!;
  const { sessionId } = await session.send("Target.attachToTarget", { targetId });
  const ask = async (id: number, method: string) => {
    const reply = new Promise<Record<string, number>>((resolve) =>
      session.on("Target.receivedMessageFromTarget", ({ message }) => {
        const parsed = JSON.parse(message) as { id?: number; result: Record<string, number> };
        if (parsed.id === id) resolve(parsed.result);
      }),
    );
    await session.send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id, method }) });
    return reply;
  };
  await ask(1, "HeapProfiler.collectGarbage");
  const { usedSize = 0, backingStorageSize = 0 } = await ask(2, "Runtime.getHeapUsage");
  await session.detach();
  return (usedSize + backingStorageSize) / 1e6;
}
