import type { JSX } from "preact";
import { amend, go, linkTo, type Address } from "../address";
import { fileName, kindOf } from "../boards";
import { ask } from "../engine";
import { Copy, Download } from "../parts/controls";
import { BoardForm, useFields } from "../parts/form";
import { Lattice } from "../parts/lattice";
import { AddressProblems } from "../parts/messages";
import { ExactGames, Power } from "../parts/numbers";
import { Picture } from "../parts/picture";
import { Rules } from "../parts/rules";
import { Status } from "../parts/status";
import { Table } from "../parts/table";
import { parseTable } from "../records/files";
import { recordedGames, sidesOf } from "../records/look-up";
import type { About } from "../requests";
import { useWork } from "../work";

interface Props {
  about: About;
  address: Address;
}

function Estimated({ board }: { board: string }): JSX.Element {
  const work = useWork(ask({ ask: "estimate", board }), true);
  const found = work.answer;
  return (
    <>
      <Status job={work.job} />
      <div role="status">
        {found && found.log10Games != null && found.relativeError != null && (
          <>
            <p class="number">
              ≈&nbsp;
              <Power log10={found.log10Games} />
            </p>
            <p>
              This is an estimate, whose standard error is{" "}
              {(100 * found.relativeError).toPrecision(2)}%, from{" "}
              {found.samples.toLocaleString("en")} random games.
            </p>
          </>
        )}
        {found && (
          <p>
            The count is proved to lie between{" "}
            <Power log10={found.log10Bounds[0]} round={Math.floor} /> and{" "}
            <Power log10={found.log10Bounds[1]} round={Math.ceil} />.
          </p>
        )}
      </div>
    </>
  );
}

/** What stands in for a count that is not made here: the recorded number, or else an estimate. */
function Uncounted({ name, command }: About): JSX.Element {
  const sides = sidesOf(name);
  const record = useWork(sides && recordedGames(sides));
  const games = record.answer;
  return (
    <>
      <Status job={record.job} />
      {games && (
        <>
          <p>
            This is <a href={linkTo("records", { size: name })}>from the records</a>. It was not
            counted in this browser.
          </p>
          <ExactGames board={name} digits={games} />
        </>
      )}
      {(!sides || games === null) && <Estimated board={name} />}
      <p>
        With the program chomp, this command counts it exactly, or says what machine that would
        take:
      </p>
      <p class="row">
        <code>{command}</code>
        <Copy label="Copy the command" text={command} />
      </p>
    </>
  );
}

function Games({ about, address }: Props): JSX.Element {
  const work = useWork(ask({ ask: "count", board: about.name }), address.isOn("exact"));
  const games = work.answer;
  return (
    <section class="panel">
      <h2>Games on {about.name}</h2>
      <Status job={work.job} offer="Count it here" onAsked={() => amend({ exact: "on" })} />
      <div role="status">{games && <ExactGames board={about.name} digits={games} />}</div>
      {(work.refusal || work.job?.state.is === "offered") && <Uncounted {...about} />}
      {work.refusal && <p class="help">{work.refusal.message}</p>}
    </section>
  );
}

function Lengths({ about, address }: Props): JSX.Element {
  const work = useWork(ask({ ask: "lengths", board: about.name }), address.isOn("lengths"));
  const found = work.answer;
  return (
    <section class="panel">
      <h2>By length</h2>
      {work.refusal && <p>{work.refusal.message}</p>}
      <Status job={work.job} offer="Draw the chart" onAsked={() => amend({ lengths: "on" })} />
      {found && (
        <>
          <div class="chart">
            <Picture svg={found.svg} name={`The games on ${about.name}, by length`} />
          </div>
          <details>
            <summary>The exact numbers</summary>
            <p>
              <Download
                label="Download as CSV"
                name={`${fileName("games-by-length", about.name)}.csv`}
                text={found.csv}
              />
            </p>
            <Table name="Games by length" {...parseTable(found.csv)} />
          </details>
        </>
      )}
    </section>
  );
}

function Layers({ about, address }: Props): JSX.Element {
  const work = useWork(ask({ ask: "lattice", board: about.name }));
  return (
    <section class="panel wide">
      <h2>Layer by layer</h2>
      {work.refusal && (
        <p>
          On a small bar, such as <a href="#/count?board=3x3">3x3</a>, you can watch each sum being
          made.
        </p>
      )}
      <Status job={work.job} />
      {work.answer && <Lattice svg={work.answer} address={address} />}
    </section>
  );
}

export function Count({ address }: { address: Address }): JSX.Element {
  const board = address.text("board", "3x3");
  const fields = useFields([board]);
  const work = useWork(ask({ ask: "about", board }));
  const props = work.answer && { about: work.answer, address };
  // Read here too, so that a bad value is among the problems above the sections that use it.
  ["exact", "lengths"].forEach((setting) => address.isOn(setting));
  return (
    <div class="cards">
      <section class="lead">
        <h1>In how many ways can it be eaten?</h1>
        <AddressProblems address={address} />
        <BoardForm
          fields={fields}
          labels={["Bar or rows"]}
          help="A bar such as 12x12, row lengths such as 5,3,1, or a box such as 2x3x4. A game is a list of bites that ends with the poison."
          action="Count"
          refusal={work.refusal}
          request={([typed = ""]) => ({ ask: "about", board: typed })}
          accept={([typed = ""]) => {
            if (typed === board) return;
            go({ board: typed, layer: null, card: null, exact: null, lengths: null });
          }}
        />
        <Status job={work.job} />
      </section>
      <Rules kind={kindOf(board)} />
      {props && (
        <>
          <Games {...props} />
          <Lengths {...props} />
          <Layers {...props} />
        </>
      )}
    </div>
  );
}
