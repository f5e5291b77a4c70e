import load from "decant:core";
import type { Call, Message } from "./protocol";

const loading = load();

function send(message: Message): void {
  postMessage(message);
}

addEventListener("message", ({ data }: MessageEvent<Call>) => {
  loading
    .then((core) => {
      send(
        core.call(data, (progress) => {
          send({ progress });
        }),
      );
    })
    .catch((error: unknown) => {
      send({ crash: String(error) });
    });
});
