package harness

import (
	"os"
	"os/exec"
	"path/filepath"
)

// browserScript runs a test's statements in a page. Any error in the page, and any request that leaves the machine, fails it.
const browserScript = `
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import run from "./steps.mjs";

const [executablePath, start] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  const page = await browser.newPage();
  /** @type {string[]} */
  const errors = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.route(/^https?:\/\/(?!(localhost|127\.0\.0\.1)[:/])/, (route) => {
    errors.push("request to " + route.request().url());
    return route.abort();
  });
  await page.goto(start.startsWith("http://") ? start : pathToFileURL(start).href);
  await run(page, assert);
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
`

// RunBrowserScript opens a file, or an address on this machine, in headless Chromium, and runs JavaScript statements that may use
// Playwright's "page", Node's strict "assert" and await. It returns what they print. CHROMIUM names a browser that is not on PATH.
func RunBrowserScript(t T, start, statements string) string {
	t.Helper()
	dir := CreateNodeProject(t)
	WriteFile(t, filepath.Join(dir, "browse.mjs"), browserScript)
	WriteFile(t, filepath.Join(dir, "steps.mjs"), "export default async function (page, assert) {\n"+statements+"\n}\n")
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if browser, err := exec.LookPath(name); err == nil {
			return Run(t, dir, "node", "browse.mjs", browser, start)
		}
	}
	t.Fatalf("install Chromium, or set CHROMIUM to its path")
	return ""
}
