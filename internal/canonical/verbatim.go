package canonical

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"encoding/json/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
)

// HCL normalises every string to NFC. A string that must keep its code points is
// written as jsondecode() of a JSON string, in which they are escaped.

func isNormalized(s string) bool { return norm.NFC.IsNormalString(s) }

func newVerbatimNode(s string) syntax.Node {
	var escaped strings.Builder
	for _, unit := range utf16.Encode([]rune(s)) {
		if unit < ' ' || unit > '~' || strings.ContainsRune(`"\$%`, rune(unit)) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		} else {
			escaped.WriteByte(byte(unit))
		}
	}
	return newCallNode("jsondecode", newStringNode(`"`+escaped.String()+`"`))
}

func isStringCall(n *syntax.Node, function string) bool {
	return n.Kind == syntax.Call && n.Text == function && len(n.Items) == 1 && n.Items[0].Kind == syntax.String
}

func (d *decoder) decodeVerbatimString(n *syntax.Node) (s string) {
	if json.Unmarshal([]byte(n.Items[0].Text), &s) != nil {
		d.reportError(n, `write it like jsondecode("\"text\"")`, "jsondecode takes one JSON string here")
	}
	return s
}
