package changelog

import (
	"encoding/xml"
	"io"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/locate"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
	Out      string      `xml:"system-out"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Out     string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// writeJUnit makes a test of each change. It fails if the change fails the gate, and is skipped if the change is accepted.
func writeJUnit(w io.Writer, d *Document) error {
	suite := junitSuite{Name: d.formatTitle(), Out: strings.Join(append([]string{d.formatSummary()}, d.listNotices()...), "\n")}
	var locator locate.Locator
	for i := range d.Changes {
		c := &d.Changes[i]
		test := junitCase{Name: c.Path + ": " + c.Rule + " " + c.ID, Class: c.Heading(), File: c.Pos.File, Line: c.Pos.Line}
		switch {
		case d.isFailure(c):
			test.Failure = &junitOutcome{Message: c.Message, Type: d.Weight(c).String(), Text: d.formatPlainText(c)}
			test.Line = findPosition(&locator, c).Line
			suite.Failures++
		case c.Accepted != "" && c.Severity >= diff.Risky:
			test.Skipped = &junitOutcome{Message: "Accepted: " + c.Accepted, Text: d.formatPlainText(c)}
			suite.Skipped++
		default:
			test.Out = d.formatPlainText(c)
		}
		suite.Cases = append(suite.Cases, test)
	}
	// Some CI systems treat a report without tests as a failure.
	if len(suite.Cases) == 0 {
		suite.Cases = []junitCase{{Name: "no changes", Class: d.New.Name}}
	}
	suite.Tests = len(suite.Cases)
	document, err := xml.MarshalIndent(struct {
		XMLName  xml.Name   `xml:"testsuites"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Suite    junitSuite `xml:"testsuite"`
	}{Tests: suite.Tests, Failures: suite.Failures, Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	return writeStrings(w, xml.Header, string(document), "\n")
}
