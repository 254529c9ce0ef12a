import { Share2 } from "lucide-react";
import { Button } from "../../ui/Button.tsx";
import { lazyDialog } from "../../ui/lazy.tsx";
import { showShareDialog, useShareDialog } from "./opening.ts";

const ShareDialog = lazyDialog(() => import("./ShareDialog.tsx"));

export function ShareButton() {
  const { isOpen } = useShareDialog();
  return (
    <>
      <Button icon={Share2} onClick={showShareDialog}>
        Share
      </Button>
      {isOpen && <ShareDialog onClose={() => useShareDialog.setState({ isOpen: false })} />}
    </>
  );
}
