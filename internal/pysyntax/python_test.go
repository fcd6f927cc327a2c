package pysyntax

import "testing"

func checkConversions(t *testing.T, convert func(string) string, cases map[string]string) {
	t.Helper()
	for given, expected := range cases {
		if actual := convert(given); actual != expected {
			t.Errorf("%q: got %s, expected %s", given, actual, expected)
		}
	}
}

func TestIdentifier(t *testing.T) {
	checkConversions(t, ToIdentifier, map[string]string{"lambda": "lambda_", "2fa": "_2fa", "__x": "_x", "a-b": "a_b", "": "_"})
}

func TestDocText(t *testing.T) {
	checkConversions(t, EscapeDocText, map[string]string{
		"plain \"text\"\n": "plain \"text\"\n", `C:\new`: `C:\\new`, `a """" b`: `a \"\"\"" b`, "nul\x00": `nul\x00`,
	})
}
