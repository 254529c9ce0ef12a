import type { BaselineSource, RenderRequest } from "../protocol.ts";

const sent = new WeakMap<object, BaselineSource | undefined>();

/** The request, without its baseline if `worker` has been given that one already. */
export function withNewBaseline(worker: object, request: RenderRequest): RenderRequest {
  if (sent.get(worker) === request.baseline) return { ...request, baseline: undefined };
  sent.set(worker, request.baseline);
  return request;
}
