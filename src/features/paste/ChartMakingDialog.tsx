import { type FormEvent, type KeyboardEvent, useId, useMemo, useState } from "react";
import { groupedBy } from "../../core/grouped.ts";
import { counted } from "../../core/wording.ts";
import { MASK, maskValue } from "../../credentials/mask.ts";
import type { ManifestsReading } from "../../engine/conventions.ts";
import { HELM_AUTHORING_KIT } from "../../engine/helm/authoring/kit.ts";
import { pathName } from "../../fields/path.ts";
import { childOf, EMPTY_MAP, isList, isMap, valueAt, type ValueMap } from "../../fields/value.ts";
import { isCredential } from "../../fields/credentials.ts";
import { countSharedStart } from "../../kubernetes/lines.ts";
import { authoredAmong } from "../../paste/cluster-objects.ts";
import { type Liftable, liftableIn, sharedNamespace } from "../../paste/liftable.ts";
import { labelOf } from "../../paste/plausible.ts";
import { valuesIn } from "../../state/values/edits.ts";
import { useLayers } from "../../state/values/layers.ts";
import { openAsChart } from "../../state/chart/pasting.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { SearchField } from "../../ui/SearchField.tsx";
import { TextField } from "../../ui/TextField.tsx";
import styles from "./ChartMaking.module.css";

const MOST_ROWS = 200;
const LONGEST_NAME = 40;

interface Candidate extends Liftable {
  resource: string;
  field: string;
}

function candidatesIn(resources: ValueMap): Candidate[] {
  return liftableIn(resources).map((liftable) => {
    const [key, ...field] = liftable.path;
    const resource = childOf(resources, key!);
    const title = [childOf(resource, "kind"), valueAt(resource, ["metadata", "name"])];
    return {
      ...liftable,
      resource: title.filter((part) => typeof part === "string").join(" "),
      field: pathName(field),
    };
  });
}

function summaryOf({ path, value, resource }: Candidate): string {
  if (value === null) return "not set";
  if (isMap(value)) return [...value.keys()].join(", ") || "empty";
  if (isList(value)) return `list of ${value.length}`;
  const isSecret = resource.startsWith("Secret ") && /^(?:data|stringData)$/.test(String(path[1]));
  return isSecret || isCredential(path, value) ? MASK : maskValue(path, String(value));
}

/** The words that the names of the workloads start with, or else the first name. */
function nameFor(candidates: readonly Candidate[]): string {
  const workloads = candidates.filter(({ isUsual, resource }) => isUsual && !/^(?:Job|Pod) /.test(resource));
  const names = (workloads.length > 0 ? workloads : candidates.slice(0, 1)).map(
    ({ resource }) => resource.split(" ")[1]?.split("-") ?? [],
  );
  const first = names[0] ?? [];
  const shared = names.reduce((least, each) => Math.min(least, countSharedStart(first, each)), first.length);
  return (
    labelOf(
      first
        .slice(0, shared || undefined)
        .join("-")
        .slice(0, LONGEST_NAME),
    ) || "app"
  );
}

export default function ChartMakingDialog({ reading, onClose }: { reading: ManifestsReading; onClose: () => void }) {
  const text =
    useLayers(({ layers }) => layers.findLast((layer) => valuesIn(layer.text)?.size !== 0)?.text) ?? reading.opened;
  const resources = useMemo(() => valuesIn(text), [text]);
  const candidates = useMemo(() => candidatesIn(resources ?? EMPTY_MAP), [resources]);
  const [name, setName] = useState(() => nameFor(candidates));
  const id = useId();
  const namespace = useMemo(() => sharedNamespace(resources ?? EMPTY_MAP), [resources]);
  const leftOut = useMemo(() => (resources ? resources.size - authoredAmong(resources).size : 0), [resources]);
  const [followsRelease, setFollowsRelease] = useState(false);
  const [query, setQuery] = useState("");
  const [choices, setChoices] = useState<ReadonlyMap<Candidate, boolean>>(new Map());
  const isPicked = (candidate: Candidate) => choices.get(candidate) ?? candidate.isUsual;
  const picked = candidates.filter(isPicked);
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const listed = candidates.filter((each) =>
    words.length > 0
      ? words.every((word) => `${each.resource} ${each.field}`.toLowerCase().includes(word))
      : each.isUsual || choices.has(each),
  );
  const nameFault = HELM_AUTHORING_KIT.faultInName(name);
  const fault = resources ? nameFault : "The manifests are not valid YAML. Mend them in the YAML tab first.";
  const make = (event: FormEvent) => {
    event.preventDefault();
    onClose();
    const paths = picked.map(({ path }) => path);
    void openAsChart({ name, text, reading, paths, namespace: followsRelease ? namespace : undefined });
  };
  const leaveSearch = (event: KeyboardEvent<HTMLInputElement>) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    event.currentTarget.form!.querySelector<HTMLElement>("fieldset input")?.focus();
  };
  const actions = (
    <>
      <output className={styles.count}>
        {picked.length} picked
        {leftOut > 0 && ` · leaves out ${counted(leftOut, "object")} that the cluster made`}
      </output>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={id} disabled={fault !== undefined}>
        Make the chart
      </Button>
    </>
  );
  return (
    <Dialog
      title="Turn into a chart"
      description="The fields that you pick become values. The chart renders the same objects, without what a cluster added to them. These manifests stay among your recent workspaces."
      className={styles.dialog}
      actions={actions}
      onClose={onClose}
    >
      <form id={id} className={styles.form} onSubmit={make}>
        <div className={styles.fields}>
          <label htmlFor={`${id}-name`}>
            Chart name
            <TextField
              id={`${id}-name`}
              mono
              value={name}
              aria-invalid={nameFault !== undefined}
              onChange={({ target }) => setName(target.value)}
            />
          </label>
          <SearchField
            label="Find more fields"
            value={query}
            onChange={({ target }) => setQuery(target.value)}
            onKeyDown={leaveSearch}
          />
        </div>
        <p role="alert" className={styles.fault}>
          {fault}
        </p>
        <div className={styles.list}>
          {Array.from(
            groupedBy(listed.slice(0, MOST_ROWS), ({ path }) => path[0]),
            ([key, group]) => (
              <fieldset key={key}>
                <legend>{group[0]!.resource}</legend>
                {group.map((each) => (
                  <label key={each.field}>
                    <input
                      type="checkbox"
                      checked={isPicked(each)}
                      onChange={({ target }) => setChoices(new Map(choices).set(each, target.checked))}
                    />
                    <code>{each.field}</code> <span>{summaryOf(each)}</span>
                  </label>
                ))}
              </fieldset>
            ),
          )}
          {listed.length === 0 && (
            <p>
              {words.length > 0
                ? "No field matches. Try one of its keys."
                : "There is no image or count of replicas here. Search for the fields that should become values."}
            </p>
          )}
          {listed.length > MOST_ROWS && <p>Search to see the other {listed.length - MOST_ROWS}.</p>}
        </div>
        {namespace !== undefined && (
          <label className={styles.option}>
            <input
              type="checkbox"
              checked={followsRelease}
              onChange={({ target }) => setFollowsRelease(target.checked)}
            />
            <span>
              Use the release’s namespace in place of <code>{namespace}</code>
            </span>
          </label>
        )}
      </form>
    </Dialog>
  );
}
