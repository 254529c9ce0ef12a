import { lazyDialog } from "../../ui/lazy.tsx";

export const NewChart = lazyDialog(() => import("./NewChartDialog.tsx"));
