import type { Call, Calls, Message, Mistake, Progress } from "./protocol";

/** The core found a mistake in the input, or could not run. */
export class Refusal extends Error {
  constructor(readonly mistake: Mistake) {
    super(mistake.message);
  }
}

/** The C++ core in a Web Worker. It does one call at a time: a new one cancels the old. */
export class Core {
  private worker = this.start();
  private broken = false;
  private listener: ((message: Message | null) => void) | null = null;

  /** Gives `undefined` if the call is cancelled, and throws a Refusal. */
  call<Name extends keyof Calls>(
    name: Name,
    request: Calls[Name]["request"],
    onProgress?: (progress: Progress) => void,
  ): Promise<Calls[Name]["reply"] | undefined> {
    this.cancel();
    if (this.broken) this.restart();
    return new Promise((resolve, reject) => {
      this.listener = (message) => {
        if (message && "progress" in message) {
          onProgress?.(message.progress);
          return;
        }
        this.listener = null;
        if (!message) resolve(undefined);
        else if ("value" in message) resolve(message.value);
        else if ("mistake" in message) reject(new Refusal(message.mistake));
        else reject(new Refusal({ message: `The solver failed: ${message.crash}` }));
      };
      this.worker.postMessage({ name, request } satisfies Call);
    });
  }

  // A busy worker reads no messages, and shared memory needs headers that static hosts don't send.
  cancel(): void {
    if (!this.listener) return;
    this.listener(null);
    this.restart();
  }

  private restart(): void {
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.worker = this.start();
    this.broken = false;
  }

  private start(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    const hear = (message: Message): void => {
      this.broken ||= "crash" in message;
      this.listener?.(message);
    };
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      hear(data);
    };
    worker.onerror = () => {
      hear({ crash: "it could not be loaded" });
    };
    return worker;
  }
}
