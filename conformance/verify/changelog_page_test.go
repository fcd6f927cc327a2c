package verify_test

import (
	"path/filepath"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/templates"
)

func writeChangelogPage(t *testing.T, args ...string) string {
	page := filepath.Join(t.TempDir(), "changelog.html")
	harness.Run(t, "", harness.BuildSchemadiff(t), append(args, "--format", "html", "--output", page)...)
	return page
}

func TestChangelogPageOfPackages(t *testing.T) {
	t.Parallel()
	const markup = `</script><img src=x onerror=alert(1)>`
	dir := t.TempDir()
	for name, text := range map[string]string{
		"old/shop/cart.py":    "def total(tax: int):\n    '''Adds up.'''\n    return 1\n\ndef gone(): ...\n",
		"new/shop/cart.py":    "def total(tax: str):\n    '''Adds up " + markup + ".'''\n    return 1\n",
		"new/shop/a <b>&c.py": "def fresh(): ...\n",
		"old/shop/x.js.map":   "1",
		"new/shop/x.js.map":   "2",
	} {
		harness.WriteFile(t, filepath.Join(dir, name), text)
	}
	harness.RunBrowserScript(t, writeChangelogPage(t, filepath.Join(dir, "old"), filepath.Join(dir, "new")), `
		const shown = () => page.locator("article:visible").count();
		assert.equal(await shown(), 5);
		await page.uncheck("[value=breaking]");
		assert.equal(await shown(), 3);
		await page.fill("#search", "FRESH");
		assert.equal(await page.textContent("#shown"), "1 of 5 shown");

		await page.locator("article:visible").getByText("view the file").click();
		await page.locator("#file h2", { hasText: "shop/a <b>&c.py added" }).waitFor();
		assert.deepEqual(await page.locator("#tree a").allTextContents(), ["a <b>&c.py", "cart.py"]);
		await page.check("#noise");
		assert.equal(await page.locator("#tree a").count(), 3);

		await page.click("#tree >> text=cart.py");
		await page.locator("#file del").first().waitFor();
		const [was, is] = [page.locator("#file del").first(), page.locator("#file ins").first()];
		assert.deepEqual([await was.textContent(), await is.textContent()], ["int", "str"]);
		const [left, right] = [await was.boundingBox(), await is.boundingBox()];
		assert.ok(left.y === right.y && left.x < right.x);
		assert.ok((await page.textContent("#file")).includes("`+markup+`"));
		assert.equal(await page.locator("img").count(), 0);

		const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
		const light = await background();
		await page.emulateMedia({ colorScheme: "dark" });
		assert.notEqual(await background(), light);
		await page.click("#theme");
		assert.equal(await background(), light);`)
}

func TestChangelogPageOfSchemas(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// Losing the limit of one item is safe in HCL and breaks the SDKs.
	for name, limit := range map[string]string{"old.hcl": "max_items = 1", "new.hcl": ""} {
		harness.WriteFile(t, filepath.Join(dir, name), `package "shop" {
			format  = 1
			version = "1.0.0"
			source  = "example/shop"
		}
		resource "shop_cart" {
			block "item" {
				nesting = "list"
				`+limit+`
			}
		}`)
	}
	harness.RunBrowserScript(t, writeChangelogPage(t, filepath.Join(dir, "old.hcl"), filepath.Join(dir, "new.hcl"), "--target", "pulumi-go"), `
		for (const [consumer, count] of [["terraform", 0], ["pulumi-go", 1]]) {
			await page.selectOption("#consumer", consumer);
			assert.equal(await page.locator(".breaking article:visible").count(), count);
		}
		await page.click("#files-tab");
		await page.locator("#file ins").first().waitFor();
		assert.match(await page.textContent("#tree"), /cart\.go/);`)
}

func TestChangelogPageScriptIsTyped(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.WriteFile(t, filepath.Join(dir, "page.js"), templates.Text("changelog/page.js"))
	harness.RunTSC(t, dir, "--noEmit", "--strict", "--allowJs", "--checkJs", "--target", "es2022", "page.js")
}
