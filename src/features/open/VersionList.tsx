import { useQuery } from "@tanstack/react-query";
import { addressOf, type ChartAddress, labelOf } from "../../sources/reference.ts";
import type { ChartVersion } from "../../sources/versions.ts";
import { versionsQuery } from "../../state/chart/published.ts";
import { Badge } from "../../ui/Badge.tsx";
import styles from "./Finder.module.css";
import { Listing } from "./Listing.tsx";
import { Row } from "./Row.tsx";

export type VersionedAddress = Exclude<ChartAddress, { kind: "archive" }>;

const DAY = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });

function dayOf(created = ""): string {
  const time = Date.parse(created);
  // Go writes the year 1 where it has no date.
  return time > 0 ? DAY.format(time) : "";
}

interface VersionListProps {
  address: VersionedAddress;
  /** The version that is open. */
  current?: string;
  onPick: (address: ChartAddress) => void;
  onBack?: () => void;
}

export function VersionList({ address, current, onPick, onBack }: VersionListProps) {
  const query = useQuery(versionsQuery(address));
  const newest = query.data?.find(({ prerelease }) => !prerelease);
  const pick = (version: string) => onPick(addressOf({ ...address, version }));
  const isOnGitHub = address.kind === "github";
  const row = (item: ChartVersion) => (
    <Row
      key={query.data!.indexOf(item)}
      title={item.version}
      onSelect={() => pick(item.version)}
      marks={
        <>
          {item.version === current && <Badge tone="accent">open now</Badge>}{" "}
          {item === newest && <Badge tone="success">newest</Badge>} {item.prerelease && <Badge>prerelease</Badge>}{" "}
          <span className={styles.aside}>{item.appVersion && `app ${item.appVersion}`}</span>{" "}
          <span className={styles.day}>{dayOf(item.created)}</span>
        </>
      }
    />
  );
  return (
    <Listing
      title={`Versions of ${labelOf({ ...address, version: undefined })}`}
      noun="versions"
      query={query}
      textOf={({ version }) => version}
      row={row}
      rowForTyped={(typed) => (
        <Row
          title={typed}
          marks={
            <span className={styles.aside}>
              {isOnGitHub ? "as a branch, tag or commit" : "as a version or a range"}
            </span>
          }
          onSelect={() => pick(typed)}
        />
      )}
      empty={
        isOnGitHub ? "The repository has no tags. Type a branch or a commit." : "No versions are listed. Type one."
      }
      onBack={onBack}
    />
  );
}
