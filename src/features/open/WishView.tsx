import { Container, FileArchive, FolderGit2, FolderOpen, Library, Package, TriangleAlert } from "lucide-react";
import { counted } from "../../core/wording.ts";
import type { Shelf } from "../../sources/catalogue.ts";
import { shownUrl } from "../../sources/failure.ts";
import type { Wish } from "../../sources/pasted/wish.ts";
import { type ChartAddress, hostOf, labelOf } from "../../sources/reference.ts";
import type { Release } from "../../sources/release.ts";
import { type Choice, publishedChoice } from "./choice.ts";
import styles from "./Finder.module.css";
import { HubResults } from "./HubResults.tsx";
import { chooseArchive, chooseFolder } from "./open-files.ts";
import { Detail, Row } from "./Row.tsx";
import type { VersionedAddress } from "./VersionList.tsx";

/** A list that takes the place of the results, until the user goes back. */
export type Detour = { release: Release | undefined } & ({ shelf: Shelf } | { address: VersionedAddress });

const ICONS = { repository: Package, oci: Container, archive: FileArchive, github: FolderGit2 };

function placeOf(address: ChartAddress): string {
  if (address.kind !== "github") return shownUrl(address.url);
  const version = address.version?.replace(/^([0-9a-f]{7})[0-9a-f]{33}$/, "$1");
  return `github.com/${address.repository}${address.path && `/${address.path}`}${version ? ` at ${version}` : ""}`;
}

function ReleaseSummary({ release: { settings, values, assignments, notes } }: { release: Release }) {
  const flags = counted(assignments.length, "setting");
  const files = values.map(({ name, url }) => (url ? `${name} from ${hostOf(url)}` : name));
  const sources = [...files, ...(assignments.length > 0 ? [flags] : [])];
  const parts = [
    settings.releaseName && `Release ${settings.releaseName}`,
    settings.namespace && `Namespace ${settings.namespace}`,
    sources.length > 0 ? `Values: ${sources.join(", ")}` : "Default values",
  ];
  return (
    <div className={styles.release}>
      <p>{parts.filter(Boolean).join(" · ")}</p>
      {notes.map((note, at) => (
        <p key={at} className={styles.note}>
          <TriangleAlert />
          {note}
        </p>
      ))}
    </div>
  );
}

interface WishViewProps {
  wish: Wish;
  onChoose: (choice: Choice) => void;
  onDetour: (detour: Detour) => void;
}

function Rows({ wish: { target, release }, onChoose, onDetour }: WishViewProps) {
  const pick = (address: ChartAddress) => onChoose(publishedChoice(address, release));
  const showVersions = (address: ChartAddress) => address.kind !== "archive" && onDetour({ address, release });
  if (target.kind === "search") return <HubResults search={target} onPick={pick} onVersions={showVersions} />;
  if (target.kind === "local") {
    const isArchive = target.place.endsWith(".tgz");
    const choose = async () => {
      const choice = await (isArchive ? chooseArchive() : chooseFolder());
      if (choice) onChoose({ ...choice, release });
    };
    return (
      <ul>
        <Row
          icon={FolderOpen}
          title={`Choose the chart’s ${isArchive ? ".tgz" : "folder"}…`}
          onSelect={() => void choose()}
        >
          <Detail>A page cannot read {target.place} by itself.</Detail>
        </Row>
      </ul>
    );
  }
  if (target.kind === "index" || (target.kind === "github" && target.path === "" && !release)) {
    return (
      <ul>
        <Row
          icon={Library}
          title="List the charts in this repository"
          onSelect={() => onDetour({ shelf: target, release })}
        >
          <Detail>{target.kind === "index" ? shownUrl(target.url) : placeOf(target)}</Detail>
        </Row>
      </ul>
    );
  }
  const version = target.kind === "oci" || target.kind === "repository" ? (target.version ?? "newest") : undefined;
  return (
    <ul>
      <Row
        icon={ICONS[target.kind]}
        title={labelOf(target.kind === "archive" ? target : { ...target, version: undefined })}
        marks={<span className={styles.version}>{version}</span>}
        onSelect={() => pick(target)}
        onVersions={target.kind === "archive" ? undefined : () => showVersions(target)}
      >
        <Detail>{placeOf(target)}</Detail>
      </Row>
    </ul>
  );
}

/** The ways to what one wish asks for. */
export function WishView(props: WishViewProps) {
  const { target, release } = props.wish;
  const summary = release && <ReleaseSummary release={release} />;
  if (target.kind !== "search") {
    return (
      <div className={styles.wish}>
        <Rows {...props} />
        {summary}
      </div>
    );
  }
  return (
    <div className={styles.wish}>
      <p className={styles.caption}>
        {release
          ? `The text does not say where “${target.repository}” is. Pick the chart on Artifact Hub.`
          : "Artifact Hub"}
      </p>
      {summary}
      <Rows {...props} />
    </div>
  );
}
