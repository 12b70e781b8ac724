import type { JSX } from "preact";
import { go, linkTo, type Address, type Changes } from "../address";
import { fileName, kindOf, nameOf } from "../boards";
import { ask } from "../engine";
import { Board } from "../parts/board";
import { Choice, Download } from "../parts/controls";
import { BoardForm, useFields } from "../parts/form";
import { AddressProblems } from "../parts/messages";
import { Digits } from "../parts/numbers";
import { Rules } from "../parts/rules";
import { bitten, Sketch, spell } from "../parts/sketch";
import { Status } from "../parts/status";
import type { OwnValue, Show } from "../requests";
import { useWork } from "../work";

const KINDS = { rows: "Bar or rows", box: "Box", divisors: "Divisors", chocolate: "Chocolate bar" };

const FIELDS = {
  rows: ["Position", "7,5,5,2", "A bar such as 8x10, or row lengths such as 7,5,5,2."],
  box: ["Sides", "3x3x3", "Three or more sides, such as 2x3x4."],
  divisors: ["Number", "360", "A whole number, such as 720."],
  chocolate: [
    "Coordinates",
    "4,9",
    "y,z or x,y,z number the last cube in each direction. The height, such as z/2, limits y.",
  ],
} as const;

const SHOWS = { outcome: "Win or loss", grundy: "Grundy value", games: "Number of games" };

const KEYS: Record<Show, string> = {
  outcome: "W wins: it leaves a position that is lost for the other player. L loses.",
  grundy: "Each piece has the Grundy value that biting it leaves. A bite wins if that is 0.",
  games: "Each piece has the number of games that biting it leaves. ≈4.1e7 is about 4.1×10⁷.",
};

/** The most winning bites that a sentence lists. */
const MOST_LISTED = 6;

function Value({ value }: { value: OwnValue }): JSX.Element {
  switch (value.show) {
    case "outcome": {
      const { winning } = value;
      if (winning.length === 0) return <>The player to move loses.</>;
      const how = winning.length > MOST_LISTED ? "any W" : winning.map(nameOf).join(" or ");
      return <>The player to move wins, by {how}.</>;
    }
    case "grundy":
      return (
        <>
          Its own Grundy value is <strong>{value.grundy}</strong>, the least that no bite leaves.
        </>
      );
    case "games":
      return (
        <>
          In all it has{" "}
          <strong>
            <Digits digits={value.games} />
          </strong>{" "}
          {value.games === "1" ? "game" : "games"}.
        </>
      );
  }
}

export function Explore({ address }: { address: Address }): JSX.Element {
  const kind = address.choice("kind", KINDS);
  const [label, example, help] = FIELDS[kind];
  const isChocolate = kind === "chocolate";
  const { outcome, grundy } = SHOWS;
  const shows = (isChocolate ? { outcome, grundy } : SHOWS) as Record<Show, string>;
  const show = address.choice("show", shows);
  const board = address.text("board", example);
  const values = isChocolate ? [board, address.text("height", "z/2")] : [board];
  const fields = useFields(values);

  const named = (typed: string): string => (kind === "divisors" ? `divisors ${typed}` : typed);
  const request = ([typed = "", height]: string[]) =>
    ({ ask: "explore", board: named(typed), height: height ?? null, show }) as const;
  const settings = ([typed = "", height]: string[]): Changes => ({
    board: typed.trim(),
    height: height?.trim() ?? null,
  });

  const work = useWork(ask(request(values)));
  const found = work.answer;
  const isBusy = ["new", "running"].includes(work.job?.state.is ?? "");
  const shown = isBusy ? work.latest : found;
  const draw = (rows: number[]): void => go({ board: spell(rows) });
  const rows = found?.rows;
  function bite(taken: string): void {
    const [row = 1, col = 1] = taken.split(",").map(Number);
    if (!rows) go({ board: taken });
    else if (taken !== "1,1") draw(bitten(rows, row, col));
  }
  const leadsOn = isChocolate || Boolean(shown?.rows);

  return (
    <div class="split">
      <Rules kind={isChocolate ? "chocolate" : kindOf(named(board))} />
      <section class="stage" aria-label="The position">
        <h1>What does each bite leave?</h1>
        <p class="key">{KEYS[show]}</p>
        <div class="notice">
          <p class="own-value" role="status">
            {found && <Value value={found.value} />}
          </p>
          <Status job={work.job} />
        </div>
        <div class="stale-while-busy" aria-busy={isBusy}>
          {shown && (
            <Board
              svg={shown.svg}
              onBite={found && leadsOn ? bite : undefined}
              help={{
                pointer: `Point at a piece to read it in full.${leadsOn ? " Click it to go there." : ""}`,
                touch: `Tap a piece to read it in full.${leadsOn ? " Tap again to go there." : ""}`,
              }}
            />
          )}
        </div>
        {shown && (
          <p class={found ? "row centred" : "row centred reserved"}>
            {!isChocolate && <a href={linkTo("play", { board: named(board) })}>Play it</a>}
            {!isChocolate && <a href={linkTo("count", { board: named(board) })}>Count it</a>}
            <Download
              label="Download the picture"
              name={`${fileName("chomp", named(board), show)}.svg`}
              text={shown.svg}
            />
          </p>
        )}
      </section>
      <section class="panel settings" aria-label="Settings">
        <AddressProblems address={address} />
        <Choice
          legend="Game"
          choices={KINDS}
          chosen={kind}
          choose={(choice) => {
            const keeps = show !== "games" || choice !== "chocolate";
            go({ kind: choice, board: null, height: null, show: keeps ? show : null });
          }}
        />
        <BoardForm
          fields={fields}
          labels={isChocolate ? [label, "Height"] : [label]}
          help={help}
          action="Show"
          refusal={work.refusal}
          request={request}
          accept={(typed) => go(settings(typed))}
        />
        <Choice
          legend="On each piece"
          choices={shows}
          chosen={show}
          choose={(choice) => go({ ...settings(fields.typed), show: choice })}
          note={isChocolate ? "The games on a chocolate bar are not counted." : undefined}
        />
        {kind === "rows" && <Sketch rows={work.latest?.rows ?? []} draw={draw} />}
      </section>
    </div>
  );
}
