import { useInfiniteQuery } from "@tanstack/react-query";
import { Package, Star } from "lucide-react";
import type { HubSearch } from "../../sources/hub.ts";
import { type ChartAddress, hostsOf } from "../../sources/reference.ts";
import { searchQuery } from "../../state/chart/published.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Button } from "../../ui/Button.tsx";
import { Downloading } from "./Downloading.tsx";
import styles from "./Finder.module.css";
import { Failed } from "./Listing.tsx";
import { Detail, Row } from "./Row.tsx";

interface HubResultsProps {
  search: HubSearch;
  onPick: (address: ChartAddress) => void;
  onVersions: (address: ChartAddress) => void;
}

export function HubResults({ search, onPick, onVersions }: HubResultsProps) {
  const { data, error, isFetching, hasNextPage, fetchNextPage, refetch } = useInfiniteQuery(searchQuery(search));
  const all = data?.pages.flatMap(({ charts }) => charts) ?? [];
  const charts = [...new Map(all.map((chart) => [`${chart.repository}/${chart.name}`, chart]))];
  const more = () => void fetchNextPage();
  return (
    <>
      {charts.length > 0 && (
        <ul aria-label="Charts on Artifact Hub">
          {charts.map(([key, { name, version, description, stars, standing, address }]) => (
            <Row
              key={key}
              icon={Package}
              title={name}
              marks={
                <>
                  <span className={styles.version}>{version}</span>{" "}
                  {standing && <Badge tone={standing === "official" ? "success" : "neutral"}>{standing}</Badge>}{" "}
                  <span className={styles.aside}>{hostsOf(address)}</span>{" "}
                  <span className={styles.stars}>
                    <Star aria-label="Stars" /> {stars}
                  </span>
                </>
              }
              onSelect={() => onPick(address)}
              onVersions={() => onVersions(address)}
            >
              <Detail>{description}</Detail>
            </Row>
          ))}
        </ul>
      )}
      {isFetching ? (
        <Downloading>Searching Artifact Hub…</Downloading>
      ) : error ? (
        <Failed error={error} onRetry={hasNextPage ? more : () => void refetch()} />
      ) : hasNextPage ? (
        <div className={styles.more}>
          <Button size="sm" onClick={more}>
            More charts
          </Button>
        </div>
      ) : (
        charts.length === 0 && (
          <p className={styles.none}>
            Artifact Hub has no chart for “{search.words}”. Try other words, or paste the chart’s address.
          </p>
        )
      )}
    </>
  );
}
