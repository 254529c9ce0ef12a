export { effectOf } from "./effect.ts";
export { unusedKeys } from "./unused-keys.ts";
