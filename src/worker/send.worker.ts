import { expose } from "comlink";
import { Sender } from "./jobs/sender.ts";

expose(new Sender());
