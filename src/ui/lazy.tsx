// Components whose code loads when they are first drawn. `React.lazy` never tries a failed download again, takes the
// page down with it, and holds even a quick one back for 300 ms.
import { useQuery } from "@tanstack/react-query";
import { CloudOff } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import { Button } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import { EmptyState, Loading } from "./EmptyState.tsx";

type Load<Props> = () => Promise<{ default: ComponentType<Props> }>;

const TITLE = "Part of Chartroom did not load";
const ADVICE =
  "Check your connection and try again. If Chartroom has been updated since you opened it, reload the page.";

type Lazy<Props> = ComponentType<Props> & {
  /** Loads it ahead of need, and says whether that has ended, well or not. */
  usePreload: (enabled: boolean) => boolean;
};

let count = 0;

function lazy<Props extends object>(
  load: Load<Props>,
  waiting: ReactNode,
  failed: (actions: ReactNode, props: Props) => ReactNode,
): Lazy<Props> {
  const query = { queryKey: ["code", ++count], queryFn: load, gcTime: Infinity };
  const usePreload = (enabled: boolean) => useQuery({ ...query, enabled }).isFetched;
  function Loaded(props: Props) {
    const { data, isError, refetch } = useQuery(query);
    if (data) return <data.default {...props} />;
    if (!isError) return waiting;
    const actions = (
      <>
        <Button onClick={() => void refetch()}>Try again</Button>
        <Button onClick={() => location.reload()}>Reload the page</Button>
      </>
    );
    return failed(actions, props);
  }
  return Object.assign(Loaded, { usePreload });
}

/** `waiting` is what it says while a slow download lasts. */
export const lazyView = <Props extends object>(load: Load<Props>, waiting?: string): Lazy<Props> =>
  lazy(load, waiting && <Loading>{waiting}</Loading>, (actions) => (
    <div role="alert" style={{ display: "contents" }}>
      <EmptyState icon={CloudOff} title={TITLE} action={actions}>
        {ADVICE}
      </EmptyState>
    </div>
  ));

export const lazyDialog = <Props extends { onClose: () => void }>(load: Load<Props>): Lazy<Props> =>
  lazy(load, null, (actions, { onClose }) => (
    <Dialog
      title={TITLE}
      description={ADVICE}
      onClose={onClose}
      actions={
        <>
          {actions}
          <Button onClick={onClose}>Close</Button>
        </>
      }
    />
  ));
