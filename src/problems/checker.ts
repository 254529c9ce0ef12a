import { freshSeed } from "../core/random.ts";
import { turnsOf } from "../core/turns.ts";
import { finderOf } from "../credentials/known.ts";
import type { RenderedDocument, RenderOptions, RenderResult } from "../engine/dialect.ts";
import type { Renderer } from "../engine/renderer.ts";
import { knownIn } from "../fields/credentials.ts";
import type { Suspicion } from "../kubernetes/checks/suspicion.ts";
import { type Case, caseOf, reported, untraced } from "./cases.ts";
import { unfitSubcharts, unreadableCrds } from "./chart-files.ts";
import type { Fix } from "./fix.ts";
import { notAmong } from "./inherited.ts";
import { candidatesFor, isMended, readingFor, renderWith, valuesTexts } from "./mending.ts";
import { byRank, isFault, type Report } from "./report.ts";
import { type Survey, Surveyor } from "./survey.ts";

interface CheckRequest {
  options: RenderOptions;
  /** YAML texts of CRDs that the chart does not bring. */
  crdFiles: readonly string[];
  /** Only errors and warnings need their template lines and values. */
  isBrief?: boolean;
}

/** How a check shares its renderer, and its thread, with other work. */
interface Turns {
  inTurn: <T>(job: () => Promise<T>) => Promise<T>;
  signal?: AbortSignal;
}

interface Job extends CheckRequest, Turns {
  pause: () => Promise<void>;
}

const TURN_MILLISECONDS = 12;
/** Each takes a render. The problems further down get their fixes once those above are mended. */
const MOST_TRIALS = 12;
const MOST_MENDED = 200;

function pausing(signal: AbortSignal | undefined): () => Promise<void> {
  const endLongTurn = turnsOf(TURN_MILLISECONDS);
  return async () => {
    if (!signal) return;
    await endLongTurn();
    signal.throwIfAborted();
  };
}

/** Finds what is wrong with the renders of one chart, for the page and the command alike. */
export class Checker {
  readonly #renderer: Renderer;
  readonly #surveyor = new Surveyor();
  #defaults: { key: string; documents: readonly RenderedDocument[] | undefined } | undefined;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  /** Undefined if the values do not render. */
  async check(request: CheckRequest, turns: Turns = { inTurn: (job) => job() }): Promise<Report | undefined> {
    // One seed and one clock for all its renders. Helm installs crds/ too, and every template is related to the others.
    const { seed = freshSeed(), now = new Date() } = request.options;
    const options = { ...request.options, seed, now, includeCrds: true, showOnly: [] };
    const job = { ...request, ...turns, options, pause: pausing(turns.signal) };

    const result = await job.inTurn(() => this.#renderer.render(options));
    if (result.manifest === undefined) return undefined;
    const survey = await this.#survey(result.documents, job);
    // Tracing is a third of the work.
    const needsTrace = (finding: Suspicion) => !request.isBrief || isFault(finding) || finding.isCausedBy;
    const cases = survey.findings.some(needsTrace)
      ? await this.#trace(result, survey, job)
      : survey.findings.map(untraced);
    await this.#findFixes(cases.sort(byRank), survey, job);

    const known = finderOf(knownIn(valuesTexts(options)));
    const { dependencies } = await this.#renderer.describe();
    const ofFiles = [...unreadableCrds(survey.unreadable), ...unfitSubcharts(dependencies)];
    const { version, release } = survey.catalogue;
    return {
      kubeVersion: /\d+(?:\.\d+)?/.exec(version)?.[0] ?? version,
      checkedAgainst: release,
      resources: survey.resources,
      problems: [...cases.map((each) => reported(each, known)), ...ofFiles].sort(byRank),
    };
  }

  async #trace(result: RenderResult, survey: Survey, job: Job): Promise<Case[]> {
    const explanation = await job.inTurn(() => this.#renderer.explain(result, job.signal));
    const { assignments = [] } = job.options;
    const hasEdits = assignments.length > 0 || valuesTexts(job.options).some((text) => text !== "");
    const defaults = hasEdits ? await this.#renderDefaults(job) : undefined;
    const fresh = defaults && notAmong(survey.findings, (await this.#survey(defaults, job)).findings);
    const cases: Case[] = [];
    for (const finding of survey.findings) {
      const document = survey.documents.get(finding.resource.manifest)!;
      const upheld = caseOf(finding, document, explanation, hasEdits && fresh?.has(finding));
      if (upheld) cases.push(upheld);
      await job.pause();
    }
    return cases;
  }

  async #renderDefaults({ options, inTurn }: Job): Promise<readonly RenderedDocument[] | undefined> {
    const bare = { ...options, values: [], assignments: [] };
    const key = JSON.stringify(bare);
    if (this.#defaults?.key !== key) {
      const { manifest, documents } = await inTurn(() => this.#renderer.render(bare));
      this.#defaults = { key, documents: manifest === undefined ? undefined : documents };
    }
    return this.#defaults.documents;
  }

  #survey(documents: readonly RenderedDocument[], { options, crdFiles, pause }: Job): Promise<Survey> {
    return this.#surveyor.survey(documents, options, crdFiles, pause);
  }

  /** One value often causes the same problem in many places, so each edit is tried once. */
  async #findFixes(cases: readonly Case[], before: Survey, job: Job): Promise<void> {
    const trials = new Map<string, Survey | undefined>();
    if (cases.length === 0) return;
    const reading = await readingFor(this.#renderer, job.options);
    for (const each of cases.slice(0, MOST_MENDED)) {
      for (const candidate of candidatesFor(each, each.values, job.options, reading)) {
        const key = JSON.stringify(candidate.fix);
        if (!trials.has(key) && trials.size < MOST_TRIALS) trials.set(key, await this.#try(candidate.fix, job));
        const after = trials.get(key);
        if (!after || !isMended(each, candidate, before, after)) continue;
        each.fix = candidate.fix;
        break;
      }
    }
  }

  async #try(fix: Fix, job: Job): Promise<Survey | undefined> {
    await job.pause();
    const result = await job.inTurn(() => renderWith(fix, this.#renderer, job.options));
    return result?.manifest === undefined ? undefined : this.#survey(result.documents, job);
  }
}
