package load

import (
	"cmp"
	"strconv"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/model"
)

func TestCredentialsAreRejectedAndNotQuoted(t *testing.T) {
	expectRejected := func(schema string, options Options) {
		t.Helper()
		options.Stdin = strings.NewReader(schema)
		pkg, diagnostics := ReadPackage("-", options)
		if message := diagnostics.Error(); pkg != nil || !strings.Contains(message, "with credentials") || strings.Contains(message, "MADEUP") {
			t.Errorf("%s %+v: got %q", schema, options.Publishing, message)
		}
	}
	for _, url := range []string{
		"https://ci:MADEUP@example.com/a.git", "git+HTTPS://MADEUP@example.com/a", "https://ci:MADEUP/x@example.com",
		"ssh://ci:MADEUP@example.com", "https://example.com/a?private_token=MADEUP",
	} {
		expectRejected(dump, Options{Publishing: model.Publishing{Repository: url}})
		expectRejected(dump, Options{Publishing: model.Publishing{GoModule: url}})
		expectRejected(`package "p" { repository = "`+url+`" }`, Options{})
		for _, member := range []string{
			`"repository":"URL"`, `"homepage":"URL"`, `"logoUrl":"URL"`, `"pluginDownloadURL":"URL"`,
			`"language":{"nodejs":{"dependencies":{"a":"URL"}}}`, `"dependencies":[{"name":"a","downloadURL":"URL"}]`,
		} {
			expectRejected(`{"name":"p",`+strings.Replace(member, `"URL"`, `"`+url+`"`, 1)+`}`, Options{})
		}
	}
	expectRejected(dump, Options{Publishing: model.Publishing{Repository: "ci:MADEUP@example.com/a"}})
}

func TestURLsWithoutCredentialsAreAccepted(t *testing.T) {
	for _, url := range []string{"git@example.com:a/b.git", "ssh://git@example.com:22/a", "https://example.com:8443/@scope/a", "https://example.com/a?tab=readme"} {
		if pkg, diagnostics := ReadPackage("-", Options{Stdin: strings.NewReader(dump), Publishing: model.Publishing{Repository: url}}); pkg == nil {
			t.Errorf("%s: %v", url, diagnostics)
		}
	}
}

func TestCredentialsInValuesAreRejected(t *testing.T) {
	const url = `"https://ci:MADEUP@example.com/"`
	for _, member := range []string{
		`"resources":{"p:index:R":{"inputProperties":{"a":{"type":"string","default":URL}},"properties":{"a":{"type":"string"}}}}`,
		`"functions":{"p:index:f":{"inputs":{"properties":{"a":{"type":"string","const":URL}}}}}`,
		`"types":{"p:index:T":{"type":"object","properties":{"a":{"type":"string","default":URL}}}}`,
		`"types":{"p:index:E":{"type":"string","enum":[{"value":URL}]}}`,
		`"config":{"variables":{"a":{"type":"string","default":URL}}}`,
	} {
		pkg, diagnostics := ReadPackage("-", Options{Stdin: strings.NewReader(`{"name":"p",` + strings.Replace(member, "URL", url, 1) + `}`)})
		if message := diagnostics.Error(); pkg != nil || strings.Count(message, "with credentials") != 1 || strings.Contains(message, "MADEUP") {
			t.Errorf("%s: got %q", member, message)
		}
	}
}

func TestCredentialsInProseAreMasked(t *testing.T) {
	for written, expected := range map[string]string{
		"Use https://ci:s3cr3t@example.com/a.":          "Use https://ci:REDACTED@example.com/a.",
		"[a](https://ghp_0123abc@example.com) and b":    "[a](https://REDACTED@example.com) and b",
		"See `https://example.com/?a=b&sig=0f3a&c=d`.":  "See `https://example.com/?a=b&sig=REDACTED&c=d`.",
		"http://username:password@proxy.example.com:31": "",
		"mongodb://testinstance:testkey@example.com":    "",
		"postgres://<user>:<password>@<host>":           "",
		"amqp://guest:guest@localhost":                  "",
		"abfss://container1@account.example.com":        "",
		"https://example.com/?token=${TOKEN}&key=name":  "",
	} {
		schema := `{"name":"p","resources":{"p:index:R":{"description":TEXT,"inputProperties":{"a":{"type":"string","description":TEXT,"deprecationMessage":TEXT}}}}}`
		pkg, diagnostics := ReadPackage("-", Options{Stdin: strings.NewReader(strings.ReplaceAll(schema, "TEXT", strconv.Quote(written)))})
		if pkg == nil {
			t.Fatal(diagnostics)
		}
		owner := pkg.Find(model.Resource, "p:index:R")
		for _, actual := range []string{owner.Description, owner.Body.Field("a").Description, owner.Body.Field("a").Deprecation.Message} {
			if actual != cmp.Or(expected, written) {
				t.Errorf("%q became %q, expected %q", written, actual, cmp.Or(expected, written))
			}
		}
	}
}

func TestCredentialsInAReadmeSettingAreMasked(t *testing.T) {
	const schema = `{"name":"p","language":{"nodejs":{"readme":"Use \"https://ci:s3cr3t@example.com/a\".\nDone."}}}`
	pkg, diagnostics := ReadPackage("-", Options{Stdin: strings.NewReader(schema)})
	if pkg == nil {
		t.Fatal(diagnostics)
	}
	if actual := pkg.Pulumi.Language["nodejs"]; actual != `{"readme":"Use \"https://ci:REDACTED@example.com/a\".\nDone."}` {
		t.Errorf("got %s", actual)
	}
}
