import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { Marked } from "marked";
import type { Plugin } from "vite";

const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#e4e6eb, #3a3f4b); --sunken: light-dark(#f7f8fa, #23262e) }
body { max-width: 52rem; margin: auto; padding: 1rem 1rem 4rem; font: 15px/1.6 system-ui, sans-serif;
  background: light-dark(#fff, #15171c); color: light-dark(#1a1d24, #e5e7ec) }
a { color: light-dark(#3050c8, #98adff) }
h2 { margin-top: 2em }
code { padding: 1px 3px; border-radius: 4px; background: var(--sunken); font: 13px ui-monospace, monospace }
pre { padding: 0.75rem; border-radius: 6px; background: var(--sunken); white-space: pre-wrap }
pre code { padding: 0 }
table { width: 100%; border-collapse: collapse }
th, td { padding: 0.4rem 0.75rem 0.4rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
@media (width < 760px) { body { overflow-wrap: anywhere } }`;

/** The pages lie side by side, and the README is their index. */
const pageOf = (path: string): string =>
  basename(path)
    .replace("README", "index")
    .replace(/\.md\b/, ".html");

/** As GitHub makes them, so that the same links work in both places. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replaceAll(/[^\w -]/g, "")
    .replaceAll(" ", "-");

const markdown = new Marked({
  walkTokens(token) {
    if (token.type !== "link" || /^(?:https?:|#)/.test(token.href)) return;
    // Beside the pages, the manual names only the licence and the notices.
    token.href = token.href.includes(".md") ? pageOf(token.href) : "../notices.txt";
  },
  renderer: {
    heading({ tokens, text, depth }) {
      return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>`;
    },
    // The reader has the app itself.
    image: () => "",
  },
});

const html = (text: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:image/svg+xml;base64,${readFileSync("src/ui/logo.svg", "base64")}">
<title>${/^# (.*)/m.exec(text)![1]} · Manual</title>
<style>${STYLE}</style>
<nav><a href="index.html#manual">Chartroom’s manual</a></nav>
<main>${markdown.parse(text, { async: false })}</main>
</html>
`;

/** Writes the README and the pages under docs/ into manual/, so that each build carries its own manual. */
export const manual = (): Plugin => ({
  name: "manual",
  generateBundle() {
    const pages = readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
    for (const path of ["README.md", "CHANGELOG.md", ...pages]) {
      this.emitFile({ type: "asset", fileName: `manual/${pageOf(path)}`, source: html(readFileSync(path, "utf8")) });
    }
  },
});
