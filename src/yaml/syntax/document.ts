import type { ByteString } from "../../core/bytes.ts";
import type { YamlError } from "../error.ts";
import { readDirective } from "./properties.ts";
import { BOUNDARY, type Tokens } from "./tokens.ts";

/** An error of grammar, which Go reports one line above the token at `offset`. */
export function misplacedToken(
  tokens: Tokens,
  wording: string,
  problem: string,
  offset: number,
  fault: number,
): YamlError {
  tokens.check();
  const line = tokens.tokenLine(offset) - 1;
  return tokens.error(line === 0 ? wording : `line ${line}: ${wording}`, problem, fault);
}

/** Reads directives and `---`. Gives the prefixes of tag handles, or undefined if the document starts without either. */
export function readPrologue(tokens: Tokens): ReadonlyMap<string, ByteString> | undefined {
  if (tokens.peek() !== BOUNDARY || tokens.text[tokens.pos] === ".") return undefined;
  const prefixes = new Map<string, ByteString>();
  let hasVersion = false;
  while (tokens.peek() === BOUNDARY && tokens.text[tokens.pos] === "%") {
    const start = tokens.pos;
    const directive = readDirective(tokens);
    const refuse = (wording: string, problem: string) => {
      tokens.pos = start;
      return misplacedToken(tokens, wording, problem, start, start);
    };
    if ("version" in directive) {
      if (hasVersion) throw refuse("found duplicate %YAML directive", "there is a %YAML directive already");
      if (directive.version !== "1.1") throw refuse("found incompatible YAML document", "Helm reads only %YAML 1.1");
      hasVersion = true;
    } else {
      if (prefixes.has(directive.handle)) throw refuse("found duplicate %TAG directive", "this handle is taken");
      prefixes.set(directive.handle, directive.prefix);
    }
    tokens.skipGap();
  }
  if (tokens.peek() !== BOUNDARY || tokens.text[tokens.pos] !== "-") {
    const wording = "did not find expected <document start>";
    throw misplacedToken(tokens, wording, '"---" must follow the directives', tokens.pos, tokens.pos);
  }
  tokens.advance();
  return prefixes;
}
