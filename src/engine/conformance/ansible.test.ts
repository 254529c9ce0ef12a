import { expect, test } from "vitest";
import { withBudget } from "../../core/budget.ts";
import { RoleHost } from "../ansible/host.ts";
import { Role } from "../ansible/role.ts";
import { stackOf } from "../ansible/variables.ts";
import { traceFile } from "../jinja/trace.ts";
import { fixtureFiles, MAIN, ourAnswer, readFixtures, roleOf } from "./ansible.ts";

function traced(snippet) {
  const role = new Role(roleOf(snippet));
  const inputs = { role, variables: stackOf(role, {}).variables, seed: new Uint8Array(32), now: new Date() };
  return withBudget(() => traceFile(new RoleHost(inputs, MAIN), role.template(MAIN))).text;
}

test.each(fixtureFiles())("snippets recorded from Ansible, traced or not: %s", async (file) => {
  const differences = [];
  for (const [snippet, ansible] of readFixtures(file)) {
    const ours = await ourAnswer(snippet);
    if ((ours.output ?? null) !== ansible) differences.push({ snippet, ansible, ours });
    else if (ansible !== null && traced(snippet) !== ansible) differences.push({ snippet, ansible, isTraced: true });
  }
  expect(differences).toEqual([]);
});
