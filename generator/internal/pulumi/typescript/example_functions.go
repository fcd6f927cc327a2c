package typescript

import "github.com/schemagen/schemagen/internal/example/program"

// exampleFunctions holds the pattern of each Terraform function and conversion.
var exampleFunctions = map[string]string{
	"abs":                "Math.abs($1)",
	"base64decode":       `Buffer.from($1, "base64").toString()`,
	"base64encode":       `Buffer.from($1).toString("base64")`,
	"basename":           "basename($1)",
	"ceil":               "Math.ceil($1)",
	"chomp":              `@1.replace(/[\r\n]+$/, "")`,
	"cidrhost":           "cidrhost($*)",
	"cidrsubnet":         "cidrsubnet($*)",
	"coalesce":           "@1",
	"coalesce string":    "[$*].find(text => text)!",
	"coalescelist":       "[$*].find(items => items.length > 0)!",
	"compact":            "@1.filter(text => text)",
	"concat":             "[$*].flat()",
	"contains":           "@1.includes($2)",
	"dirname":            "dirname($1)",
	"element":            "element($*)",
	"endswith":           "@1.endsWith($2)",
	"file":               `fs.readFileSync($1, "utf8")`,
	"filebase64":         `fs.readFileSync($1, "base64")`,
	"filebase64sha256":   `crypto.createHash("sha256").update(fs.readFileSync($1)).digest("base64")`,
	"filemd5":            `crypto.createHash("md5").update(fs.readFileSync($1)).digest("hex")`,
	"filesha256":         `crypto.createHash("sha256").update(fs.readFileSync($1)).digest("hex")`,
	"flatten":            "@1.flat()",
	"floor":              "Math.floor($1)",
	"join":               "@2.join($1)",
	"jsondecode":         "JSON.parse($1)",
	"jsonencode":         "jsonencode($1)",
	"jsonencode literal": "JSON.stringify($1)",
	"keys":               "Object.keys($1).sort(compareText)",
	"length":             "Object.keys($1).length",
	"length list":        "@1.length",
	"length string":      "splitGraphemes($1).length",
	"lookup":             "lookup($*)",
	"lower":              "lower($1)",
	"max":                "Math.max($*)",
	"md5":                `crypto.createHash("md5").update($1).digest("hex")`,
	"merge":              "merge($*)",
	"min":                "Math.min($*)",
	"parseint":           "parseInt($*)",
	"range":              "range($*)",
	"replace":            "replace($*)",
	"replace literal":    "@1.split($2).join($3)",
	"reverse":            "@1.slice().reverse()",
	"sha1":               `crypto.createHash("sha1").update($1).digest("hex")`,
	"sha256":             `crypto.createHash("sha256").update($1).digest("hex")`,
	"sort":               "@1.slice().sort(compareText)",
	"split":              "split($*)",
	"split literal":      "@2.split($1)",
	"startswith":         "@1.startsWith($2)",
	"strcontains":        "@1.includes($2)",
	"substr":             "substr($*)",
	"sum":                "@1.reduce((sum, item) => sum + item, 0)",
	"tolist":             "@1",
	"tomap":              "@1",
	"toset number":       "Array.from(new Set($1)).sort((a, b) => a - b)",
	"toset string":       "Array.from(new Set($1)).sort(compareText)",
	"trim":               "trim($*)",
	"trimprefix":         "trimPrefix($*)",
	"trimspace":          `@1.replace(/^\p{White_Space}+|\p{White_Space}+$/gu, "")`,
	"trimsuffix":         "trimSuffix($*)",
	"upper":              "upper($1)",
	"urlencode":          "urlencode($1)",
	"values":             "Object.entries($1).sort(([a], [b]) => compareText(a, b)).map(([, value]) => value)",
	program.ShortNumber:  "formatNumber($1)",
	program.ZeroPad:      "padNumber($*)",

	"any>bool":       `["true", "1"].includes(String($1))`,
	"any>list":       "(@1 as any[])",
	"any>map":        "(@1 as Record<string, any>)",
	"any>number":     "Number($1)",
	"any>string":     "tostring($1)",
	"bool>string":    "String($1)",
	"integer>number": "@1",
	"integer>string": "String($1)",
	"number>integer": "@1",
	"number>string":  "tostring($1)",
	"string>bool":    `["true", "1"].includes($1)`,
	"string>integer": "Number($1)",
	"string>number":  "Number($1)",
}

// exampleDefinitions holds the helper functions that the patterns call.
var exampleDefinitions = map[string]string{
	"basename": `function basename(file: string): string {
    return path.posix.basename(file) || file[0] || ".";
}`,
	"cidrhost": `function cidrhost(prefix: string, index: number | bigint): string {
    const [address, length] = prefix.split("/");
    const [separator, radix, width, count] = address.includes(":") ? [":", 16, 16, 8] : [".", 10, 8, 4];
    const [head, tail = []] = address.split("::").map(part => (part ? part.split(separator) : []));
    const groups = [...head, ...Array(count - head.length - tail.length).fill("0"), ...tail];
    const start = groups.reduce((sum: bigint, group) => (sum << BigInt(width)) + BigInt(parseInt(group, radix)), BigInt(0));
    const size = BigInt(1) << BigInt(count * width - Number(length));
    const host = start - (start % size) + ((BigInt(index) + size) % size);
    const text = groups.map((_, i) => BigInt.asUintN(width, host >> BigInt(width * (count - 1 - i))).toString(radix)).join(separator);
    return separator === "." ? text : new URL("http://[" + text + "]").hostname.slice(1, -1);
}`,
	"cidrsubnet": `function cidrsubnet(prefix: string, bits: number, index: number): string {
    const length = Number(prefix.split("/")[1]) + bits;
    return cidrhost(prefix, BigInt(index) << BigInt((prefix.includes(":") ? 128 : 32) - length)) + "/" + length;
}`,
	"compareText": `function compareText(a: string, b: string): number {
    return Buffer.compare(Buffer.from(a), Buffer.from(b));
}`,
	"dirname": `function dirname(file: string): string {
    return path.posix.join(file.slice(0, file.lastIndexOf("/") + 1), ".");
}`,
	"element": `function element<T>(items: T[], index: number): T {
    return items[((index % items.length) + items.length) % items.length];
}`,
	"formatNumber": `function formatNumber(value: number): string {
    const isShort = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
    return isShort ? String(value) : value.toExponential().replace(/(?<=[+-])(?=\d$)/, (_, index) => (index > 1 ? "0" : ""));
}`,
	"jsonencode": `function jsonencode(value: any): string {
    if (Array.isArray(value)) {
        return "[" + value.map(jsonencode).join(",") + "]";
    }
    if (value && typeof value === "object") {
        return "{" + Object.keys(value).sort(compareText).map(key => jsonencode(key) + ":" + jsonencode(value[key])).join(",") + "}";
    }
    const text = typeof value === "number" ? tostring(value) : JSON.stringify(value ?? null);
    return text.replace(/[<>&\u2028\u2029]/g, letter => "\\u" + letter.charCodeAt(0).toString(16).padStart(4, "0"));
}`,
	"lookup": `function lookup<T, U>(items: Record<string, T>, key: string, fallback: U): T | U {
    return Object.keys(items).includes(key) ? items[key] : fallback;
}`,
	"lower": `function lower(text: string): string {
    return Array.from(text, letter => Array.from(letter.toLowerCase())[0]).join("");
}`,
	"merge": `function merge(...parts: Record<string, any>[]): Record<string, any> {
    return Object.fromEntries(parts.flatMap(Object.entries));
}`,
	"padNumber": `function padNumber(value: number, width: number): string {
    return value < 0 ? "-" + padNumber(-value, width - 1) : String(value).padStart(width, "0");
}`,
	"range": `function range(first: number, second?: number, third?: number): number[] {
    const [start, limit] = second === undefined ? [0, first] : [first, second];
    const step = third ?? (limit < start ? -1 : 1);
    return Array.from({ length: Math.ceil((limit - start) / step) }, (_, index) => start + index * step);
}`,
	"replace": `function replace(text: string, search: string, replacement: string): string {
    if (search.length > 1 && search.startsWith("/") && search.endsWith("/")) {
        throw new Error("search must not be a regular expression: " + search);
    }
    return (search ? text.split(search) : ["", ...Array.from(text), ""]).join(replacement);
}`,
	"split": `function split(separator: string, text: string): string[] {
    return separator ? text.split(separator) : Array.from(text);
}`,
	"splitGraphemes": `function splitGraphemes(text: string): string[] {
    return Array.from(new Intl.Segmenter().segment(text), part => part.segment);
}`,
	"substr": `function substr(text: string, offset: number, length: number): string {
    const rest = splitGraphemes(text).slice(offset);
    return (length < 0 || (length === 0 && offset < 0) ? rest : rest.slice(0, length)).join("");
}`,
	"tostring": `function tostring(value: any): string {
    if (typeof value === "number") {
        return (value + 0).toLocaleString("en-US", { useGrouping: false, maximumSignificantDigits: 21 });
    }
    return typeof value === "boolean" ? String(value) : value;
}`,
	"trim": `function trim(text: string, cutset: string): string {
    const letters = Array.from(text);
    const kept = letters.map(letter => !cutset.includes(letter));
    return letters.slice(Math.max(kept.indexOf(true), 0), kept.lastIndexOf(true) + 1).join("");
}`,
	"trimPrefix": `function trimPrefix(text: string, prefix: string): string {
    return text.startsWith(prefix) ? text.slice(prefix.length) : text;
}`,
	"trimSuffix": `function trimSuffix(text: string, suffix: string): string {
    return text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text;
}`,
	"upper": `function upper(text: string): string {
    return Array.from(text, letter => (letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter)).join("");
}`,
	"urlencode": `function urlencode(text: string): string {
    const encode = (letter: string) => "%" + letter.charCodeAt(0).toString(16).toUpperCase();
    return encodeURIComponent(text).replace(/[!'()*]/g, encode).replace(/%20/g, "+");
}`,
}
