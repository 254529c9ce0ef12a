// Records real Helm's answers into the conformance fixtures: npm run record [-- REGEX]
import { recordCharts } from "./helm/record-charts.ts";
import { recordSchemas } from "./helm/record-schemas.ts";
import { recordSnippets } from "./helm/record-snippets.ts";

const only = new RegExp(process.argv[2] ?? "");
await recordSnippets(only);
await recordCharts(only);
await recordSchemas(only);
