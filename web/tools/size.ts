import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { site } from "./site";

/** The bytes of every file of the page, each compressed with gzip at its default level. */
export function compressedSize(): number {
  const sizes = readdirSync(site).map((file) => gzipSync(readFileSync(join(site, file))).length);
  return sizes.reduce((sum, size) => sum + size, 0);
}
