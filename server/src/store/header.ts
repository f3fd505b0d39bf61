import { createHash } from "node:crypto";

// Two numbers in the header of an SQLite file are the application's: https://sqlite.org/fileformat.html
const MAGIC = "SQLite format 3\0";
const USER_VERSION = 60;
const APPLICATION_ID = 68;

export const HEADER_LENGTH = 100;

/** The `user_version` of a database that starts so. Unset if it is no database. */
export function versionIn(bytes: Buffer): number | undefined {
  const isDatabase = bytes.length >= HEADER_LENGTH && bytes.toString("latin1", 0, 16) === MAGIC;
  return isDatabase ? bytes.readInt32BE(USER_VERSION) : undefined;
}

/** Writes a checksum into the header, since SQLite does not notice a changed byte in a cell. */
export function seal(bytes: Buffer): Buffer {
  checksumOf(bytes).copy(bytes, APPLICATION_ID);
  return bytes;
}

export function isIntact(bytes: Buffer): boolean {
  return checksumOf(bytes).equals(bytes.subarray(APPLICATION_ID, APPLICATION_ID + 4));
}

function checksumOf(bytes: Buffer): Buffer {
  return createHash("sha1").update(bytes.subarray(HEADER_LENGTH)).digest().subarray(0, 4);
}
