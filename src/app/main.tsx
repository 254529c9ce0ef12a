// First, so that the styles of components come after it.
import "../ui/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { followServedChart } from "../features/open/open-served.ts";
import { queryClient } from "../state/queries.ts";
import { unsavedWork } from "../state/saving.ts";
import { TooltipProvider } from "../ui/Tooltip.tsx";
import { warmUp } from "../worker/chart-worker.ts";
import { App } from "./App.tsx";

warmUp();
followServedChart();
addEventListener("beforeunload", (event) => {
  if (unsavedWork().length > 0) event.preventDefault();
});

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <TooltipProvider delayDuration={500}>
        <App />
      </TooltipProvider>
    </QueryClientProvider>
  </StrictMode>,
);
