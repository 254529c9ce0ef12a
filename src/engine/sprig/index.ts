import type { FunctionTable } from "../gotemplate/function.ts";
import { arithmeticFunctions } from "./arithmetic.ts";
import { baseEncodingFunctions } from "./base-encodings.ts";
import { casingFunctions } from "./casing.ts";
import { conversionFunctions } from "./conversions.ts";
import { cryptoFunctions } from "./crypto/functions.ts";
import { defaultFunctions } from "./defaults.ts";
import { dictFunctions } from "./dicts.ts";
import { jsonFunctions } from "./json.ts";
import { listFunctions } from "./lists.ts";
import { mergingFunctions } from "./merging.ts";
import { pathFunctions } from "./paths.ts";
import { randomFunctions } from "./random.ts";
import { reflectionFunctions } from "./reflection.ts";
import { regexFunctions } from "./regex/functions.ts";
import { semverFunctions } from "./semver/functions.ts";
import { sequenceFunctions } from "./sequences.ts";
import { stringFunctions } from "./strings.ts";
import { dateFunctions } from "./time/functions.ts";
import { urlFunctions } from "./urls.ts";
import { wrappingFunctions } from "./wrapping.ts";

/** Sprig 3.3.0 as Helm exposes it: without `env` and `expandenv`. */
export const sprigFunctions = (options: {
  strictUrlHosts: boolean;
  boundsSemver: boolean;
  sha256KeyIds: boolean;
}): FunctionTable => ({
  ...arithmeticFunctions,
  ...baseEncodingFunctions,
  ...casingFunctions,
  ...conversionFunctions,
  ...cryptoFunctions(options.sha256KeyIds ? "sha256" : "sha1"),
  ...dateFunctions,
  ...defaultFunctions,
  ...dictFunctions,
  ...jsonFunctions,
  ...listFunctions,
  ...mergingFunctions,
  ...pathFunctions,
  ...randomFunctions,
  ...reflectionFunctions,
  ...regexFunctions,
  ...semverFunctions(options.boundsSemver),
  ...sequenceFunctions,
  ...stringFunctions,
  ...urlFunctions(options.strictUrlHosts),
  ...wrappingFunctions,
});
