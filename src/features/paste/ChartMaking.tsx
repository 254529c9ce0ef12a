import { PackagePlus } from "lucide-react";
import { useRef, useState } from "react";
import { useConventions } from "../../state/conventions.ts";
import { Button } from "../../ui/Button.tsx";
import { lazyDialog } from "../../ui/lazy.tsx";

const ChartMakingDialog = lazyDialog(() => import("./ChartMakingDialog.tsx"));

export function ChartMaking() {
  const { reading } = useConventions();
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  if (typeof reading !== "object") return null;
  const close = () => {
    setOpen(false);
    setTimeout(() => button.current?.focus());
  };
  return (
    <>
      <Button ref={button} icon={PackagePlus} command="Turn into a chart…" onClick={() => setOpen(true)}>
        Turn into a chart
      </Button>
      {isOpen && <ChartMakingDialog reading={reading} onClose={close} />}
    </>
  );
}
