/** Requests to the engine, as tasks. Each runs in a worker of its own, and is stopped with it. */

import address from "../bound/chomp_web_bg.wasm?url";
import { download } from "./network";
import type { Answer, Ask, Order, Reply, Request } from "./requests";
import { recall, remember } from "./storage";
import { Trouble } from "./trouble";
import { activity, explain } from "./wording";
import type { Progress, Task } from "./work";

/** Work that is planned to take longer is refused. A game would drag long before that. */
const MOST_SECONDS = 3600;
const MOST_SECONDS_TO_REPLY = 30;
/** The answer to longer work outlasts a reload too. There is no room to store them all. */
const SECONDS_WORTH_STORING = 1;

const GROUPS: Record<Ask, string> = {
  game: "play",
  advice: "play",
  example: "rules",
  explore: "explore",
  about: "names",
  count: "count",
  lengths: "count",
  lattice: "count",
  estimate: "count",
};

// The page holds all that a worker needs, so Cancel works offline and after a new deployment.
const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const file = await download(new URL(address, import.meta.url).href, "The game’s engine");
  try {
    return await WebAssembly.compile(await file.arrayBuffer());
  } catch {
    throw new Trouble(
      "This browser cannot start the game’s engine. It needs WebAssembly turned on, in at least " +
        "Chrome 111, Firefox 115 or Safari 16.4.",
    );
  }
}

/** A worker that has ended its last request of each kind, ready for the next. */
const idle = new Map<Ask, Worker>();

/** A worker gives its memory back only when it ends. That of a game holds the solved board. */
const isKept = (step: Order["step"], ask: Ask): boolean =>
  step === "plan" || GROUPS[ask] === "play" || ask === "about";

async function send(
  step: Order["step"],
  request: Request,
  signal: AbortSignal,
  onProgress?: (progress: Progress) => void,
): Promise<unknown> {
  const module = await (compiled ??= compile()).catch((trouble) => {
    compiled = undefined;
    throw trouble;
  });
  signal.throwIfAborted();
  const worker = idle.get(request.ask) ?? new Worker(script, { type: "module" });
  idle.delete(request.ask);
  const stop = (): void => worker.terminate();
  signal.addEventListener("abort", stop);
  const reply = await new Promise<Exclude<Reply, Progress>>((resolve) => {
    worker.onerror = ({ message }) => resolve({ crash: { kind: "failed", why: message } });
    worker.onmessage = ({ data }: MessageEvent<Reply>) =>
      "done" in data ? onProgress?.(data) : resolve(data);
    worker.postMessage({ module, step, request } satisfies Order);
  });
  signal.removeEventListener("abort", stop);
  if ("crash" in reply || idle.has(request.ask) || !isKept(step, request.ask)) stop();
  else idle.set(request.ask, worker);
  if ("result" in reply) return reply.result;
  throw explain("crash" in reply ? reply.crash : reply.refusal, request);
}

async function plan(request: Request, signal: AbortSignal): Promise<number> {
  const seconds = (await send("plan", request, signal)) as number;
  if (seconds <= (request.ask === "advice" ? MOST_SECONDS_TO_REPLY : MOST_SECONDS)) return seconds;
  throw explain({ kind: "too_large_to_compute" }, request);
}

export function ask<R extends Request>(request: R): Task<Answer<R["ask"]>> {
  const key = JSON.stringify(request);
  // The engine's address is in it, as another deployment may answer in another form.
  const stored = `answer ${address} ${key}`;
  let seconds = 0;
  return {
    key,
    group: GROUPS[request.ask],
    doing: activity(request),
    isCheap: request.ask === "game",
    plan: async (signal) => (recall(stored) ? 0 : (seconds = await plan(request, signal))),
    async run(signal, onProgress) {
      const known = recall(stored);
      const answer: unknown = known
        ? JSON.parse(known)
        : await send("run", request, signal, onProgress);
      if (seconds > SECONDS_WORTH_STORING) remember(stored, JSON.stringify(answer));
      return answer as Answer<R["ask"]>;
    },
  };
}

/** Only plans a request, to learn whether it is refused. */
export function check(request: Request): Task<number> {
  return {
    key: `check ${JSON.stringify(request)}`,
    group: "checks",
    doing: "Checking the board",
    run: (signal) => plan(request, signal),
  };
}
