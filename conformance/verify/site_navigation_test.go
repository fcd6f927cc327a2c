package verify_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

const siteHelpers = pageHelpers + `
	const getText = (selector) => page.locator(selector).filter({ visible: true }).first().innerText();
	const open = (path) => page.goto(new URL(path, home).href);
	const search = async (query, expected) => {
		await page.fill("#site--search", query);
		await page.waitForSelector("#site--results a:first-child[href$='" + expected + "']");
	};
`

func generateSite(t *testing.T, files map[string]string) string {
	directory := t.TempDir()
	for name, content := range files {
		harness.WriteFile(t, filepath.Join(directory, name), content)
	}
	return harness.Generate(t, filepath.Join(directory, "schema.json"), "site", t.TempDir(), "--docs", filepath.Join(directory, "docs"))
}

// repeatProperty returns count JSON properties. The format takes the index of each.
func repeatProperty(format string, count int) string {
	properties := make([]string, count)
	for i := range properties {
		properties[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(properties, ",")
}

func TestSiteNavigation(t *testing.T) {
	t.Parallel()
	const gate = `{"nesting_mode":"list","block":{"attributes":{"width":{"type":"number","optional":true}}}}`
	site := generateSite(t, map[string]string{
		"schema.json": `{"format_version":"1.0","provider_schemas":{"registry.terraform.io/acme/farm":{"provider":{"block":{}},"resource_schemas":{
			"farm_barn":{"block":{"attributes":{"id":{"type":"string","optional":true,"computed":true},"name":{"type":"string","required":true},
				"doors":{"type":["list",["object",{"label":"string"}]],"computed":true}}}},
			"farm_yard":{"block":{"block_types":{` + repeatProperty(`"pen%d":{"nesting_mode":"list","block":{"block_types":{"gate":`+gate+`}}}`, 260) + `}}},` +
			repeatProperty(`"farm_shed%d":{"block":{"attributes":{"stall":{"type":"string","optional":true}}}}`, 100) + `}}}}`,
		"docs/r/barn.html.markdown": "# farm_barn\n\nBuilds a barn.\n\n-> A note.\n\n~> A warning.\n\n!> A danger.\n\n## Arguments Reference\n\n" +
			"* `name` - (Required) What the barn is called.\n\n## Attributes Reference\n\n* `id` - The number that the farm gave the barn.\n",
		"docs/guides/upgrade.md": "# Upgrading\n\nMigrate the state.\n",
	})
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	t.Cleanup(server.Close)
	for _, start := range []string{filepath.Join(site, "index.html"), server.URL + "/"} {
		harness.RunBrowserScript(t, start, siteHelpers+`
			await page.selectOption("#site--language", "pulumi-python");
			assert.match(await getText("pre"), /pip install \S*farm/);
			await page.click("main a[href='resources/barn.html']");
			await page.waitForURL(/barn/);
			assert.match(await getText("pre"), /Barn\(resource_name, .*name=…[^]*Barn\.get\(/);
			await page.selectOption("#site--language", "pulumi-go");
			await checkPage("site-desktop");
			await page.goBack();
			await page.waitForFunction(() => document.documentElement.dataset.language === "pulumi-go");
			await page.reload();
			assert.equal(await page.inputValue("#site--language"), "pulumi-go");
			await open("resources/barn.html");
			assert.equal(await page.inputValue("#site--language"), "pulumi-go");
			assert.equal(await page.locator("#section--attributes ~ #id").count(), 1);
			assert.equal(await page.locator(".note:visible, .warning:visible, .danger:visible").count(), 3);

			await page.keyboard.press("Tab");
			await page.keyboard.press("Enter");
			assert.equal(await page.evaluate(() => document.activeElement.tagName), "MAIN");
			await search("BarnDoor", "#doors");
			await search("BarnDoorArrayOutput", "#doors");
			await search("number gave", "#id");
			await search("migrate", "guides/upgrade.html");
			await search("pen7.gate.width", "gate.width");
			await page.keyboard.press("Tab");
			assert.equal(await page.evaluate(() => document.activeElement.id), "site--language");
			assert.ok(await page.isHidden("#site--results"));
			await open("resources/yard.html#pen7.gate.width");
			await page.waitForSelector(".field:target[id$='gate.width']");

			await page.setViewportSize({ width: 390, height: 800 });
			await open("resources/shed99.html");
			assert.ok(await page.isVisible("aside a"));
			await page.click("#site--menu");
			assert.ok((await page.locator("nav [aria-current]").boundingBox()).y < 800);
			await search("shed99 stall", "shed99.html#stall");
			await page.click("#site--results a");
			assert.ok(await page.isHidden("nav"));
			await page.click("#site--menu");
			await page.keyboard.press("Escape");
			assert.ok(await page.isHidden("nav"));
			await open("resources/barn.html");
			await checkPage("site-phone");
		`)
	}
}

func TestSiteOfPulumiSchema(t *testing.T) {
	t.Parallel()
	examples := "## Example Usage\n<!--Start PulumiCodeChooser -->\n```typescript\nts();\n```\n```csharp\ncs();\n```\n```yaml\ntype: a\n```\n<!--End PulumiCodeChooser -->"
	site := generateSite(t, map[string]string{
		"docs/_index.md": "# Farm\n\nHow to configure it.\n",
		"schema.json": `{"name":"farm","version":"1.0.0","types":{
			"farm:index:getBarnDoor":{"type":"object","properties":{"label":{"type":"string"}},"required":["label"]},
			"farm:index:Paint":{"type":"string","enum":[{"value":"dark red"},{"name":"OffWhite","value":"off-white"}]}},
			"resources":{"farm:index:Barn":{"description":` + toJSON(t, examples) + `,"inputProperties":{"paint":{"$ref":"#/types/farm:index:Paint"}}}},
			"functions":{"farm:index:getBarn":{"inputs":{"properties":{"name":{"type":"string","willReplaceOnChanges":true}}},
				"outputs":{"properties":{"doors":{"type":"array","items":{"$ref":"#/types/farm:index:getBarnDoor"}}}}}}}`,
	})
	harness.RunBrowserScript(t, filepath.Join(site, "index.html"), siteHelpers+`
		assert.match(await getText("main"), /How to configure it/);
		await checkPage("site-index");
		await open("resources/barn.html?language=pulumi-csharp");
		assert.match(await getText("pre"), /cs\(\)/);
		await page.selectOption("#site--language", "pulumi-python");
		assert.deepEqual((await page.locator("aside a").allTextContents()).slice(0, 2), ["Example Usage", "Usage"]);
		await page.click("aside a");
		assert.equal(await getText("h2:target"), "Example Usage");
		assert.match(await getText("main"), /DARK_RED[^]*OFF_WHITE/);
		await page.click("main a[href$='get_barn.html']");
		await page.waitForURL(/get_barn/);
		assert.match(await getText(".block h3"), /^GetBarnDoor/);
		assert.match(await getText(".block .field"), /Read-Only/);
		assert.doesNotMatch(await getText("main"), /Forces replacement/);
	`)
}
