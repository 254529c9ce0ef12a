import { expose } from "comlink";
import { buildFieldTree } from "../fields/tree.ts";

expose(buildFieldTree);
