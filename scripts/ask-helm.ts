// Shows what both Helm majors answer to each snippet on standard input, one a line: npm run -s ask-helm < FILE
import { text } from "node:stream/consumers";
import { askHelm } from "./helm/ask.ts";

const templates = (await text(process.stdin)).split("\n").filter(Boolean);
const [helm4, helm3] = await Promise.all([askHelm(4, templates), askHelm(3, templates)]);
templates.forEach((template, i) => {
  const [four, three] = [JSON.stringify(helm4[i]), JSON.stringify(helm3[i])];
  console.log(four === three ? `${template}\n  ${four}` : `${template}\n  4 ${four}\n  3 ${three}`);
});
