/** What the page and its workers say to each other. The types in `bound/` are made from `src/`. */

import type * as Rust from "../bound/chomp_web.js";

export type { About, Game, Kind, OwnValue, Refusal, Request, Show } from "../bound/chomp_web.js";

export type Ask = Rust.Request["ask"];
export type Answer<A extends Ask> = Extract<Rust.Answered, { ask: A }>["answer"];

export interface Order {
  module: WebAssembly.Module;
  step: "plan" | "run";
  request: Rust.Request;
}

/** After a `crash` the worker is of no more use. */
export type Reply =
  | { done: number; secondsLeft?: number }
  | { result: unknown }
  | { refusal: Rust.Refusal }
  | { crash: Rust.Refusal };
