import { render, type JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useAddress, type Address } from "./address";
import { Problem } from "./parts/messages";
import { UnseenWork } from "./parts/status";
import { useScrollMemory, watchScrolling } from "./scrolling";
import { recall, remember } from "./storage";
import { Count } from "./views/count";
import { Explore } from "./views/explore";
import { Play } from "./views/play";
import { Records } from "./views/records";

const VIEWS = new Map<string, [string, (props: { address: Address }) => JSX.Element]>([
  ["play", ["Play", Play]],
  ["explore", ["Explore", Explore]],
  ["count", ["Count", Count]],
  ["records", ["Records", Records]],
]);

function Nowhere({ address }: { address: Address }): JSX.Element {
  return (
    <section class="panel">
      <h1>No such page</h1>
      <Problem text={`There is no page named “${address.view}”. Choose one of the four above.`} />
    </section>
  );
}

function Site(): JSX.Element {
  const address = useAddress();
  const [title, View] = VIEWS.get(address.view) ?? ["No such page", Nowhere];
  const here = address.with({});
  // So that a look at another page does not lose a game.
  useLayoutEffect(() => remember(`address ${address.view}`, here), [address.view, here]);
  useLayoutEffect(() => void (document.title = `${title} · Chomp`), [title]);
  useScrollMemory(`${address.view} ${address.text("file", "")}`);
  return (
    <>
      <header>
        <span class="name">Chomp</span>
        <nav aria-label="Pages">
          {[...VIEWS].map(([view, [name]]) => (
            <a
              key={view}
              href={view === address.view ? here : (recall(`address ${view}`) ?? `#/${view}`)}
              aria-current={view === address.view ? "page" : undefined}
            >
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <View address={address} />
      </main>
      <UnseenWork />
    </>
  );
}

// Until now the page has said what it needs, for a browser that cannot run this.
const root = document.createElement("div");
document.body.replaceChildren(root);
watchScrolling();
render(<Site />, root);
