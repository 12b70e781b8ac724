// The machine's own Firefox and WebKit, behind the few actions that other-browsers.spec.js needs.
// Playwright drives only its own builds of them. Each saves its downloads in the folder it is given.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";

/** The path of the first of these programs that is installed. */
export const find = (...names) =>
  names
    .map((name) =>
      spawnSync("sh", ["-c", `command -v ${name}`])
        .stdout.toString()
        .trim(),
    )
    .find(Boolean);

export async function startFirefox(folder) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: find("firefox-esr", "firefox"),
    defaultViewport: { width: 1280, height: 1000 },
    timeout: 0,
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": folder,
      // It talks to no host unasked.
      "network.dns.disabled": true,
      "network.proxy.type": 0,
    },
  });
  const page = await browser.newPage();
  return {
    version: await browser.version(),
    run: (script) => page.evaluate(script),
    open: (address) => page.goto(address),
    click: (selector) => page.click(selector),
    enter: (selector, text) => page.type(selector, `${text}\n`),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const ENTER = "\uE007";

/** It needs a screen, and speaks only WebDriver. */
export async function startWebKit(folder) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24"]);
  const [display] = await once(screen.stdout, "data");
  writeFileSync(join(folder, "user-dirs.dirs"), `XDG_DOWNLOAD_DIR="${folder}"\n`);
  const env = {
    PATH: process.env.PATH,
    DISPLAY: `:${Number(display)}`,
    HOME: folder,
    XDG_CONFIG_HOME: folder,
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], {
    env,
    cwd: folder,
    stdio: "ignore",
  });
  const stop = () => [driver, screen].forEach((it) => it.kill());
  process.once("exit", stop);

  async function call(method, path, body) {
    const address = `http://127.0.0.1:${port}/${path}`;
    const response = await fetch(address, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await expect(() => call("GET", "status")).toPass();
  const { sessionId, capabilities } = await call("POST", "session", { capabilities: {} });
  const post = (path, body) => call("POST", `session/${sessionId}/${path}`, body);
  await post("window/rect", { width: 1280, height: 1000 });
  return {
    version: capabilities.browserVersion,
    open: (url) => post("url", { url }),
    run: (script) => post("execute/sync", { script: `return ${script}`, args: [] }),
    // Its plain click refuses the parts of a picture.
    async click(selector) {
      const box = await this.run(
        `document.querySelector('${selector}').getBoundingClientRect().toJSON()`,
      );
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
      const move = { type: "pointerMove", x, y };
      const actions = [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
      await post("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    async enter(selector, text) {
      const [id] = Object.values(await post("element", { using: "css selector", value: selector }));
      await post(`element/${id}/value`, { text: `${text}${ENTER}` });
    },
    close: () => call("DELETE", `session/${sessionId}`).finally(stop),
  };
}
