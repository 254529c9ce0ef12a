import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileText, Link2, Search, X } from "lucide-react";
import { type ChangeEvent, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { ChartAddress } from "../../sources/reference.ts";
import { ask } from "../../state/chart/published.ts";
import { IconButton } from "../../ui/Button.tsx";
import { classes } from "../../ui/classes.ts";
import { linkFragment } from "../../workspace/fragment.ts";
import { type Choice, publishedChoice, textChoice } from "./choice.ts";
import styles from "./Finder.module.css";
import { Failed } from "./Listing.tsx";
import { holdsManifests, namesChart } from "./lone-files.ts";
import { moveAmongRows, rowsNear } from "./row-keys.ts";
import { Detail, Row } from "./Row.tsx";
import { ShelfList } from "./ShelfList.tsx";
import { VersionList } from "./VersionList.tsx";
import { type Detour, WishView } from "./WishView.tsx";

const TYPING_PAUSE_MS = 250;
const MOST_LINES = 8;

/** Each may search Artifact Hub. */
const MOST_WISHES = 12;

const TAKES = [
  "Artifact Hub search",
  "Repository URL",
  "oci://",
  ".tgz URL",
  "GitHub folder",
  "helm install",
  "Argo CD",
  "Flux",
];

interface FinderProps {
  onChoose: (choice: Choice) => void;
  /** Takes the fragment of a link that someone shared. With it, the box also takes a template or manifests. */
  onLink?: (fragment: string) => void;
  /** It may come from a link, so no host is asked about it until the user says so. */
  initialText?: string;
  /** Shows while the box is empty. */
  children?: ReactNode;
}

/** The one box, with what it finds. */
export function Finder({ onChoose, onLink, initialText = "", children }: FinderProps) {
  const [text, setText] = useState(initialText);
  const [asked, setAsked] = useState(initialText);
  const [isUsersOwn, setUsersOwn] = useState(false);
  const [detours, setDetours] = useState<Detour[]>([]);
  const box = useRef<HTMLTextAreaElement>(null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  const wantsFirstRow = useRef(false);
  const link = onLink && linkFragment(text);
  const { data, error, isPlaceholderData, refetch } = useQuery({
    queryKey: ["wishes", asked],
    queryFn: ({ signal }) => (asked ? ask("understand", [asked], signal) : []),
    enabled: !link,
    placeholderData: keepPreviousData,
    // A pasted command may hold passwords.
    gcTime: 0,
  });
  const isHeldBack = !isUsersOwn && data?.some(({ target }) => target.kind === "search");
  const wishes = (asked && !isHeldBack && data) || [];
  const offersText = onLink !== undefined && holdsManifests(asked) && (error !== null || namesChart(asked));
  const fault = offersText && !namesChart(asked) ? null : error;
  const hasRows = wishes.length > 0 || offersText;

  useEffect(() => box.current?.focus(), []);
  useEffect(() => {
    if (!wantsFirstRow.current || !(data || error) || isPlaceholderData) return;
    wantsFirstRow.current = false;
    // Nobody means to open the first result of a search before they have seen it.
    if (data ? data.length === 1 && data[0]?.target.kind !== "search" : !fault) rowsNear(box.current!)[0]?.click();
  }, [data, error, fault, isPlaceholderData]);

  function change(next: string, delay: number): void {
    setText(next);
    setUsersOwn(true);
    setDetours([]);
    wantsFirstRow.current = false;
    clearTimeout(pause.current);
    const commit = () => setAsked(next.trim() === "" ? "" : next);
    if (delay === 0) commit();
    else pause.current = setTimeout(commit, delay);
  }

  function onChange({ target: { value } }: ChangeEvent<HTMLTextAreaElement>): void {
    const isTyped = value !== "" && Math.abs(value.length - text.length) <= 1;
    change(value, isTyped ? TYPING_PAUSE_MS : 0);
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, shiftKey, currentTarget, nativeEvent } = event;
    if (nativeEvent.isComposing) return;
    if (key === "ArrowDown" && !text.includes("\n", currentTarget.selectionEnd)) moveAmongRows(event);
    if (key !== "Enter" || shiftKey || text.endsWith("\\")) return;
    event.preventDefault();
    if (link || (asked === text && hasRows && !isPlaceholderData)) return rowsNear(currentTarget)[0]?.click();
    if (error && asked === text) void refetch();
    change(text, 0);
    wantsFirstRow.current = true;
  }

  const detour = detours.at(-1);
  const enter = (next: Detour) => setDetours([...detours, next]);
  const back = () => {
    setDetours(detours.slice(0, -1));
    box.current?.focus();
  };
  const pick = (address: ChartAddress) => onChoose(publishedChoice(address, detour?.release));
  const lines = text.split("\n", MOST_LINES).length;
  return (
    <div className={styles.finder} data-finder>
      <div className={styles.box}>
        <Search />
        <textarea
          ref={box}
          aria-label="Find a chart"
          placeholder="Search for a chart, or paste its address or a helm command"
          className={classes(styles.text, lines > 1 && styles.code)}
          rows={lines}
          wrap={lines > 1 ? "off" : "soft"}
          value={text}
          onChange={onChange}
          onKeyDown={onKeyDown}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
        />
        {text && (
          <IconButton
            icon={X}
            size="sm"
            label="Clear"
            onClick={() => {
              change("", 0);
              box.current?.focus();
            }}
          />
        )}
      </div>
      {link ? (
        <ul className={styles.scroller}>
          <Row icon={Link2} title="Open this Chartroom link" onSelect={() => onLink(link)} />
        </ul>
      ) : detour ? (
        "shelf" in detour ? (
          <ShelfList
            shelf={detour.shelf}
            onPick={pick}
            onVersions={(address) => address.kind !== "archive" && enter({ address, release: detour.release })}
            onBack={back}
          />
        ) : (
          <VersionList address={detour.address} onPick={pick} onBack={back} />
        )
      ) : fault || hasRows ? (
        <div className={styles.scroller}>
          {fault && <Failed error={fault} />}
          {wishes.slice(0, MOST_WISHES).map((wish, at) => (
            <WishView key={at} wish={wish} onChoose={onChoose} onDetour={enter} />
          ))}
          {wishes.length > MOST_WISHES && (
            <p className={styles.none}>And {wishes.length - MOST_WISHES} more. Paste only the one that you want.</p>
          )}
          {offersText && (
            <ul className={styles.wish}>
              <Row icon={FileText} title="Open this text itself" onSelect={() => onChoose(textChoice(asked))}>
                <Detail>As manifests, or as a template with guessed values</Detail>
              </Row>
            </ul>
          )}
        </div>
      ) : (
        (children ??
        (isHeldBack ? (
          <p className={styles.hint}>Press Enter to search Artifact Hub.</p>
        ) : (
          <ul className={styles.hint} aria-label="What the box takes">
            {TAKES.map((each) => (
              <li key={each}>{each}</li>
            ))}
          </ul>
        )))
      )}
    </div>
  );
}

/** A list of a finder's, without the box. */
export const FinderFrame = ({ children }: { children: ReactNode }) => (
  <div className={styles.finder} data-finder>
    {children}
  </div>
);
