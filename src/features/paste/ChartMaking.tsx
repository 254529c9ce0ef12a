import { PackagePlus } from "lucide-react";
import { useState } from "react";
import { useConventions } from "../../state/chart/conventions.ts";
import { Button } from "../../ui/Button.tsx";
import { lazyDialog } from "../../ui/lazy.tsx";

const ChartMakingDialog = lazyDialog(() => import("./ChartMakingDialog.tsx"));

export function ChartMaking() {
  const { reading } = useConventions();
  const [isOpen, setOpen] = useState(false);
  if (typeof reading !== "object") return null;
  return (
    <>
      <Button icon={PackagePlus} command="Turn into a chart…" onClick={() => setOpen(true)}>
        Turn into a chart
      </Button>
      {isOpen && <ChartMakingDialog reading={reading} onClose={() => setOpen(false)} />}
    </>
  );
}
