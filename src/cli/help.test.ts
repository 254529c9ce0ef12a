import { expect, test } from "vitest";
import { version } from "../../package.json";
import { run } from "./run.ts";
import { SERVE_FLAGS } from "./serve/command.ts";
import { TEMPLATE_FLAGS } from "./template-arguments.ts";
import { recordingHost } from "./testing.ts";

async function printed(...args) {
  const host = recordingHost();
  await run(args, host);
  return host.stdout + host.stderr;
}

test.each([
  [[], SERVE_FLAGS],
  [["template"], TEMPLATE_FLAGS],
  [["check"], TEMPLATE_FLAGS],
  [["diff"], TEMPLATE_FLAGS],
])("chartroom %j has help for its flags, and a version", async (command, flags) => {
  const help = await printed(...command, "--help");
  for (const [name, { short }] of Object.entries(flags))
    expect(help).toContain(`${short ? `-${short},` : ""} --${name}`);
  for (const [, flag] of help.matchAll(/^ +(?:-\w, )?(--(?!help)[\w-]+)/gm))
    expect(await printed(...command, flag, "x", "--nonsense")).toContain("--nonsense is not supported");
  expect(help).toMatch(/^(.{0,120}\n)+$/);
  expect(await printed("help", ...command)).toBe(help);
  expect(await printed(...command, "--version")).toBe(`chartroom ${version}\n`);
});

test("a mistyped command names the real ones", async () => {
  expect(await printed("tempalte", "web", "./chart")).toContain("The commands are template, check and diff.");
});
