import { expect, test } from "vitest";
import { fuzz, mangled } from "../core/fuzzing.ts";
import { findCredentials } from "./find.ts";
import { readLeaves } from "./leaves.ts";

const SAMPLES = [
  `auth:\n  password: "Example-pass-1" # was hunter2\n  users: [{name: a, token: 'x''y'}]\n`,
  `env:\n- name: DB_PASSWORD\n  value: &a Example-pass-1\n- {name: URL, value: "postgres://u:p4ss@db/x?key=1"}\n`,
  `config: |\n  [db]\n  password = Example-pass-1\n  nested: >-\n    {"secret": "\\u00e9"}\n---\n? a\n: !!str b\n`,
  `kind: Secret\ndata:\n  key: {{ .Values.key | default "Example" | b64enc }}\n  file: cGFzc3dvcmQ6IEV4YW1wbGU=\n`,
  `# password: Example-pass-1\nkey: |\n  -----BEGIN PRIVATE KEY-----\n  RXhhbXBsZQ==\n  -----END PRIVATE KEY-----\n`,
  `args: [--password, Example-pass-1, "--token=abc123def456"]\nxml: <password>Example</password>\n`,
];

test("in any text, leaves and credentials lie within it", () =>
  fuzz(mangled(SAMPLES), 300, (text) => {
    const ranges = [...readLeaves(text).leaves, ...findCredentials(text)];
    expect(ranges.filter(({ start, end }) => !(0 <= start && start <= end && end <= text.length))).toEqual([]);
  }));
