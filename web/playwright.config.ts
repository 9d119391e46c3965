import { defineConfig } from "@playwright/test";

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
};

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "list",
  // Each test starts Python, perhaps on a busy machine.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { launchOptions },
});
