import type { Page } from "playwright-core";
import { blank } from "../src/address";
import type { Call, Message, Setup, Solution } from "../src/protocol";

export interface Timed {
  ms: number;
  solution: Solution;
}

/** Solves each in turn in one new worker, which has done nothing before but load the core. */
export async function askWorker(page: Page, setups: Setup[]): Promise<Timed[]> {
  const calls: Call[] = [
    { name: "lint", request: { setup: { ...blank, sizes: ["1"] } } },
    ...setups.map((setup): Call => ({ name: "solve", request: { setup, width: 800 } })),
  ];
  const replies = await page.evaluate(async (messages) => {
    const worker = new Worker("worker.js", { type: "module" });
    const heard: { ms: number; reply: Message }[] = [];
    for (const message of messages) {
      const began = performance.now();
      worker.postMessage(message);
      const reply = await new Promise<Message>((resolve) => {
        worker.addEventListener("message", ({ data }: MessageEvent<Message>) => {
          if (!("progress" in data)) resolve(data);
        });
      });
      heard.push({ ms: performance.now() - began, reply });
    }
    worker.terminate();
    return heard;
  }, calls);
  return replies.slice(1).map(({ ms, reply }) => {
    if ("value" in reply && reply.value && "summary" in reply.value) {
      return { ms, solution: reply.value };
    }
    throw new Error(JSON.stringify(reply));
  });
}
