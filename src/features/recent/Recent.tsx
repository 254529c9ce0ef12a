import { useQuery } from "@tanstack/react-query";
import { recentQuery, useRecentDialog } from "../../state/saved/recent.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Loading } from "../../ui/EmptyState.tsx";
import styles from "./Recent.module.css";
import { RecentList } from "./RecentList.tsx";

/** For the start page. */
export function RecentSection() {
  const { data: rows } = useQuery(recentQuery);
  if (!rows?.length) return null;
  return (
    <section className={styles.section}>
      <h2 className={styles.heading}>Carry on where you left off</h2>
      <RecentList rows={rows} />
    </section>
  );
}

const close = () => useRecentDialog.setState({ isOpen: false });

function Rows() {
  const { data: rows, isPending } = useQuery(recentQuery);
  if (isPending) return <Loading>Reading…</Loading>;
  if (rows?.length) return <RecentList rows={rows} onOpen={close} />;
  return <p>This browser has kept none. To keep your work, choose Save workspace as a file in the chart’s menu.</p>;
}

export function RecentDialog() {
  if (!useRecentDialog((state) => state.isOpen)) return null;
  return (
    <Dialog
      title="Recent workspaces"
      description="They are kept in this browser, and nowhere else."
      className={styles.dialog}
      actions={<Button onClick={close}>Close</Button>}
      onClose={close}
    >
      <Rows />
    </Dialog>
  );
}
