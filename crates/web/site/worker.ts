/** The web worker in which the engine runs. */

import { Engine, initSync, type Answered } from "../bound/chomp_web.js";
import type { Order, Refusal, Reply } from "./requests";

const post = (reply: Reply): void => postMessage(reply);

Object.assign(globalThis, {
  reportProgress: (done: number, secondsLeft?: number) => post({ done, secondsLeft }),
});

let engine: Engine | undefined;

function obey({ module, step, request }: Order): unknown {
  initSync({ module });
  engine ??= new Engine();
  const text = JSON.stringify(request);
  return step === "plan" ? engine.plan(text) : (JSON.parse(engine.run(text)) as Answered).answer;
}

onmessage = ({ data }: MessageEvent<Order>) => {
  try {
    post({ result: obey(data) });
  } catch (error) {
    if (typeof error === "string") return post({ refusal: JSON.parse(error) as Refusal });
    const isMemory = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    post({ crash: isMemory ? { kind: "out_of_memory" } : { kind: "failed", why: String(error) } });
  }
};
