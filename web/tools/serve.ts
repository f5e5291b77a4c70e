import { serveSite } from "./site";

const given = process.argv[2] ?? "8000";
const port = /^\d+$/.test(given) ? Number(given) : Infinity;
if (port > 65535) {
  console.error(`web/serve: the port must be a number from 0 to 65535, not '${given}'`);
  process.exit(2);
}
try {
  const { address } = await serveSite(port);
  console.log(`The playground is at ${address} (Ctrl-C stops it)`);
} catch (error) {
  console.error(`web/serve: ${String(error)}; try another port, as in web/serve 8080`);
  process.exit(1);
}
