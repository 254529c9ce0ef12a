import { expose } from "comlink";
import { Inspector } from "./inspector.ts";
import { Session } from "./session.ts";

// One script for both, so that the engine is downloaded once.
expose(self.name === "inspect" ? new Inspector() : new Session());
