package python

import "github.com/schemagen/schemagen/internal/example/program"

// exampleFunctions holds the pattern of each Terraform function and conversion.
var exampleFunctions = map[string]string{
	"abs":                "abs($1)",
	"base64decode":       "base64.b64decode($1).decode()",
	"base64encode":       "base64.b64encode(@1.encode()).decode()",
	"basename":           "basename($1)",
	"ceil":               "math.ceil($1)",
	"chomp":              `@1.rstrip("\r\n")`,
	"cidrhost":           "str(ipaddress.ip_network($1, strict=False)[$2])",
	"cidrsubnet":         "cidrsubnet($*)",
	"coalesce":           "@1",
	"coalesce string":    "[text for text in [$*] if text][0]",
	"coalescelist":       "[items for items in [$*] if items][0]",
	"compact":            "[text for text in @1 if text]",
	"concat":             "[item for items in [$*] for item in items]",
	"contains":           "@2 in @1",
	"dirname":            "dirname($1)",
	"element":            "element($*)",
	"endswith":           "@1.endswith($2)",
	"file":               "Path($1).read_bytes().decode()",
	"filebase64":         "base64.b64encode(Path($1).read_bytes()).decode()",
	"filebase64sha256":   "base64.b64encode(hashlib.sha256(Path($1).read_bytes()).digest()).decode()",
	"filemd5":            "hashlib.md5(Path($1).read_bytes()).hexdigest()",
	"filesha256":         "hashlib.sha256(Path($1).read_bytes()).hexdigest()",
	"flatten":            "[item for items in @1 for item in items]",
	"floor":              "math.floor($1)",
	"join":               "@1.join($2)",
	"jsondecode":         "json.loads($1)",
	"jsonencode":         "jsonencode($1)",
	"jsonencode literal": `json.dumps($1, separators=(",", ":"))`,
	"keys":               "sorted($1)",
	"length":             "len($1)",
	"length string":      "len(list(unicodedata.iter_graphemes($1)))",
	"lookup":             "@1.get($2, $3)",
	"lower":              "lower($1)",
	"max":                "max([$*])",
	"md5":                "hashlib.md5(@1.encode()).hexdigest()",
	"merge":              "{key: value for part in [$*] for key, value in part.items()}",
	"min":                "min([$*])",
	"parseint":           "int($*)",
	"range":              "number_range($*)",
	"replace":            "replace($*)",
	"replace literal":    "@1.replace($2, $3)",
	"reverse":            "@1[::-1]",
	"sha1":               "hashlib.sha1(@1.encode()).hexdigest()",
	"sha256":             "hashlib.sha256(@1.encode()).hexdigest()",
	"sort":               "sorted($1)",
	"split":              "split($*)",
	"split literal":      "@2.split($1)",
	"startswith":         "@1.startswith($2)",
	"strcontains":        "@2 in @1",
	"substr":             "substr($*)",
	"sum":                "sum_numbers($1)",
	"tolist":             "list($1)",
	"tomap":              "@1",
	"toset":              "sorted(set($1))",
	"trim":               "@1.strip($2)",
	"trimprefix":         "@1.removeprefix($2)",
	"trimspace":          "trimspace($1)",
	"trimsuffix":         "@1.removesuffix($2)",
	"upper":              "upper($1)",
	"urlencode":          "urllib.parse.quote_plus($1)",
	"values":             "[value for _, value in sorted(@1.items())]",
	program.ShortNumber:  "format_number($1)",
	program.ZeroPad:      "str($1).zfill($2)",

	// Python's remainder has the sign of the divisor, and Terraform's that of the dividend.
	"% integer": "int(math.fmod($*))",
	"% number":  "math.fmod($*)",

	"any>bool":       `tostring($1) in ("true", "1")`,
	"any>list":       "cast(Any, $1)",
	"any>map":        "cast(Any, $1)",
	"any>number":     "float(cast(Any, $1))",
	"any>string":     "tostring($1)",
	"bool>string":    "str($1).lower()",
	"integer>number": "@1",
	"integer>string": "str($1)",
	"number>integer": "int($1)",
	"number>string":  "tostring($1)",
	"string>bool":    `@1 in ("true", "1")`,
	"string>integer": "int(float($1))",
	"string>number":  "float($1)",
}

// exampleDefinitions holds the helper functions that the patterns call.
var exampleDefinitions = map[string]string{
	"basename": `def basename(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2] or path[:1] or "."`,
	"cidrsubnet": `def cidrsubnet(prefix: str, bits: int, number: int) -> str:
    network = ipaddress.ip_network(prefix, strict=False)
    length = network.prefixlen + bits
    return f"{network[number << (network.max_prefixlen - length)]}/{length}"`,
	"dirname": `def dirname(path: str) -> str:
    return posixpath.normpath(path[: path.rfind("/") + 1]).replace("//", "/")`,
	"element": `def element(items: Sequence[Any], index: int) -> Any:
    return items[index % len(items)]`,
	"format_number": `def format_number(number: float) -> str:
    if number == 0 or 1e-4 <= abs(number) < 1e6:
        return tostring(number)
    digits = len(Decimal(str(number)).normalize().as_tuple().digits)
    return f"{number:.{digits - 1}e}"`,
	"jsonencode": `def jsonencode(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{jsonencode(key)}:{jsonencode(item)}" for key, item in sorted(value.items())) + "}"
    if isinstance(value, list):
        return "[" + ",".join(jsonencode(item) for item in value) + "]"
    if isinstance(value, float):
        return tostring(value)
    return re.sub("[<>&\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))`,
	"lower": `def lower(text: str) -> str:
    return "".join(letter.lower()[0] for letter in text)`,
	"number_range": `def number_range(first: float, *rest: float) -> list[Any]:
    start, limit = (first, rest[0]) if rest else (0, first)
    step = rest[1] if len(rest) > 1 else -1 if limit < start else 1
    return [start + index * step for index in range(math.ceil((limit - start) / step))]`,
	"replace": `def replace(text: str, search: str, replacement: str) -> str:
    if len(search) > 1 and search[0] == search[-1] == "/":
        raise ValueError(f"search must not be a regular expression: {search}")
    return text.replace(search, replacement)`,
	"split": `def split(separator: str, text: str) -> list[str]:
    return text.split(separator) if separator else list(text)`,
	"substr": `def substr(text: str, offset: int, length: int) -> str:
    rest = [str(letter) for letter in unicodedata.iter_graphemes(text)][offset:]
    return "".join(rest if length < 0 or (length == 0 and offset < 0) else rest[:length])`,
	"sum_numbers": `def sum_numbers(numbers: Sequence[float]) -> float:
    return functools.reduce(lambda total, number: total + number, numbers)`,
	"tostring": `def tostring(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (int, float)):
        return format(Decimal(str(value + 0)).normalize(), "f")
    return value`,
	"trimspace": `def trimspace(text: str) -> str:
    return re.sub(r"\A[^\S\x1c-\x1f]+|[^\S\x1c-\x1f]+\Z", "", text)`,
	"upper": `def upper(text: str) -> str:
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)`,
}
