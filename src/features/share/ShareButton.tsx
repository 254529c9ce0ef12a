import { Share2 } from "lucide-react";
import { useState } from "react";
import { Button } from "../../ui/Button.tsx";
import { lazyDialog } from "../../ui/lazy.tsx";

const ShareDialog = lazyDialog(() => import("./ShareDialog.tsx"));

export function ShareButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Share2} onClick={() => setOpen(true)}>
        Share
      </Button>
      {isOpen && <ShareDialog onClose={() => setOpen(false)} />}
    </>
  );
}
