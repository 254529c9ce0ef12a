import { useQuery } from "@tanstack/react-query";
import { Package } from "lucide-react";
import type { Shelf } from "../../sources/catalogue.ts";
import { type ChartAddress, hostOf } from "../../sources/reference.ts";
import { shelfQuery } from "../../state/chart/published.ts";
import { Listing } from "./Listing.tsx";
import { Detail, Row } from "./Row.tsx";

interface ShelfListProps {
  shelf: Shelf;
  onPick: (address: ChartAddress) => void;
  onVersions: (address: ChartAddress) => void;
  onBack: () => void;
}

export function ShelfList({ shelf, onPick, onVersions, onBack }: ShelfListProps) {
  return (
    <Listing
      title={`Charts in ${shelf.kind === "index" ? hostOf(shelf.url) : shelf.repository}`}
      noun="charts"
      query={useQuery(shelfQuery(shelf))}
      textOf={({ name, description = "" }) => `${name} ${description}`}
      row={({ name, description, address }) => (
        <Row
          key={JSON.stringify(address)}
          icon={Package}
          title={name}
          onSelect={() => onPick(address)}
          onVersions={() => onVersions(address)}
        >
          <Detail>{description}</Detail>
        </Row>
      )}
      empty="There are no charts here. Check the address."
      onBack={onBack}
    />
  );
}
