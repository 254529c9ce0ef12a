import { describe, expect, test } from "vitest";
import { chartAnswersAgree, fixtureFiles, ourChartAnswer, readFixture } from "./charts.ts";

describe.each([4, 3] as const)("charts recorded from Helm %i", (version) => {
  test.each(fixtureFiles())("%s", async (file) => {
    const fixture = readFixture(file);
    const [helm, ours] = [fixture.answers[version], await ourChartAnswer(fixture, version)];
    expect(helm, "run `npm run record`").toBeDefined();
    if ("output" in helm) expect(ours).toEqual(helm);
    else expect(chartAnswersAgree(helm, ours), JSON.stringify({ helm, ours })).toBe(true);
  });
});
