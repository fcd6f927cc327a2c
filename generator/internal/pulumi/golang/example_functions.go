package golang

import "github.com/schemagen/schemagen/internal/example/program"

// exampleFunctions holds the pattern of each Terraform function and conversion.
// None returns a nil slice or map, which Pulumi would send as null.
var exampleFunctions = map[string]string{
	"abs":                "math.Abs($1)",
	"base64decode":       "string(must(base64.StdEncoding.DecodeString($1)))",
	"base64encode":       "base64.StdEncoding.EncodeToString([]byte($1))",
	"basename":           "filepath.Base($1)",
	"ceil":               "int(math.Ceil($1))",
	"chomp":              `strings.TrimRight($1, "\r\n")`,
	"cidrhost":           "cidrhost($*)",
	"cidrsubnet":         "cidrsubnet($*)",
	"coalesce":           "@1",
	"coalesce string":    "cmp.Or($*)",
	"coalescelist":       "coalescelist($*)",
	"compact":            `slices.DeleteFunc(slices.Clone($1), func(text string) bool { return text == "" })`,
	"concat":             "concat($*)",
	"contains":           "slices.Contains($*)",
	"dirname":            "filepath.Dir($1)",
	"element":            "element($*)",
	"endswith":           "strings.HasSuffix($*)",
	"file":               "string(must(os.ReadFile($1)))",
	"filebase64":         "base64.StdEncoding.EncodeToString(must(os.ReadFile($1)))",
	"filebase64sha256":   "base64sha256(must(os.ReadFile($1)))",
	"filemd5":            `fmt.Sprintf("%x", md5.Sum(must(os.ReadFile($1))))`,
	"filesha256":         `fmt.Sprintf("%x", sha256.Sum256(must(os.ReadFile($1))))`,
	"flatten":            "concat(@1...)",
	"floor":              "int(math.Floor($1))",
	"join":               "strings.Join($2, $1)",
	"jsondecode":         "jsondecode($1)",
	"jsonencode":         "jsonencode($1)",
	"jsonencode literal": "string(must(json.Marshal($1, json.Deterministic(true))))",
	"keys":               "sortedKeys($1)",
	"length":             "len($1)",
	"length string":      "uniseg.GraphemeClusterCount($1)",
	"lookup":             "lookup($*)",
	"lookup any":         "lookup[any]($*)",
	"lower":              "strings.ToLower($1)",
	"max":                "max($*)",
	"md5":                `fmt.Sprintf("%x", md5.Sum([]byte($1)))`,
	"merge":              "merge($*)",
	"min":                "min($*)",
	"parseint":           "int(must(strconv.ParseInt($*, 0)))",
	"range":              "numberRange($*)",
	"replace":            "replace($*)",
	"replace literal":    "strings.ReplaceAll($*)",
	"reverse":            "reversed($1)",
	"sha1":               `fmt.Sprintf("%x", sha1.Sum([]byte($1)))`,
	"sha256":             `fmt.Sprintf("%x", sha256.Sum256([]byte($1)))`,
	"sort":               "sorted($1)",
	"split":              "strings.Split($2, $1)",
	"startswith":         "strings.HasPrefix($*)",
	"strcontains":        "strings.Contains($*)",
	"substr":             "substr($*)",
	"sum":                "sumNumbers($1)",
	"tolist":             "@1",
	"tomap":              "@1",
	"toset number":       "slices.Compact(sorted($1))",
	"toset string":       "slices.Compact(sorted($1))",
	"trim":               "strings.Trim($*)",
	"trimprefix":         "strings.TrimPrefix($*)",
	"trimspace":          "strings.TrimSpace($1)",
	"trimsuffix":         "strings.TrimSuffix($*)",
	"upper":              "strings.ToUpper($1)",
	"urlencode":          "url.QueryEscape($1)",
	"values":             "valuesByKey($1)",
	program.ShortNumber:  "strconv.FormatFloat(@1+0, 'g', -1, 64)",
	program.ZeroPad:      `fmt.Sprintf("%0*d", $2, $1)`,

	"% number": "math.Mod($*)",

	"any>bool":       "must(strconv.ParseBool(tostring($1)))",
	"any>list":       "convertJSON[[]any]($1)",
	"any>map":        "convertJSON[map[string]any]($1)",
	"any>number":     "must(strconv.ParseFloat(tostring($1), 64))",
	"any>string":     "tostring($1)",
	"bool>string":    "strconv.FormatBool($1)",
	"integer>number": "float64($1)",
	"integer>string": "strconv.Itoa($1)",
	"number>integer": "int($1)",
	"number>string":  "tostring($1)",
	"string>bool":    "must(strconv.ParseBool($1))",
	"string>integer": "int(must(strconv.ParseFloat($1, 64)))",
	"string>number":  "must(strconv.ParseFloat($1, 64))",
}

// exampleDefinitions holds the helper functions that the patterns call.
var exampleDefinitions = map[string]string{
	"addressIn": `func addressIn(network netip.Prefix, offset *big.Int) netip.Addr {
	start := network.Masked().Addr().AsSlice()
	address, _ := netip.AddrFromSlice(offset.Add(offset, new(big.Int).SetBytes(start)).FillBytes(start))
	return address
}`,
	"base64sha256": `func base64sha256(data []byte) string {
	sum := sha256.Sum256(data)
	return base64.StdEncoding.EncodeToString(sum[:])
}`,
	"cidrhost": `func cidrhost(prefix string, index int) string {
	network, offset := netip.MustParsePrefix(prefix), big.NewInt(int64(index))
	size := new(big.Int).Lsh(big.NewInt(1), uint(network.Addr().BitLen()-network.Bits()))
	return addressIn(network, offset.Mod(offset, size)).String()
}`,
	"cidrsubnet": `func cidrsubnet(prefix string, bits, index int) string {
	network := netip.MustParsePrefix(prefix)
	length := network.Bits() + bits
	offset := new(big.Int).Lsh(big.NewInt(int64(index)), uint(network.Addr().BitLen()-length))
	return netip.PrefixFrom(addressIn(network, offset), length).String()
}`,
	"coalescelist": `func coalescelist[T any](lists ...[]T) []T {
	return lists[slices.IndexFunc(lists, func(items []T) bool { return len(items) > 0 })]
}`,
	"concat": `func concat[T any](lists ...[]T) []T {
	return append([]T{}, slices.Concat(lists...)...)
}`,
	"convertJSON": `func convertJSON[T any](value any) (result T) {
	must(0, json.Unmarshal(must(json.Marshal(value)), &result))
	return result
}`,
	"element": `func element[T any](items []T, index int) T {
	return items[(index%len(items)+len(items))%len(items)]
}`,
	"jsondecode": `func jsondecode(text string) (value any) {
	must(0, json.Unmarshal([]byte(text), &value, jsontext.AllowDuplicateNames(true)))
	return value
}`,
	"jsonencode": `func jsonencode(value any) string {
	numbers := json.MarshalFunc(func(number float64) ([]byte, error) { return []byte(tostring(number)), nil })
	return string(must(json.Marshal(value, json.Deterministic(true), json.WithMarshalers(numbers),
		jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true))))
}`,
	"lookup": `func lookup[T any](items map[string]T, key string, fallback T) T {
	if value, ok := items[key]; ok {
		return value
	}
	return fallback
}`,
	"merge": `func merge[T any](parts ...map[string]T) map[string]T {
	merged := map[string]T{}
	for _, part := range parts {
		maps.Copy(merged, part)
	}
	return merged
}`,
	"must": `func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}`,
	"numberRange": `func numberRange[T int | float64](bounds ...T) []T {
	if len(bounds) == 1 {
		bounds = []T{0, bounds[0]}
	}
	bounds = append(bounds, T(cmp.Compare(bounds[1], bounds[0])))
	numbers := []T{}
	for number := bounds[0]; (bounds[1]-number)*bounds[2] > 0; number += bounds[2] {
		numbers = append(numbers, number)
	}
	return numbers
}`,
	"replace": `func replace(text, search, replacement string) string {
	if len(search) > 1 && search[0] == '/' && search[len(search)-1] == '/' {
		panic("search must not be a regular expression: " + search)
	}
	return strings.ReplaceAll(text, search, replacement)
}`,
	"reversed": `func reversed[T any](items []T) []T {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}`,
	"sorted": `func sorted[T cmp.Ordered](items []T) []T {
	return append([]T{}, slices.Sorted(slices.Values(items))...)
}`,
	"sortedKeys": `func sortedKeys[T any](items map[string]T) []string {
	return append([]string{}, slices.Sorted(maps.Keys(items))...)
}`,
	"substr": `func substr(text string, offset, length int) string {
	var letters []string
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		letters = append(letters, graphemes.Str())
	}
	if length < 0 || length == 0 && offset < 0 {
		length = len(letters)
	}
	if offset < 0 {
		offset = max(0, offset+len(letters))
	}
	return strings.Join(letters[min(offset, len(letters)):min(offset+length, len(letters))], "")
}`,
	"sumNumbers": `func sumNumbers(numbers []float64) (total float64) {
	for _, number := range numbers {
		total += number
	}
	return total
}`,
	"tostring": `func tostring(value any) string {
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number+0, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}`,
	"valuesByKey": `func valuesByKey[T any](items map[string]T) []T {
	values := []T{}
	for _, key := range sortedKeys(items) {
		values = append(values, items[key])
	}
	return values
}`,
}
