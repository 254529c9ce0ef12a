import { useMemo } from "react";
import { listed } from "../../../core/wording.ts";
import { bytesInWords } from "../../../kubernetes/quantity.ts";
import { type Demand, type Share, type Sum, totalsOf } from "../../../kubernetes/totals.ts";
import { showManifest } from "../../../state/view.ts";
import { Paged } from "../../../ui/Paged.tsx";
import { nameOf, rangeInWords, shortName } from "../names.ts";
import { showCard } from "../navigation.ts";
import type { Release } from "../release.ts";
import { COMPUTING } from "./amounts.ts";
import { Images } from "./Images.tsx";
import styles from "./Totals.module.css";
import type { Pods } from "../../../kubernetes/pods.ts";
import type { Range } from "../../../kubernetes/scale.ts";

const SHARES: { share: Share; title: string }[] = [
  { share: "standing", title: "Always running" },
  { share: "perNode", title: "On each node" },
  { share: "passing", title: "Jobs and tests, while they run" },
];

interface AmountProps {
  amount: Range;
  inWords: (amount: number) => string;
  /** What the amount leaves out. */
  lacking: Sum["unrequested"];
  /** Containers are named in a workload's row, and workloads are the rows above a sum. */
  isSum: boolean;
}

/** What has no request or limit is never counted as zero. */
function Amount({ amount, inWords, lacking, isSum }: AmountProps) {
  if (lacking.length === 0) return <td>{amount.max > 0 ? rangeInWords(amount, inWords) : "0"}</td>;
  if (amount.max === 0) return <td className={styles.absent}>not set</td>;
  const names = lacking.flatMap(({ containers }) => containers.map(({ name }) => name));
  return (
    <td>
      {rangeInWords(amount, inWords)}{" "}
      <small>{isSum ? `without ${lacking.length} not set` : `without ${listed(names)}`}</small>
    </td>
  );
}

function Figures({ demand, isSum }: { demand: Demand; isSum: boolean }) {
  return (
    <>
      <td>{rangeInWords(demand.pods)}</td>
      {COMPUTING.flatMap(({ name, inWords }) => {
        const { request, limit, unrequested, unlimited } = demand[name];
        return [
          <Amount key={`${name} request`} amount={request} lacking={unrequested} inWords={inWords} isSum={isSum} />,
          <Amount key={`${name} limit`} amount={limit} lacking={unlimited} inWords={inWords} isSum={isSum} />,
        ];
      })}
    </>
  );
}

export function TotalsView({ release }: { release: Release }) {
  const totals = useMemo(() => totalsOf(release.resources, release.namespace), [release]);
  const keys = new Map(release.workloads.map(({ key, pods }) => [pods, key]));
  const link = (pods: Pods) => (
    <button type="button" title={`${pods.resource.kind} ${nameOf(pods)}`} onClick={() => showCard(keys.get(pods)!)}>
      {shortName(nameOf(pods), release.name)}
    </button>
  );
  return (
    <div className={styles.totals}>
      {SHARES.map(({ share, title }) => {
        const parts = totals.parts.filter((part) => part.share === share);
        if (parts.length === 0) return null;
        return (
          <section key={share} className={styles.panel} aria-label={title}>
            <Paged items={parts}>
              {(shown) => (
                <table>
                  <thead>
                    <tr>
                      <th>{title}</th>
                      <th className={styles.narrow}>Pods</th>
                      {COMPUTING.flatMap(({ label }) => [
                        <th key={label}>{label} request</th>,
                        <th key={`${label} limit`}>{label} limit</th>,
                      ])}
                    </tr>
                  </thead>
                  <tbody>
                    {shown.map(({ pods, demand }) => (
                      <tr key={keys.get(pods)}>
                        <th scope="row">{link(pods)}</th>
                        <Figures demand={demand} isSum={false} />
                      </tr>
                    ))}
                  </tbody>
                  {parts.length > 1 && (
                    <tfoot>
                      <tr>
                        <th scope="row">Total</th>
                        <Figures demand={totals[share]} isSum />
                      </tr>
                    </tfoot>
                  )}
                </table>
              )}
            </Paged>
          </section>
        );
      })}
      {totals.volumes.length > 0 && (
        <section className={styles.panel} aria-label="Storage">
          <Paged items={totals.volumes}>
            {(shown) => (
              <table>
                <thead>
                  <tr>
                    <th>Storage</th>
                    <th>Claims</th>
                    <th>Each</th>
                    <th>Together</th>
                  </tr>
                </thead>
                <tbody>
                  {shown.map(({ resource, pods, name, bytes, ...count }, at) => (
                    <tr key={at}>
                      <th scope="row">
                        {pods ? (
                          link(pods)
                        ) : (
                          <button type="button" onClick={() => showManifest(resource.manifest)}>
                            {shortName(resource.name, release.name)}
                          </button>
                        )}{" "}
                        <span className={styles.absent}>{name}</span>
                      </th>
                      <td>{rangeInWords(count)}</td>
                      <td>{bytes === undefined ? "not set" : bytesInWords(bytes)}</td>
                      <td>
                        {bytes === undefined ? "not set" : rangeInWords(count, (each) => bytesInWords(each * bytes))}
                      </td>
                    </tr>
                  ))}
                </tbody>
                {totals.volumes.length > 1 && (
                  <tfoot>
                    <tr>
                      <th scope="row">Total</th>
                      <td colSpan={3}>{rangeInWords(totals.storage, bytesInWords)}</td>
                    </tr>
                  </tfoot>
                )}
              </table>
            )}
          </Paged>
        </section>
      )}
      <Images
        images={totals.images}
        unnamed={release.workloads
          .map(({ pods }) => pods)
          .filter((pods) => pods.containers.some(({ image }) => !image))}
        link={link}
      />
    </div>
  );
}
