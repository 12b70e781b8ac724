import { execSync } from "node:child_process";

/** The machine's own Chromium, which talks to no host unasked. */
export const launchOptions = {
  executablePath: execSync('command -v "${CHROMIUM:-chromium}" || command -v chromium-browser')
    .toString()
    .trim(),
  args: [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-quic",
  ],
};

export default {
  testDir: "e2e",
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // These only turn a hang into a failure.
  timeout: 120_000,
  expect: { timeout: 40_000 },
  use: { launchOptions },
};
