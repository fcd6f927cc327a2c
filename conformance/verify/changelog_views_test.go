package verify_test

import (
	"encoding/json/v2"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/schemaedit"
)

// pageHelpers defines checkPage, which runs axe-core in both themes and, if SCREENSHOTS names a directory, saves a picture of each.
const pageHelpers = `
	const { default: axe } = await import("axe-core");
	const home = page.url();
	const listShown = () => page.locator("[data-path]:not(#file):visible").evaluateAll((all) => all.map((e) => e.dataset.path));
	const checkPage = async (name) => {
		await page.evaluate(axe.source);
		for (const colorScheme of ["dark", "light"]) {
			await page.emulateMedia({ colorScheme });
			if (process.env.SCREENSHOTS) await page.screenshot({ path: process.env.SCREENSHOTS + "/" + name + "-" + colorScheme + ".png" });
			const { violations } = await page.evaluate(() => axe.run({ preload: false, resultTypes: ["violations"] }));
			assert.deepEqual(violations.filter((v) => ["serious", "critical"].includes(v.impact)).map((v) => v.id + " " + v.nodes[0].html), []);
		}
		assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name + " scrolls sideways");
	};
`

func toJSON(t *testing.T, value any) string {
	encoded, err := json.Marshal(value)
	harness.Must(t, err)
	return string(encoded)
}

// serveFile returns the loopback URL of a file.
func serveFile(t *testing.T, name string) string {
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Dir(name))))
	t.Cleanup(server.Close)
	return server.URL + "/" + filepath.Base(name)
}

func TestChangelogPageCountsAsTargetDoes(t *testing.T) {
	t.Parallel()
	directory, schema := t.TempDir(), schemaedit.NewTerraformSchema(1, 80)
	before, after := filepath.Join(directory, "old.json"), filepath.Join(directory, "new.json")
	harness.WriteFile(t, before, string(schema.JSON()))
	schema.Edit(70)
	harness.WriteFile(t, after, string(schema.JSON()))

	type view struct {
		Summary    string
		Severities map[string]string
		Totals     map[string]int
	}
	expected := map[string]view{}
	for _, consumer := range diff.Consumers() {
		document, _, err := schemagen.Diff(before, after, schemagen.DiffOptions{Targets: []string{consumer}})
		harness.Must(t, err)
		notes := harness.Run(t, "", harness.BuildSchemadiff(t), before, after, "--target", consumer)
		expected[consumer] = view{Summary: strings.Split(notes, "\n")[2], Severities: map[string]string{}, Totals: map[string]int{}}
		for i := range document.Changes {
			severity := document.Weight(&document.Changes[i]).String()
			expected[consumer].Severities["change-"+document.Changes[i].ID] = severity
			expected[consumer].Totals[severity]++
		}
	}
	page := writeChangelogPage(t, before, after)
	harness.RunBrowserScript(t, page, pageHelpers+`
		for (const address of [home, `+toJSON(t, serveFile(t, page))+`]) {
			await page.goto(address);
			for (const [consumer, expected] of Object.entries(`+toJSON(t, expected)+`)) {
				await page.selectOption("#consumer", consumer);
				assert.deepEqual(await page.evaluate(() => ({
					Summary: document.getElementById("summary").textContent,
					Severities: Object.fromEntries([...document.querySelectorAll("[id^=change-]")].filter((e) => !e.closest("[hidden]"))
						.map((e) => [e.id, e.closest(".severity").dataset.severity])),
					Totals: Object.fromEntries([...document.querySelectorAll(".chip:not([hidden])")]
						.map((e) => [e.querySelector("input").value, Number(e.querySelector(".count").textContent)])),
				})), expected);
			}
		}
		const member = await page.locator(".members:not([open]) > ul > li").last().evaluate((e) => ({ id: e.id, path: e.dataset.path }));
		await page.goto(home + "#" + member.id);
		await page.locator("#" + member.id + ".target").waitFor();
		await page.fill("#search", member.path);
		assert.deepEqual(await listShown(), [member.path]);
		await page.fill("#search", "");
		await page.evaluate(() => scrollTo(0, 0));
		await checkPage("many");`)
}

func TestChangelogPageAddressesAndSearch(t *testing.T) {
	t.Parallel()
	fixture := harness.GetRootPath("cmd", "schemadiff", "testdata", "demo")
	before, after, infra := filepath.Join(fixture, "old.json"), filepath.Join(fixture, "new.json"), t.TempDir()
	harness.WriteFile(t, filepath.Join(infra, "main.tf"),
		"resource \"demo_box\" \"a\" {\nname = \"a\"\ncpu_core_count = 2\n}\nmodule \"far\" {\nsource = \"example/far/demo\"\n}\n")
	page := writeChangelogPage(t, before, after)
	forTerraform, usedBy := writeChangelogPage(t, before, after, "--target", "terraform"), writeChangelogPage(t, before, after, "--used-by", infra)
	content, err := os.ReadFile(forTerraform)
	if harness.Must(t, err); strings.Contains(string(content), "Optional[str]") {
		t.Error("the page for terraform has Python code")
	}
	harness.RunBrowserScript(t, page, pageHelpers+`
		await checkPage("changes");
		assert.equal(await page.getAttribute(".detail a", "href"), "https://example.com/zones");
		assert.match(await page.locator("figcaption").first().textContent(), /^Before, in Terraform/);
		for (const address of [home, `+toJSON(t, serveFile(t, page))+`]) {
			await page.goto(address);
			for (const query of ["demo_box.legacy", "demo_box legacy"]) {
				await page.fill("#search", query);
				assert.deepEqual(await listShown(), ["demo_box.legacy"]);
			}
			await page.fill("#search", "box");
			await page.selectOption("#consumer", "terraform");
			await page.uncheck("[value=compatible]");
			const [filtered, shown] = [page.url(), await listShown()];
			assert.deepEqual(shown, ["demo_box.cpu_core_count", "demo_box.boot_script", "demo_box.legacy"]);
			assert.match(await page.innerText(".risky article"), /Still valid in HCL, but risky/);
			assert.equal(await page.locator(".risky pre:visible").count(), 0);
			assert.equal(await page.textContent(".chip.breaking .count"), "2");

			await page.goto("about:blank");
			await page.goBack();
			assert.deepEqual(await listShown(), shown);
			await page.goBack();
			await page.locator(".compatible article").waitFor();
			assert.ok(await page.isChecked("[value=compatible]"));
			await page.goto("about:blank");
			await page.goto(filtered);
			assert.deepEqual([await listShown(), await page.inputValue("#consumer")], [shown, "terraform"]);

			await page.click(".risky .permalink");
			await page.reload();
			assert.equal(await page.getAttribute(".risky .target", "data-path"), "demo_box.boot_script");
		}

		await page.goto(home);
		await page.keyboard.press("Tab");
		await page.keyboard.press("Tab");
		await page.keyboard.press("Space");
		assert.equal(await page.locator(".breaking article:visible").count(), 0);
		await page.keyboard.press("Space");
		for (let i = 0; i < 20 && !(await page.locator(".permalink:focus").count()); i++) await page.keyboard.press("Tab");
		await page.keyboard.press("Enter");
		await page.locator("article.target:focus").waitFor();

		await page.goto("file://" + `+toJSON(t, forTerraform)+`);
		assert.match(await page.innerText(".risky article"), /boot_script[^]*Still valid in HCL, but risky/);
		await page.selectOption("#consumer", "terraform");
		assert.ok(await page.isVisible(".risky article"));

		await page.setViewportSize({ width: 390, height: 844 });
		await page.goto("file://" + `+toJSON(t, usedBy)+`);
		assert.deepEqual((await listShown()).slice(0, 2).sort(), ["demo_box.boot_script", "demo_box.cpu_core_count"]);
		assert.ok(await page.isVisible(".breaking[data-doubt] [data-path='demo_attic.shelf']"));
		await checkPage("phone-changes");
		await page.check("#certain");
		assert.ok(!(await listShown()).includes("demo_attic.shelf"));`)
}

func TestChangelogPageScrollsToTheHunk(t *testing.T) {
	t.Parallel()
	var comments strings.Builder
	for i := range 4100 {
		fmt.Fprintf(&comments, "# note %d\n", i)
	}
	directory, padding := t.TempDir(), strings.Repeat("0", 2100)
	for name, content := range map[string]string{
		"old/demo/__init__.py": "def keep():\n    pass\n\n\ndef late():\n    pass\n",
		"new/demo/__init__.py": comments.String() + "def keep():\n    pass\n",
		"old/demo/cart.py":     "def total(tax: int):\n    '''Adds up the price of every item in the cart.'''\n",
		"new/demo/cart.py":     "def total(tax: str):\n    '''Adds up the price of every item in the cart.'''\n",
		"old/data.json":        `{"pad":"` + padding + `","limit":10}`,
		"new/data.json":        `{"pad":"` + padding + `","limit":99}`,
		"old/app.js.map":       `{"version":3,"mappings":"AAAA"}`,
		"new/app.js.map":       `{"version":3,"mappings":"AACA"}`,
	} {
		harness.WriteFile(t, filepath.Join(directory, name), content)
	}
	harness.RunBrowserScript(t, writeChangelogPage(t, filepath.Join(directory, "old"), filepath.Join(directory, "new")), pageHelpers+`
		await page.locator("article", { hasText: "late" }).getByText("view the file").click();
		const row = page.locator("tr.target");
		assert.match(await row.textContent(), /def late/);
		const { y } = await row.boundingBox();
		assert.ok(y >= 0 && y < page.viewportSize().height);
		await page.goBack();
		await page.locator("#changes-view").waitFor();

		const openFile = async (path) => {
			await page.goto(home + "#file=" + path);
			await page.locator("#file[data-path='" + path + "']").waitFor({ state: "attached" });
		};
		await openFile("data.json");
		assert.deepEqual([await page.textContent("#file del"), await page.textContent("#file ins")], ["10", "99"]);
		await openFile("app.js.map");
		assert.equal(await page.textContent("#file h2 .count"), "changed");
		await openFile("missing.py");
		assert.deepEqual([await page.textContent("#missing"), await page.textContent("#file")], ["This page has no file missing.py.", ""]);

		await openFile("demo/cart.py");
		await checkPage("files");
		await page.setViewportSize({ width: 390, height: 844 });
		const [deleted, inserted] = [await page.locator("td.old").last().boundingBox(), await page.locator("td.new").last().boundingBox()];
		assert.ok(deleted.x === inserted.x && deleted.y < inserted.y && deleted.width > 280);
		await checkPage("phone-files");`)
}
