package program

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/schemagen/schemagen/internal/lazy"
)

// The calls that represent one verb of format.
const (
	// ZeroPad is format("%0Nd", x). Its arguments are x and N.
	ZeroPad = "zeropad"
	// ShortNumber is format("%v", x) of a number, which has an exponent when the number is large or small.
	ShortNumber = "shortnumber"
)

var formatVerb = lazy.Regexp(`^(?:[sdv]|0([1-9]\d?)d)`)

// buildFormat reads a call of format as a template. It returns nil for a verb that does more than insert a value.
func (r *reader) buildFormat(format string, args []*Expr, at hcl.Range) *Expr {
	var parts []*Expr
	for {
		before, after, found := strings.Cut(format, "%")
		parts = append(parts, Text(before))
		verb := formatVerb().FindStringSubmatch(after)
		switch {
		case !found && len(args) == 0:
			return r.buildTemplate(slices.DeleteFunc(parts, func(part *Expr) bool { return part.Op == Literal && part.Text == "" }), at)
		case strings.HasPrefix(after, "%"):
			parts, format = append(parts, Text("%")), after[1:]
			continue
		case verb == nil || len(args) == 0 || !args[0].Type.IsPrimitive() && (verb[0] == "v" || args[0].Type != anyType):
			return nil
		}
		value := args[0]
		switch {
		case verb[1] != "":
			width := &Expr{Op: Literal, Type: integerType, Text: verb[1]}
			value = &Expr{Op: Call, Type: stringType, Text: ZeroPad, Args: []*Expr{r.convertExpr(value, integerType, at), width}}
		case verb[0] == "d" && !value.Type.IsNumeric():
			value = r.convertExplicitly(value, numberType, at)
		case verb[0] == "v" && value.Type.IsNumeric():
			value = &Expr{Op: Call, Type: stringType, Text: ShortNumber, Args: []*Expr{r.convertExpr(value, numberType, at)}}
		}
		parts, args, format = append(parts, value), args[1:], after[len(verb[0]):]
	}
}
