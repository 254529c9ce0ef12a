import { create } from "zustand";

export const useShareDialog = create(() => ({ isOpen: false }));

export const showShareDialog = (): void => useShareDialog.setState({ isOpen: true });
