import { createContext, use } from "react";
import type { Location, ValuePath } from "../../core/diagnostic.ts";
import { pathName } from "../../fields/path.ts";
import { useReveal } from "../../state/values/reveal.ts";
import { showPlace } from "../../state/view.ts";
import { placeOf, shortPlaceOf } from "../../ui/DiagnosticView.tsx";
import { Link } from "../../ui/Link.tsx";
import styles from "./Trace.module.css";

/** The baseline is being explained, which may be another version of the chart. */
export const OfBaseline = createContext(false);

export function ValueLink({ path }: { path: ValuePath }) {
  return (
    <Link title="Go to its field" onClick={() => useReveal.getState().reveal({ valuePath: path })}>
      <code>{pathName(path)}</code>
    </Link>
  );
}

export function PlaceLink({ location, full = false }: { location: Location; full?: boolean }) {
  const side = use(OfBaseline) ? "baseline" : "current";
  const place = { ...location, column: undefined };
  return (
    <Link className={full ? undefined : styles.place} title={placeOf(place)} onClick={() => showPlace(location, side)}>
      <code>{full ? placeOf(place) : shortPlaceOf(place)}</code>
    </Link>
  );
}
