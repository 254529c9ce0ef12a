import type { Page } from "@playwright/test";
import { STAGED_CRASH } from "./test.ts";

interface Plan {
  worker: string;
  job: string | undefined;
}

declare const window: { Worker: typeof Worker; plan?: Plan | undefined };

/** Makes a worker crash at each job, or each of one kind, that it gets while `action` runs. */
type Crashing = (worker: string, job: string | undefined, action: () => Promise<void>) => Promise<void>;

/** Call before the page loads. */
export async function stageCrashes(page: Page): Promise<Crashing> {
  await page.addInitScript((message) => {
    window.Worker = class extends Worker {
      // Playwright would turn a `#name` into calls of helpers that the page lacks.
      private readonly name: string;

      constructor(script: string | URL, options?: WorkerOptions) {
        super(script, options);
        this.name = options?.name ?? String(script);
      }

      override postMessage(call: { path?: string[] }, transfer?: Transferable[] | StructuredSerializeOptions): void {
        const { plan } = window;
        if (!plan || !this.name.includes(plan.worker) || (plan.job && plan.job !== call.path?.[0])) {
          return super.postMessage(call, transfer as Transferable[]);
        }
        // It must not get the job, or it might answer before it ends.
        this.terminate();
        setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message })));
      }
    };
  }, STAGED_CRASH);
  const follow = (plan?: Plan) => page.evaluate((given) => void (window.plan = given), plan);
  return async (worker, job, action) => {
    await follow({ worker, job });
    await action();
    await follow();
  };
}
