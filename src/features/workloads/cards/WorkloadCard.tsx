import { ChevronRight, HardDrive } from "lucide-react";
import { memo, use } from "react";
import { shallow } from "zustand/shallow";
import { below } from "../../../kubernetes/object.ts";
import type { Container, Pods } from "../../../kubernetes/pods.ts";
import type { Relations } from "../../../kubernetes/relations/relations.ts";
import { showManifest } from "../../../state/view.ts";
import { Badge } from "../../../ui/Badge.tsx";
import { Paged } from "../../../ui/Paged.tsx";
import { ChangesContext } from "../changes.ts";
import { commandSection, envSection, mountsSection, probesSection, securitySection } from "../facts/containers.ts";
import { said, type Section } from "../facts/fact.ts";
import { networkSection } from "../facts/network.ts";
import { permissionsSection } from "../facts/permissions.ts";
import { schedulingSection } from "../facts/scheduling.ts";
import { imagePhrase, portsPhrase, resourcePhrases, scalePhrase, storagePhrases } from "../facts/summary.ts";
import { ingredientsOf, type Surroundings } from "../facts/surroundings.ts";
import { KindIcon } from "../KindIcon.tsx";
import { nameOf } from "../names.ts";
import { toggleSection, useNavigation } from "../navigation.ts";
import { isHookOrTest } from "../release.ts";
import { PhraseView } from "./FactView.tsx";
import { SectionButton, SectionView } from "./Sections.tsx";
import styles from "./WorkloadCard.module.css";

function ContainerRow({ pods, container }: { pods: Pods; container: Container }) {
  const needs = [...resourcePhrases(pods.resource, container), portsPhrase(pods.resource, container)];
  return (
    <li className={styles.row}>
      <p className={styles.containerName}>
        <span title={container.name}>{container.name}</span>
        {container.role !== "main" && <Badge>{container.role}</Badge>}
      </p>
      <div>
        <p>
          <PhraseView phrase={imagePhrase(pods, container)} />
        </p>
        <p className={styles.needs}>
          {needs.map(
            (phrase, at) =>
              phrase.length > 0 && (
                <span key={at}>
                  <PhraseView phrase={phrase} />{" "}
                </span>
              ),
          )}
        </p>
      </div>
    </li>
  );
}

const sectionsOf = (pods: Pods, surroundings: Surroundings): Section[] =>
  [
    envSection(pods),
    commandSection(pods),
    mountsSection(pods),
    probesSection(pods),
    networkSection(surroundings),
    schedulingSection(pods, surroundings),
    securitySection(pods),
    permissionsSection(pods, surroundings),
  ].filter(({ rows }) => rows.length > 0);

interface WorkloadCardProps {
  id: string;
  pods: Pods;
  surroundings: Surroundings;
  relations: Relations;
}

function Card({ id, pods, surroundings, relations }: WorkloadCardProps) {
  const { resource } = pods;
  const status = use(ChangesContext).statusOf(resource);
  const openTitle = useNavigation(({ sections }) => sections[id]);
  const sections = sectionsOf(pods, surroundings);
  const open = sections.find(({ title }) => title === openTitle);
  const storage = storagePhrases(pods, surroundings.claims);
  const events = said(resource, below(resource, "metadata", "annotations", "helm.sh/hook"));
  return (
    <article className={styles.card} aria-label={`${resource.kind} ${nameOf(pods)}`} tabIndex={-1}>
      <header className={styles.header}>
        <span className={styles.icon}>
          <KindIcon kind={resource.kind} isOperated={pods.byOperator} />
        </span>
        <div className={styles.identity}>
          <h2>
            <button type="button" title="Show its manifest" onClick={() => showManifest(resource.manifest)}>
              {nameOf(pods)}
            </button>
          </h2>
          <p className={styles.kind}>
            {[resource.kind, pods.byOperator && "run by an operator", resource.namespace].filter(Boolean).join(" · ")}
            {isHookOrTest(resource) && <Badge>{resource.manifest.role}</Badge>}
            {resource.manifest.role === "hook" && (
              <span>
                <PhraseView phrase={events} />
              </span>
            )}
            {status && <Badge tone={status === "added" ? "success" : "accent"}>{status}</Badge>}
          </p>
        </div>
        <p className={styles.scale}>
          <PhraseView phrase={scalePhrase(pods, relations)} />
        </p>
      </header>
      <Paged items={pods.containers}>
        {(containers) => (
          <ul className={styles.containers}>
            {containers.map((container, at) => (
              <ContainerRow key={at} pods={pods} container={container} />
            ))}
            {storage.length > 0 && (
              <li className={styles.row}>
                <p className={styles.storage}>
                  <HardDrive /> Storage
                </p>
                <div>
                  {storage.map((phrase, at) => (
                    <p key={at}>
                      <PhraseView phrase={phrase} />
                    </p>
                  ))}
                </div>
              </li>
            )}
          </ul>
        )}
      </Paged>
      <div className={styles.sections}>
        <ChevronRight data-open={open && ""} />
        {sections.map((section) => (
          <SectionButton
            key={section.title}
            section={section}
            isOpen={section === open}
            onClick={() => toggleSection(id, section.title)}
          />
        ))}
      </div>
      {open && <SectionView key={open.title} section={open} />}
    </article>
  );
}

/** Drawn again only when one of the resources that it tells of has changed. */
export const WorkloadCard = memo(
  Card,
  (a, b) => a.pods === b.pods && shallow(ingredientsOf(a.surroundings), ingredientsOf(b.surroundings)),
);
