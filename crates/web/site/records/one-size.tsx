/** All that is recorded of the size that a visitor types. */

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { go, linkTo } from "../address";
import { nameOf } from "../boards";
import { check } from "../engine";
import { useFields } from "../parts/form";
import { Problem } from "../parts/messages";
import { ExactGames, Power } from "../parts/numbers";
import { Status } from "../parts/status";
import type { Show } from "../requests";
import { forgetSetbacks, useWork } from "../work";
import { allRecorded, sidesOf, type Recorded } from "./look-up";

/** It leads to the page that works the value out, if a browser can. */
function Unrecorded({ board, show }: { board: string; show: Show }): JSX.Element {
  const plan = useWork(check({ ask: "explore", board, height: null, show }));
  return (
    <>
      Not recorded.{" "}
      {plan.answer !== undefined && <a href={linkTo("explore", { board, show })}>Work it out</a>}
    </>
  );
}

function Facts({ board, known }: { board: string; known: Recorded }): JSX.Element {
  const { games, log10Estimate, winningBites, grundy } = known;
  return (
    <dl>
      <dt>Games on {board}</dt>
      <dd>
        {games !== null ? (
          <ExactGames board={board} digits={games} />
        ) : log10Estimate !== null ? (
          <>
            About <Power log10={log10Estimate} />. This is an estimate, from random games.
          </>
        ) : (
          <>
            Not recorded. <a href={linkTo("count", { board })}>See what Count can tell</a>
          </>
        )}
      </dd>
      <dt>
        Winning first bites, as {board.split("x").length > 2 ? "coordinates" : "(row,column)"}
      </dt>
      <dd>
        {winningBites ? (
          winningBites.map(nameOf).join(" ") || "None."
        ) : (
          <Unrecorded board={board} show="outcome" />
        )}
      </dd>
      <dt>Grundy value</dt>
      <dd>{grundy ?? <Unrecorded board={board} show="grundy" />}</dd>
    </dl>
  );
}

export const showLookUp = (): void => document.getElementById("look-up")?.scrollIntoView();

export function OneSize({ size }: { size: string }): JSX.Element {
  const { typed, set } = useFields([size]);
  const sides = sidesOf(size);
  const work = useWork(sides && allRecorded(sides));
  const isBad = size !== "" && !sides;

  // A link to a size leads here, past the headlines. Back and a reload leave the page as it was.
  useEffect(() => {
    if (size && history.state === null) showLookUp();
    history.replaceState("seen", "");
  }, [size]);

  function submit(event: Event): void {
    event.preventDefault();
    forgetSetbacks();
    go({ size: typed[0]?.trim() || null });
  }

  return (
    <section class="panel wide lead" id="look-up">
      <h2>Look up a size</h2>
      <form onSubmit={submit} class="row">
        <label>
          Bar or box
          <input
            value={typed[0]}
            placeholder="10x42"
            onInput={(event) => set("edited", [event.currentTarget.value])}
            aria-invalid={isBad}
            autocapitalize="off"
            autocomplete="off"
          />
        </label>
        <button class="main">Look up</button>
      </form>
      {isBad && (
        <Problem text={`“${size}” is not a size. Write a bar as 10x42, or a box as 3x4x5.`} />
      )}
      <Status job={work.job} />
      <div role="status">
        {sides && work.answer && <Facts board={sides.join("x")} known={work.answer} />}
      </div>
    </section>
  );
}
