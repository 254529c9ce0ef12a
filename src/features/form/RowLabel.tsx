import { ArrowUpRight } from "lucide-react";
import { memo } from "react";
import type { FormNode } from "../../fields/nodes.ts";
import { pathName } from "../../fields/path.ts";
import type { Shape } from "../../fields/shape.ts";
import { valueAt } from "../../fields/value.ts";
import { currentConventions } from "../../state/chart/conventions.ts";
import { classes } from "../../ui/classes.ts";
import controlStyles from "./Controls.module.css";
import styles from "./Row.module.css";

/** Lets a long name wrap between its words. */
const breakable = (name: string, boundary: RegExp) =>
  name.split(boundary).flatMap((word, index) => [word, <wbr key={index} />]);

const lettersOf = (text: string): string => text.toLowerCase().replace(/^the | schema$|[\s_-]/g, "");

/** The author's title, unless it only repeats the key, as generated schemas do. */
function titleOf({ shape, path }: FormNode): string | undefined {
  const title = shape?.title;
  return title && lettersOf(title) !== lettersOf(String(path.at(-1))) ? title : undefined;
}

function sectionTitleOf({ path, value }: FormNode): string | undefined {
  const parts = path.length === 1 ? currentConventions().sectionTitle?.map((each) => valueAt(value, each)) : undefined;
  return parts?.filter((part) => typeof part === "string").join(" ");
}

/** Holds all that the label shows, so that it can be asked for by voice. */
export const accessibleNameOf = (node: FormNode): string =>
  sectionTitleOf(node) || `${node.name} ${titleOf(node) ?? ""}`.trimEnd();

/** A search lists values away from their sections, and so with their parents' names. */
export function RowLabel({ node, withParents }: { node: FormNode; withParents: boolean }) {
  const { name, path, shape, children } = node;
  const heading = sectionTitleOf(node);
  // It stays on one line, or the rows below would move while the name is typed.
  if (heading)
    return (
      <span className={classes(styles.label, styles.oneLine)} title={heading}>
        <span className={styles.key}>{heading}</span>
      </span>
    );
  const key = path.at(-1);
  const parents = withParents ? pathName(path.slice(0, -1)) : "";
  const title = titleOf(node);
  return (
    <span className={styles.label} title={name}>
      {parents && (
        <span className={styles.parents}>
          {breakable(typeof key === "number" ? parents : `${parents}.`, /(?<=\.)/)}
        </span>
      )}
      <span className={styles.key}>
        {typeof key === "number" ? `[${key}]` : breakable(key ?? "", /(?<=[a-z./_])(?=[A-Z])|(?<=[./_])/)}
        {shape?.isRequired && children.length === 0 && (
          <span className={controlStyles.required} title="Required">
            *
          </span>
        )}
      </span>
      {title && (
        <>
          {" "}
          <span className={controlStyles.title}>{title}</span>
        </>
      )}
    </span>
  );
}

/** The keyboard reaches the same page through the row's menu, which spares each row a stop. */
export const LandingLink = memo(function LandingLink({ field, url, isPart }: NonNullable<Shape["landing"]>) {
  const text = `${isPart ? "Part of" : "Lands in"} ${field}`;
  return (
    <a
      className={classes(controlStyles.landing, styles.quiet)}
      href={url}
      target="_blank"
      rel="noreferrer"
      tabIndex={-1}
      title={text}
      aria-label={text}
    >
      <ArrowUpRight />
    </a>
  );
});
