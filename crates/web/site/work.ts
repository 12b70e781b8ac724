/**
 * The one way in which every page runs work. A task is planned first. Then it is refused, or waits
 * to be asked for, or runs. It outlives its page, and its answer is kept for the visit.
 */

import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { Trouble } from "./trouble";

/** Work that is planned to take longer waits to be asked for. */
const UNASKED_SECONDS = 20;

export interface Progress {
  done: number;
  secondsLeft?: number;
}

export interface Task<T> {
  /** Tasks with the same key have the same answer. */
  key: string;
  /** A task ends the running ones of its group that no view shows any more. */
  group: string;
  /** Such as "Counting 12x12". */
  doing: string;
  /** Whether its answer is so quick to make again that it is not worth keeping. */
  isCheap?: boolean;
  /** The seconds that it would take. It rejects a task that is refused. */
  plan?: (signal: AbortSignal) => Promise<number>;
  run: (signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<T>;
}

type State<T> =
  | { is: "new" }
  | { is: "running"; progress?: Progress }
  | { is: "offered"; seconds: number }
  | { is: "done"; answer: T }
  | { is: "failed"; trouble: Trouble }
  | { is: "cancelled" };

const jobs = new Map<string, Job>();
const listeners = new Set<() => void>();
const announce = (): void => listeners.forEach((listener) => listener());

export class Job<T = unknown> {
  state: State<T> = { is: "new" };
  /** How many views show it. */
  viewers = 0;
  #control = new AbortController();
  #isAsked = false;

  constructor(readonly task: Task<T>) {}

  /** Starts it, or starts it again. Once it has been asked for, it is not offered again. */
  start(isAsked = false): void {
    this.#isAsked ||= isAsked;
    const { signal } = (this.#control = new AbortController());
    const enter = (state: State<T>): void => {
      if (signal.aborted) return;
      this.state = state;
      announce();
    };
    const work = async (): Promise<State<T>> => {
      const seconds = (await this.task.plan?.(signal)) ?? 0;
      if (seconds > UNASKED_SECONDS && !this.#isAsked) return { is: "offered", seconds };
      const answer = await this.task.run(signal, (progress) => enter({ is: "running", progress }));
      return { is: "done", answer };
    };
    enter({ is: "running" });
    work().then(enter, (error) => {
      const trouble = error instanceof Trouble ? error : new Trouble(String(error));
      enter({ is: "failed", trouble });
    });
  }

  cancel(): void {
    this.#control.abort();
    this.state = { is: "cancelled" };
    announce();
  }
}

function endOlder(group: string): void {
  for (const [key, job] of jobs) {
    const isWorthKeeping = job.state.is !== "running" && !job.task.isCheap;
    if (job.task.group !== group || job.viewers > 0 || isWorthKeeping) continue;
    jobs.delete(key);
    job.cancel();
  }
}

/** One cause, such as a lost connection, often fails several tasks, so they are retried together. */
export function retryFailures(): void {
  for (const [key, job] of jobs) {
    if (job.state.is !== "failed" || job.state.trouble.isRefusal) continue;
    if (job.viewers > 0) job.start();
    else jobs.delete(key);
  }
}

/** Lets all that has failed or been cancelled start afresh, when the visitor asks anew. */
export function forgetSetbacks(): void {
  for (const [key, { state }] of jobs) {
    if (state.is === "failed" || state.is === "cancelled") jobs.delete(key);
  }
  announce();
}

function useChanges(): void {
  const [, render] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const listener = (): void => render();
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
}

export interface Work<T> {
  job?: Job<T>;
  answer?: T;
  /** The last answer, even to an earlier task, so that a picture need not blink. */
  latest?: T;
  /** Why the task is refused. Any other failure is for `Status` to show. */
  refusal?: Trouble;
}

/** A view's hold on a task. */
export function useWork<T>(task: Task<T> | null, isAsked = false): Work<T> {
  useChanges();
  if (task && !jobs.has(task.key)) jobs.set(task.key, new Job(task));
  const job = task ? (jobs.get(task.key) as Job<T>) : undefined;

  useLayoutEffect(() => {
    if (!job) return;
    job.viewers += 1;
    if (job.state.is === "new" || (isAsked && job.state.is === "offered")) job.start(isAsked);
    // By then every view of this page has taken hold of its task.
    queueMicrotask(() => endOlder(job.task.group));
    announce();
    return () => {
      job.viewers -= 1;
      announce();
    };
  }, [job, isAsked]);

  const state = job?.state;
  const answer = state?.is === "done" ? state.answer : undefined;
  const latest = useRef(answer);
  latest.current = answer ?? latest.current;
  const refusal = state?.is === "failed" && state.trouble.isRefusal ? state.trouble : undefined;
  return { job, answer, latest: latest.current, refusal };
}

/** The running jobs that no view shows. */
export function useUnseenJobs(): Job[] {
  useChanges();
  return [...jobs.values()].filter((job) => job.state.is === "running" && job.viewers === 0);
}
