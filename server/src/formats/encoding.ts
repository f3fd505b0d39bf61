import { isUtf8 } from "node:buffer";

/** Text as editors, Windows and spreadsheets save it, without its byte order mark. */
export function decodeText(bytes: Buffer): string {
  const wide = utf16Encoding(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  if (isUtf8(bytes)) return bytes.toString("utf8", hasUtf8Mark(bytes) ? 3 : 0);
  // Without `stream`, some Node releases decode Windows-1252 as Latin-1 and lose curly quotes.
  return new TextDecoder("windows-1252").decode(bytes, { stream: true });
}

/** Which UTF-16 a file is in, from its mark or from the zero half of its first character. */
export function utf16Encoding(head: Buffer): "utf-16le" | "utf-16be" | undefined {
  const [first, second] = head;
  if (second === undefined || first === second) return undefined;
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return undefined;
}

export function hasUtf8Mark(head: Buffer): boolean {
  return head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf;
}
