import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { context } from "esbuild";

export const root = join(import.meta.dirname, "..", "..");
export const site = join(root, "build-web", "site");

export interface Server {
  address: string;
  close(): Promise<void>;
}

/** Serves the built page to this machine only. Port 0 is any free one. */
export async function serveSite(port: number): Promise<Server> {
  const host = "127.0.0.1";
  const server = await context({});
  const served = await server.serve({ host, port, servedir: site });
  return { address: `http://${host}:${served.port}/`, close: () => server.dispose() };
}

/** The bytes of every file of the page, each compressed with gzip at its default level. */
export function compressedSize(): number {
  const sizes = readdirSync(site).map((file) => gzipSync(readFileSync(join(site, file))).length);
  return sizes.reduce((sum, size) => sum + size, 0);
}
