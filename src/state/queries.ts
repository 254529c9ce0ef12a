import { QueryClient } from "@tanstack/react-query";

/** What the page asks for is local or never changes, so nothing is refetched and being offline pauses nothing. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, retry: false, networkMode: "always", structuralSharing: false },
    mutations: { networkMode: "always" },
  },
});
