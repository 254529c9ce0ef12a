import { QueryClient } from "@tanstack/react-query";

/**
 * What the page asks for is local or never changes, so being offline pauses nothing, and only what has failed is asked
 * for again when the network is back.
 */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: Infinity,
      retry: false,
      networkMode: "always",
      refetchOnReconnect: true,
      structuralSharing: false,
    },
    mutations: { networkMode: "always" },
  },
});
