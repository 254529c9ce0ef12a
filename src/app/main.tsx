// First, so that the styles of components come after it.
import "../ui/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "../state/queries.ts";
import { keepFocus } from "../ui/focus.ts";
import { TooltipProvider } from "../ui/Tooltip.tsx";
import { warmUp } from "../worker/handles/chart-worker.ts";
import { App } from "./App.tsx";
import { PaneBoundary } from "./PaneBoundary.tsx";
import { start } from "./start.ts";

warmUp();
start();
keepFocus();

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <TooltipProvider delayDuration={500}>
        <PaneBoundary>
          <App />
        </PaneBoundary>
      </TooltipProvider>
    </QueryClientProvider>
  </StrictMode>,
);
