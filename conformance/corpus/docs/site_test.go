package docs_test

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// TestSearch checks that each keystroke's results arrive before the next, and reports how long that takes.
func TestSearch(t *testing.T) {
	const release = "google-7.33.0"
	site := harness.Generate(t, harness.GetCorpusPath(t, "terraform", release+".json"), "site", t.TempDir(), "--docs", harness.GetCorpusPath(t, "docs", release))
	t.Log(harness.RunBrowserScript(t, filepath.Join(site, "index.html"), `
		await page.fill("#site--search", "initialize_params");
		await page.waitForSelector("#site--results a[href*='#']");
		const answers = await page.evaluate((query) => [...query].map((_, i) => {
			const input = document.getElementById("site--search"), results = document.getElementById("site--results");
			results.replaceChildren();
			input.value = query.slice(0, i + 1);
			const start = performance.now();
			input.dispatchEvent(new Event("input"));
			return { hits: results.querySelectorAll("a").length, milliseconds: performance.now() - start };
		}), "compute instance boot disk image");
		assert.ok(answers.every((answer) => answer.hits > 0));
		const times = answers.map((answer) => Math.round(answer.milliseconds)).sort((a, b) => a - b);
		console.log("ms a key: median", times[times.length >> 1], "worst", times.at(-1));
		await page.keyboard.press("Enter");
		await page.waitForURL(/resources\/compute_instance\.html#boot_disk\.initialize_params\.image$/);
		assert.match(await page.innerText(":target"), /^image string/);
	`))
}

// TestPagesAreBelowSizeLimit covers recursive schemas, whose blocks must not be written out at every use, and both hosts.
func TestPagesAreBelowSizeLimit(t *testing.T) {
	const limit = 8 << 20
	for _, schema := range []string{"terraform/aws-6.46.0.json", "pulumi/harness-0.8.0a1744183239.json"} {
		t.Run(filepath.Base(schema), func(t *testing.T) {
			out := t.TempDir()
			harness.Generate(t, harness.GetCorpusPath(t, schema), "site", out, "--target", "docs")
			var total, largest int64
			harness.Must(t, filepath.Walk(out, func(_ string, info fs.FileInfo, err error) error {
				if err == nil {
					total, largest = total+info.Size(), max(largest, info.Size())
				}
				return err
			}))
			if t.Logf("%d MB in all, %d kB in the largest file", total>>20, largest>>10); largest > limit {
				t.Errorf("a file is larger than %d MB", limit>>20)
			}
		})
	}
}
