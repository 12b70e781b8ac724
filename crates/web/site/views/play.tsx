import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { amend, go, type Address } from "../address";
import { kindOf, nameOf } from "../boards";
import { ask, check } from "../engine";
import { Board, safeBites } from "../parts/board";
import { Action, Choice } from "../parts/controls";
import { BoardForm, useFields } from "../parts/form";
import { AddressProblems, Problem } from "../parts/messages";
import { Rules } from "../parts/rules";
import { Status } from "../parts/status";
import type { Game } from "../requests";
import { useWork } from "../work";

const OPPONENTS = { perfect: "Perfect player", easy: "Easier player", person: "Second person" };
const STARTERS = { you: "You", computer: "The computer" };
/** The players, by their letters in the address. */
const PLAYERS: Record<string, string> = {
  y: "You",
  c: "The computer",
  1: "Player 1",
  2: "Player 2",
};

/** Long enough to see one's own bite before the reply. */
const PAUSE_MS = 300;
/** How often the easier player bites at random. It still takes a win that is this near. */
const CARELESSNESS = 0.65;
const PLAIN_TO_SEE = 3;

const spell = (bites: string[]): string | null => bites.join(" ") || null;

function easyBite(svg: string, best: string): string {
  const bites = safeBites(svg);
  if (bites.length <= PLAIN_TO_SEE || Math.random() >= CARELESSNESS) return best;
  // Of two, the later bite tends to be the smaller, which keeps the game going.
  return bites[Math.floor(Math.max(Math.random(), Math.random()) * bites.length)] ?? best;
}

function story(game: Game, playerOf: (turn: number) => string): string {
  const [next, other] = [playerOf(game.bites.length), playerOf(game.bites.length - 1)];
  const wins = (player: string): string => `${player} ${player === "You" ? "win" : "wins"}!`;
  if (game.onlyPoisonIsLeft) return `Only the poison is left. ${wins(other)}`;
  if (game.isOver) return `${other} ate the poison. ${wins(next)}`;
  const last = game.bites.at(-1);
  const call = next === "You" ? "Your turn." : `${next} is to bite.`;
  return last ? `${other} bit ${nameOf(last)}. ${call}` : call;
}

function hint(winning: string[]): string {
  if (winning.length === 0) return "No bite wins against perfect play. Bite little, and hope.";
  return winning.length > 3 ? "Each W wins." : `${winning.map(nameOf).join(" or ")} wins.`;
}

export function Play({ address }: { address: Address }): JSX.Element {
  const board = address.text("board", "4x7");
  const opponent = address.choice("opponent", OPPONENTS);
  const starter = address.choice("first", STARTERS);
  const wantsHints = address.isOn("hints");
  const asked = address.text("bites", "").split(/\s+/).filter(Boolean);
  const fields = useFields([board]);

  const work = useWork(ask({ ask: "game", board, bites: asked }));
  const game = work.answer;
  const bites = game?.bites ?? asked;
  const illegal = asked[bites.length];

  // `by` says who took the bites from before the last change of opponent.
  const earlier = address.text("by", "").slice(0, bites.length);
  const seats = opponent === "person" ? "12" : starter === "you" ? "yc" : "cy";
  const seatOf = (turn: number): string => seats.at(turn % 2) ?? "";
  const playerOf = (turn: number): string =>
    PLAYERS[earlier[turn] ?? ""] ?? PLAYERS[seatOf(turn)] ?? "";
  /** Goes to the game after these bites. */
  const goTo = (taken: string[]): void =>
    go({ bites: spell(taken), by: earlier.slice(0, taken.length) || null });

  const lastOwn = bites.findLastIndex((_, turn) => seatOf(turn) !== "c");
  const isOn = game !== undefined && !game.isOver;
  const isReplying = isOn && seatOf(bites.length) === "c";
  const isHinting = isOn && !isReplying && wantsHints;
  const request = { ask: "advice", board, bites } as const;
  const advice = useWork(isReplying || isHinting ? ask(request) : null, true);
  // If the computer cannot play this board, the visitor hears of it before the first bite.
  const foreseen = useWork(isOn && opponent !== "person" && lastOwn < 0 ? check(request) : null);
  const refusal = advice.refusal ?? foreseen.refusal;

  // The time to think is part of the pause.
  const since = useRef(0);
  const moves = asked.join();
  useEffect(() => void (since.current = performance.now()), [board, moves]);

  // An address with an illegal bite is left as it is, until the visitor has read why.
  const best = isReplying && illegal === undefined ? advice.answer?.best : undefined;
  const here = address.with({});
  useEffect(() => {
    if (!game || !best) return;
    const reply = opponent === "easy" ? easyBite(game.svg, best) : best;
    const from = location.hash;
    const timer = setTimeout(
      () => {
        if (location.hash === from) amend({ bites: spell([...game.bites, reply]) });
      },
      since.current + PAUSE_MS - performance.now(),
    );
    return () => clearTimeout(timer);
  }, [game, best, opponent, here]);

  const hints = isHinting ? advice.answer : undefined;
  // The last picture bridges the moment between two bites, but it must not stand for another board.
  const drawn = useRef(board);
  if (game) drawn.current = board;
  const isBridging =
    drawn.current === board && ["new", "running"].includes(work.job?.state.is ?? "");
  const shown = isBridging ? work.latest : game;

  return (
    <div class="split">
      <Rules kind={kindOf(board)} />
      <section class="stage" aria-label="The game">
        <h1>Don’t eat the poison</h1>
        <p class={shown?.isOver ? "story over" : "story"} role="status">
          {shown && story(shown, playerOf)}
        </p>
        <div class="notice">
          <em role="status">{hints && `Hint: ${hint(hints.winning)}`}</em>
          <Status job={advice.job ?? work.job} />
          <Problem text={refusal?.message} />
          {refusal && opponent !== "person" && (
            <button onClick={() => go({ opponent: "person" })}>Let two people play it</button>
          )}
          {illegal !== undefined && (
            <>
              <Problem
                text={`Bite ${bites.length + 1} of the address is “${illegal}”, which is not on what is left of the board.`}
              />
              <button onClick={() => goTo(bites)}>Go on from here</button>
            </>
          )}
        </div>
        {shown && (
          <Board
            svg={hints?.svg ?? shown.svg}
            onBite={isOn && !isReplying ? (taken) => goTo([...bites, taken]) : undefined}
            help={{
              pointer: "Click a piece to bite it, or use the arrow keys and Enter.",
              touch: "Tap a piece to aim, and tap it again to bite.",
            }}
          />
        )}
        <p class="row centred">
          <Action label="Undo" can={lastOwn >= 0} act={() => goTo(bites.slice(0, lastOwn))} />
          <button aria-pressed={wantsHints} onClick={() => go({ hints: wantsHints ? null : "on" })}>
            Hints
          </button>
          <Action label="Start over" can={asked.length > 0} act={() => goTo([])} />
        </p>
      </section>
      <section class="panel settings" aria-label="Settings">
        <AddressProblems address={address} />
        <BoardForm
          fields={fields}
          labels={["Bar or rows"]}
          help="A bar such as 5x8, or row lengths such as 6,4,4,1."
          action="New game"
          refusal={work.refusal}
          request={([typed = ""]) => ({
            ask: opponent === "person" ? "game" : "advice",
            board: typed,
            bites: [],
          })}
          accept={([typed = ""]) => go({ board: typed, bites: null, by: null })}
        />
        <Choice
          legend="Opponent"
          choices={OPPONENTS}
          chosen={opponent}
          choose={(choice) => {
            const by = bites.map((_, turn) => earlier[turn] ?? seatOf(turn)).join("");
            go({ opponent: choice, by: by || null });
          }}
        />
        {opponent !== "person" && (
          <Choice
            legend="First bite"
            choices={STARTERS}
            chosen={starter}
            choose={(choice) => go({ first: choice, bites: null, by: null })}
            note="Changing this starts a new game."
          />
        )}
        {shown && shown.bites.length > 0 && (
          <ol class="bites" aria-label="The bites so far">
            {shown.bites.map((taken, turn) => (
              <li key={turn}>
                {playerOf(turn)}: {nameOf(taken)}
              </li>
            ))}
          </ol>
        )}
      </section>
    </div>
  );
}
