/** How work stands, with the button that starts, stops or repeats it. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { retryFailures, useUnseenJobs, type Job } from "../work";
import { Problem } from "./messages";

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

interface Props {
  job?: Job;
  /** The label of the button that asks for long work, and what else happens when it is pressed. */
  offer?: string;
  onAsked?: () => void;
}

/** A refusal is left to the view, which shows it beside its cause. */
export function Status({ job, offer = "Work it out", onAsked }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);

  function button(label: string, act: () => void): JSX.Element {
    function press(): void {
      // The button is about to go, and the focus would go with it.
      holder.current?.focus({ preventScroll: true });
      act();
    }
    return (
      <button key={label} type="button" onClick={press}>
        {label}
      </button>
    );
  }

  function content(job: Job): JSX.Element | null {
    const { state } = job;
    switch (state.is) {
      case "running": {
        const left = state.progress?.secondsLeft ?? 0;
        return (
          <div class="waiting">
            <label>
              <span>{job.task.doing}…</span> {left > 1 && <span>{duration(left)} left</span>}
              {state.progress ? <progress value={state.progress.done} /> : <progress />}
            </label>
            {button("Cancel", () => job.cancel())}
          </div>
        );
      }
      case "offered":
        return (
          <div class="row">
            {button(offer, () => {
              job.start(true);
              onAsked?.();
            })}
            <span role="status">It takes roughly {duration(state.seconds)}.</span>
          </div>
        );
      case "cancelled":
        return (
          <div class="row">
            {button("Start again", () => job.start())}
            <span role="status">Cancelled.</span>
          </div>
        );
      case "failed":
        return state.trouble.isRefusal ? null : (
          <>
            <Problem text={state.trouble.message} />
            {button("Try again", retryFailures)}
          </>
        );
      default:
        return null;
    }
  }

  return (
    <div class="status" tabIndex={-1} ref={holder}>
      {job && content(job)}
    </div>
  );
}

/** Work that goes on while the visitor looks at something else. */
export function UnseenWork(): JSX.Element | null {
  const jobs = useUnseenJobs();
  return jobs.length > 0 ? (
    <aside class="unseen-work" aria-label="Work that is still running">
      {jobs.map((job) => (
        <Status key={job.task.key} job={job} />
      ))}
    </aside>
  ) : null;
}
