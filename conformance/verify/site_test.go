package verify_test

import (
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

func TestSiteInABrowser(t *testing.T) {
	t.Parallel()
	harness.RunBrowserScript(t, filepath.Join(harness.GetGoldenPath("cloud", "site"), "index.html"), `
		const shown = (selector) => page.locator(selector).filter({ visible: true }).first().innerText();
		await page.click("nav >> text=cloud_compute_endpoint");
		assert.equal(await shown("h1"), "cloud_compute_endpoint");
		assert.match(await shown("pre"), /^resource "cloud_compute_network"/);
		const colour = (selector) => page.locator(selector).first().evaluate((one) => getComputedStyle(one).color);
		assert.notEqual(await colour("pre .keyword"), await colour("pre code"));

		for (const [language, title, name, type, code] of [
			["pulumi-python", "compute.Endpoint", "health_checks", "pulumi.Input[Optional[Sequence[pulumi.Input[EndpointHealthCheckArgs]]]]", "import pulumi_cloud"],
			["cdktf-typescript", "ComputeEndpoint", "healthCheck", "ComputeEndpointHealthCheck[] | cdktf.IResolvable", "new ComputeEndpoint("],
			["pulumi-go", "compute.Endpoint", "HealthChecks", "EndpointHealthCheckArrayInput", "compute.NewEndpoint("],
		]) {
			await page.selectOption("#site--language", language);
			assert.equal(await shown("h1"), title);
			assert.equal(await shown("nav [aria-current]"), title);
			assert.equal(await shown("#health_check .name"), name);
			assert.equal(await shown("#health_check .type"), type);
			assert.ok((await shown("pre")).includes(code));
		}
		assert.match(await shown("#instance"), /sent to ClientPort/);

		await page.click("#port .name");
		assert.ok(page.url().endsWith("#port"));
		await page.click("nav >> text=Overview");
		await page.waitForURL(/index\.html/);
		assert.equal(await page.inputValue("#site--language"), "pulumi-go");

		await page.keyboard.press("/");
		await page.keyboard.type("endpoint intervalSec");
		assert.match(await shown("#site--results a"), /^HealthChecks\.IntervalSeconds/);
		await page.keyboard.press("Enter");
		await page.waitForURL(/compute_endpoint\.html.*#health_check\.interval_seconds$/);
		assert.match(await shown(":target"), /The time between probes/);
		await page.waitForLoadState();
		const scrollOffset = await page.evaluate(() => scrollY);
		await page.keyboard.press("/");
		await page.keyboard.type("zzz");
		assert.equal(await page.evaluate(() => scrollY), scrollOffset);
		assert.equal(await shown("#site--results"), "Nothing matches.");
	`)
}

func TestSiteSearchLeadsToNamedTypes(t *testing.T) {
	t.Parallel()
	harness.RunBrowserScript(t, filepath.Join(harness.GetGoldenPath("widgets", "site"), "index.html"), `
		assert.equal(await page.locator("#site--language option").count(), 3);
		await page.fill("#site--search", "e");
		await page.waitForSelector("#site--results a[href*='#']");
		const links = await page.locator("#site--results a[href*='#type--']").evaluateAll((all) => all.map((one) => one.href));
		assert.ok(links.length > 1);
		for (const link of links.slice(0, 8)) {
			await page.goto(link);
			assert.equal(await page.locator(":target").count(), 1, link);
		}
	`)
}

func TestSiteShowsHTMLAsText(t *testing.T) {
	t.Parallel()
	const markup = `<script>document.title = 'ran'</script> <img src=x onerror=alert(1)> [a](javascript:alert(1)) ![b](https://example.com/b.png)`
	dir := t.TempDir()
	harness.WriteFile(t, filepath.Join(dir, "package.hcl"), `
package "demo" {
  format = 1
  source = "example/demo"
}
resource "demo_page" {
  description = "`+markup+`"
}`)
	site := harness.Generate(t, dir, "site", t.TempDir())
	harness.RunBrowserScript(t, filepath.Join(site, "resources", "page.html"), `
		assert.notEqual(await page.title(), "ran");
		assert.equal(await page.locator("main script, main img, main a[href^=javascript]").count(), 0);
		assert.match(await page.innerText("main"), /<script>document.title/);
	`)
}

var siteLink = regexp.MustCompile(`<(?:a|link|script) [^>]*(?:href|src)="([^":]*)"`)

func TestSiteLinksResolve(t *testing.T) {
	t.Parallel()
	links := 0
	harness.Must(t, filepath.WalkDir(harness.GetRootPath("golden"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.Contains(filepath.ToSlash(path), "/site/") || filepath.Ext(path) != ".html" {
			return err
		}
		page, err := os.ReadFile(path)
		for _, link := range siteLink.FindAllStringSubmatch(string(page), -1) {
			file, anchor, _ := strings.Cut(html.UnescapeString(link[1]), "#")
			target, missing := page, error(nil)
			if links++; file != "" {
				target, missing = os.ReadFile(filepath.Join(filepath.Dir(path), file))
			}
			if missing != nil || anchor != "" && strings.Count(string(target), ` id="`+anchor+`"`) != 1 {
				t.Errorf("%s: %s does not resolve to exactly one anchor", path, link[1])
			}
		}
		return err
	}))
	if links == 0 {
		t.Error("there are no links")
	}
}

func TestSiteScriptIsTyped(t *testing.T) {
	t.Parallel()
	assets := harness.Copy(t, filepath.Join(harness.GetGoldenPath("cloud", "site"), "assets"), t.TempDir())
	harness.RunTSC(t, assets, "--noEmit", "--strict", "--allowJs", "--checkJs", "--target", "es2022", "site.js", "pages.js", "fields.js")
}
