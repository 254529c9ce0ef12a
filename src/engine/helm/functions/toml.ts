export { fromToml } from "./toml-read.ts";
export { mustToToml, toToml } from "./toml-write.ts";
