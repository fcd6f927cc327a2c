package pysyntax

import (
	"strings"

	"encoding/json/v2"

	"github.com/schemagen/schemagen/model"
)

// QuoteTOML returns a TOML string, which a JSON string also is once DEL is escaped.
func QuoteTOML(text string) string {
	quoted, _ := json.Marshal(strings.ToValidUTF8(text, "\uFFFD"))
	return strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)
}

// FormatText returns the content of a string value, and any other value as JSON.
func FormatText(value model.Value) string {
	var text string
	if json.Unmarshal([]byte(value), &text) != nil {
		return string(value)
	}
	return text
}
