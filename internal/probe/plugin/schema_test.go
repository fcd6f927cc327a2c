package plugin

import (
	"encoding/json/jsontext"
	"testing"
)

// Whatever a provider replies, the result is an error or valid JSON.
func FuzzTranscodeDump(f *testing.F) {
	attribute := message(nil).appendString(1, "name").appendString(2, `"string"`).appendInteger(4, 1)
	schema := message(nil).appendBytes(2, message(nil).appendBytes(2, attribute))
	f.Add([]byte(message(nil).appendBytes(2, message(nil).appendString(1, "a_b").appendBytes(2, schema))))
	f.Add([]byte{0x0a, 0x02, 0x12, 0x05})
	f.Fuzz(func(t *testing.T, reply []byte) {
		dump, err := transcodeDump(6, "us/a", reply, reply)
		if err == nil && !jsontext.Value(dump).IsValid(jsontext.AllowDuplicateNames(true)) {
			t.Errorf("invalid JSON: %s", dump)
		}
	})
}
