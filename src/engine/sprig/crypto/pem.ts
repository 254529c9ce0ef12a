import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";

export interface PemBlock {
  type: ByteString;
  der: ByteString;
}

/** Padded, as Go demands. Only line breaks are skipped. */
export function readBase64(text: ByteString): ByteString | undefined {
  const digits = text.replace(/[\r\n]+/g, "");
  return digits.length % 4 === 0 && !/[^A-Za-z0-9+/]/.test(digits.replace(/==?$/, "")) ? atob(digits) : undefined;
}

export const writePem = ({ type, der }: PemBlock): ByteString =>
  `-----BEGIN ${type}-----\n${btoa(der).replace(/.{1,64}/g, "$&\n")}-----END ${type}-----\n`;

/** The first block that is whole. Text around it and headers within it are passed over. */
export function readPem(text: ByteString): PemBlock | undefined {
  spend(text.length);
  for (const section of `\n${text}`.split("\n-----BEGIN ").slice(1)) {
    const lines = section.split("\n").map((line) => line.replace(/\r$/, "").replace(/(?<![ \t])[ \t]+$/, ""));
    const type = /^(.*)-----$/s.exec(lines[0]!)?.[1];
    const start = lines.findIndex((line, i) => i > 0 && !line.includes(":"));
    const end = lines.findIndex((line) => line.startsWith("-----END "));
    if (type === undefined || lines[end] !== `-----END ${type}-----`) continue;
    const der = readBase64(lines.slice(start, end).join("").replace(/[ \t]/g, ""));
    if (der !== undefined) return { type, der };
  }
  return undefined;
}
