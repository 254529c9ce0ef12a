import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "@playwright/test";
import { demoChart, writeFolder } from "./support/charts.ts";
import { COMMAND } from "./support/command.ts";

test.describe("the built `chartroom template`", () => {
  const chartWith = (template) =>
    writeFolder(test.info().outputPath(), demoChart({ "templates/configmap.yaml": template }));
  const start = (template) => spawn(process.execPath, [COMMAND, "template", chartWith(template)]);
  const LONG = 'text: {{ repeat 5000000 "x" }}';

  test("reads standard input, and loads what a chart needs", () => {
    const args = [COMMAND, "template", chartWith("v: {{ toToml .Values | quote }}"), "-f", "-"];
    expect(spawnSync(process.execPath, args, { input: "greeting: piped", encoding: "utf8" })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('v: "greeting = \\"piped\\"\\n"'),
    });
  });

  test("prints all of a long output to a slow reader", async () => {
    const { stdout } = start(LONG);
    // It has filled the pipe before anything is read.
    await expect
      .poll(() => stdout.read(0) ?? stdout.readableLength)
      .toBeGreaterThanOrEqual(stdout.readableHighWaterMark);
    expect((await text(stdout)).endsWith(`text: ${"x".repeat(5_000_000)}\n`)).toBe(true);
  });

  test("is quiet when its reader leaves", async () => {
    const command = start(LONG);
    command.stdout.destroy();
    expect(await Promise.all([text(command.stderr), once(command, "close")])).toEqual(["", [0, null]]);
  });

  test("fails with the place, and no stack trace", async () => {
    const command = start('{{ fail "no" }}');
    const [stderr, [code]] = await Promise.all([text(command.stderr), once(command, "close")]);
    expect(code).toBe(1);
    expect(stderr).toMatch(/^Error: templates\/configmap.yaml:1:\d+: .*no\n.*\n.*\^\n$/);
  });
});
