import { expect, test } from "vitest";
import { ourVerdict, readSchemaCases } from "./schemas.ts";

test.each([4, 3] as const)("schemas recorded from Helm %i", (version) => {
  const cases = readSchemaCases();
  expect(cases.length).toBeGreaterThan(0);
  expect(cases.map(({ text }) => `${ourVerdict(text, version)} ${text}`)).toEqual(
    cases.map(({ text, verdicts }) => `${verdicts[version]} ${text}`),
  );
});
