package successor

import "testing"

func TestDescribesSameValue(t *testing.T) {
	for _, test := range []struct {
		first, second     string
		isExact, expected bool
	}{
		{"The tenant ID (also called realm ID).", "The realm ID (also called tenant ID). Changing it replaces the resource.", true, true},
		{"A list of supported log kinds.", "A list of the log kinds supported by the destination.", false, true},
		{"A list of supported log kinds.", "A list of the log kinds supported by the destination.", true, false},
		{"How long backups are retained.", "How long backups are retained, in days.", false, false},
		{"The vault that stores secrets.", "The ID of the vault that stores secrets.", false, false},
		{"The regions that get traffic.", "The regions that get no traffic.", false, false},
		{"The certificate that holds the TLS certificate.", "The secret that holds the TLS certificate.", false, false},
		{"The owner.", "The owner.", true, false},
		{"", "", true, false},
	} {
		if describesSameValue(test.first, test.second, test.isExact) != test.expected || describesSameValue(test.second, test.first, test.isExact) != test.expected {
			t.Errorf("%q and %q with isExact %t: expected %t", test.first, test.second, test.isExact, test.expected)
		}
	}
}
