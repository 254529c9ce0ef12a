import { exceeded, spend } from "../../../core/budget.ts";
import { type ByteString, encodeUtf8 } from "../../../core/bytes.ts";
import { failure } from "../../../core/diagnostic.ts";
import { parseConstraint } from "../../sprig/semver/constraint.ts";
import { parseVersion } from "../../sprig/semver/version.ts";
import type { TemplateFile } from "../scope.ts";
import { TREE_LIMITS } from "./limits.ts";
import type { Dependency } from "./metadata.ts";
import type { ChartPackage } from "./package.ts";
import type { SourceFile } from "./source.ts";

/** A chart in its place in the tree. A package that is listed under two aliases makes two of these. */
export interface Chart {
  /** Its alias, if it has one. */
  name: ByteString;
  /** `parent/charts/alias`. */
  path: ByteString;
  contents: ChartPackage;
  templates: readonly TemplateFile[];
  /** Helm reads aliases, conditions and tags only as far down as each chart lists its dependencies. */
  followsDependencies: boolean;
  /** Where they are followed, their names are their aliases. */
  dependencies: readonly Dependency[];
  /** Switched-off ones too. */
  subcharts: readonly Chart[];
}

class Template implements TemplateFile {
  readonly name: ByteString;
  readonly file: string;
  readonly source: SourceFile;

  constructor(name: ByteString, source: SourceFile) {
    this.name = name;
    this.file = source.file;
    this.source = source;
  }

  get text(): ByteString {
    return this.source.text;
  }
}

export function satisfies(version: ByteString, constraint: ByteString): boolean {
  const parsed = parseVersion(version);
  return parsed !== undefined && (parseConstraint(constraint)?.(parsed) ?? false);
}

const provides = ({ metadata }: ChartPackage, dependency: Dependency): boolean =>
  metadata.name === dependency.name && satisfies(metadata.version, dependency.version);

/** A subchart that no dependency matches, in name and version, is still there under its own name. */
function namedSubcharts({ metadata, subcharts }: ChartPackage, follow: boolean): [ByteString, ChartPackage][] {
  const dependencies = (follow && metadata.dependencies) || [];
  spend(dependencies.length * subcharts.length);
  const providers = dependencies.map((dependency) => subcharts.filter((each) => provides(each, dependency)));
  const listed = new Set(providers.flat());
  const named = subcharts.flatMap((each): [ByteString, ChartPackage][] =>
    listed.has(each) ? [] : [[each.metadata.name, each]],
  );
  dependencies.forEach(({ name, alias }, i) => {
    if (providers[i]![0]) named.push([alias || name, providers[i]![0]]);
  });
  return named;
}

const isPartial = (path: string): boolean => path[path.lastIndexOf("/") + 1] === "_";

/** Lays packages out as trees. A template whose name and file are as in the last tree is the same object. */
export class TreeBuilder {
  #templates = new Map<ByteString, Template>();

  build(root: ChartPackage): Chart {
    const templates = new Map<ByteString, Template>();
    let charts = 0;

    const templatesOf = (contents: ChartPackage, path: ByteString): Template[] => {
      const own: Template[] = [];
      contents.templates.forEach((source, file) => {
        const name = `${path}/${encodeUtf8(file)}`;
        if (templates.has(name) || (contents.metadata.type === "library" && !isPartial(file))) return;
        const known = this.#templates.get(name);
        const template = known?.source === source ? known : new Template(name, source);
        templates.set(name, template);
        own.push(template);
      });
      return own;
    };

    const place = (contents: ChartPackage, name: ByteString, path: ByteString, follow: boolean): Chart => {
      const { dependencies, dependenciesSource } = contents.metadata;
      checkTreeSize(++charts, templates.size, dependenciesSource.file);
      const followsDependencies = follow && dependencies !== null;
      return {
        name,
        path,
        contents,
        templates: templatesOf(contents, path),
        followsDependencies,
        dependencies: (dependencies ?? []).map((each) =>
          follow ? { ...each, name: each.alias || each.name, enabled: true } : each,
        ),
        subcharts: namedSubcharts(contents, follow).map(([alias, subchart]) =>
          place(subchart, alias, `${path}/charts/${alias}`, followsDependencies),
        ),
      };
    };

    const chart = place(root, root.metadata.name, root.metadata.name, true);
    this.#templates = templates;
    return chart;
  }
}

function checkTreeSize(charts: number, templates: number, file: string): void {
  const unit = charts > TREE_LIMITS.subcharts ? "subcharts" : templates > TREE_LIMITS.templates ? "templates" : "";
  if (!unit) return;
  const { message } = exceeded("with each alias counted, the chart", TREE_LIMITS[unit], unit);
  throw failure("limit", message, { location: { file } });
}
