import { expose } from "comlink";
import { Inspector } from "./inspector/inspector.ts";
import { endpointOf } from "./replies.ts";
import { Session } from "./render/session.ts";

// One script for both, so that the engine is downloaded once.
if (self.name === "inspect") expose(new Inspector());
else if (self.name === "render") expose(new Session());
else expose(new Session(), endpointOf(new BroadcastChannel(self.name), self));
