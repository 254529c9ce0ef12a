import type { ComponentProps } from "react";
import { create } from "zustand";
import { Button } from "../../ui/Button.tsx";
import { lazyDialog } from "../../ui/lazy.tsx";

const CrdsDialog = lazyDialog(() => import("./CrdsDialog.tsx"));

/** The dialog outlives the button of a problem, which goes once the CRD is there. */
const useDialog = create(() => ({ isOpen: false }));

export function CrdsButton(props: ComponentProps<typeof Button>) {
  return <Button size="sm" {...props} onClick={() => useDialog.setState({ isOpen: true })} />;
}

export function CrdsDialogSlot() {
  const { isOpen } = useDialog();
  return isOpen && <CrdsDialog onClose={() => useDialog.setState({ isOpen: false })} />;
}
