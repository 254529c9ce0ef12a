import { useMutation } from "@tanstack/react-query";
import { FileArchive, FolderOpen } from "lucide-react";
import { useEffect, useRef } from "react";
import type { ChartReference } from "../../sources/reference.ts";
import type { LoadedChart } from "../../state/chart/chart.ts";
import { Button } from "../../ui/Button.tsx";
import styles from "./ChartPicker.module.css";
import { type Choice, publishedChoice } from "./choice.ts";
import { Downloading } from "./Downloading.tsx";
import { Finder } from "./Finder.tsx";
import { chooseArchive, chooseFolder } from "./open-files.ts";
import { TroubleView } from "./TroubleView.tsx";
import { VersionList } from "./VersionList.tsx";

interface ChartPickerProps {
  /** Its other versions are offered first. */
  current: ChartReference | undefined;
  onPicked: (chart: LoadedChart & { name: string }) => void;
}

/** A dialog's content, for reading a second chart without opening it. */
export function ChartPicker({ current, onPicked }: ChartPickerProps) {
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  const { mutate, reset, isPending, error, variables } = useMutation({
    mutationFn: ({ load }: Choice) => {
      running.current?.abort();
      return load((running.current = new AbortController()).signal);
    },
  });
  const choose = (choice: Choice | undefined) =>
    choice && mutate(choice, { onSuccess: (chart) => onPicked({ ...chart, name: choice.name }) });
  const cancel = () => {
    running.current?.abort();
    reset();
  };
  const pickArchive = () => void chooseArchive().then(choose);
  return (
    <>
      <Finder onChoose={choose}>
        {current && current.kind !== "archive" ? (
          <VersionList
            address={current}
            current={current.version}
            onPick={(address) => choose(publishedChoice(address))}
          />
        ) : undefined}
      </Finder>
      {isPending && <Downloading onCancel={cancel}>Reading {variables.name}…</Downloading>}
      {error && <TroubleView error={error} onPickArchive={pickArchive} />}
      <div className={styles.disk}>
        From your disk:
        <Button icon={FolderOpen} onClick={() => void chooseFolder().then(choose)}>
          Choose folder
        </Button>
        <Button icon={FileArchive} onClick={pickArchive}>
          Choose .tgz
        </Button>
      </div>
    </>
  );
}
