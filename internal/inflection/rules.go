package inflection

import "strings"

type irregularNoun struct{ singular, plural string }

var irregularNouns = []irregularNoun{
	{"atlas", "atlases"}, {"beef", "beefs"}, {"brother", "brothers"}, {"cafe", "cafes"}, {"child", "children"}, {"cookie", "cookies"},
	{"corpus", "corpuses"}, {"cow", "cows"}, {"foot", "feet"}, {"ganglion", "ganglions"}, {"genie", "genies"}, {"genus", "genera"},
	{"goose", "geese"}, {"graffito", "graffiti"}, {"hero", "heroes"}, {"hoof", "hoofs"}, {"loaf", "loaves"}, {"man", "men"},
	{"money", "monies"}, {"mongoose", "mongooses"}, {"move", "moves"}, {"mythos", "mythoi"}, {"niche", "niches"}, {"numen", "numina"},
	{"occiput", "occiputs"}, {"octopus", "octopuses"}, {"opus", "opuses"}, {"ox", "oxen"}, {"penis", "penises"}, {"person", "people"},
	{"potato", "potatoes"}, {"sex", "sexes"}, {"soliloquy", "soliloquies"}, {"testis", "testes"}, {"tooth", "teeth"},
	{"trilby", "trilbys"}, {"turf", "turfs"},
}

var irregularOnlyAsPlural = []irregularNoun{{"cache", "caches"}, {"curve", "curves"}, {"foe", "foes"}, {"wave", "waves"}}

// A name is its own plural and singular if it is one of invariantNames, or has one of invariantSuffixes.
var (
	invariantNames = []string{
		"amoyese", "bison", "borghese", "bream", "breeches", "britches", "buffalo", "cantus", "carp", "chassis", "clippers", "cod", "coitus",
		"congoese", "contretemps", "corps", "debris", "diabetes", "djinn", "eland", "elk", "equipment", "faroese", "flounder", "foochowese",
		"gallows", "genevese", "genoese", "gilbertese", "graffiti", "headquarters", "herpes", "hijinks", "hottentotese", "information", "innings",
		"jackanapes", "kiplingese", "kongoese", "lucchese", "mackerel", "maltese", "mews", "moose", "mumps", "nankingese", "news", "nexus",
		"niasese", "pekingese", "piedmontese", "pincers", "pistoiese", "pliers", "portuguese", "proceedings", "rabies", "rhinoceros", "rice",
		"salmon", "sarawakese", "scissors", "sea bass", "sea-bass", "series", "shavese", "shears", "siemens", "species", "swine", "testes",
		"trousers", "trout", "tuna", "vermontese", "wenchowese", "whiting", "wildebeest", "yengeese",
	}
	invariantSuffixes = []string{"deer", "fish", "lese", "measles", "media", "mese", "nese", "ois", "pox", "rese", "sheep"}
)

const vowels = "aeiouy"

var (
	latinStems    = []string{"alumn", "bacill", "cact", "foc", "fung", "nucle", "radi", "stimul", "syllab", "termin", "vir"}
	greekStems    = []string{"ax", "cris", "test"}
	sibilantStems = []string{"x", "ch", "ss", "sh"}
	mouseStems    = []string{"m", "l", "|"}
)

var pluralRules = []rule{
	{stems: []string{"s"}, suffix: "tatus", replacement: "tatuses"},
	{stems: []string{"quiz"}, replacement: "zes"},
	{stems: mouseStems, suffix: "ouse", replacement: "ice"},
	{stems: []string{"matr", "vert", "ind"}, suffix: "ix", replacement: "ices"},
	{stems: []string{"matr", "vert", "ind"}, suffix: "ex", replacement: "ices"},
	{stems: sibilantStems, replacement: "es"},
	{excludedPrefixBytes: vowels, suffix: "y", replacement: "ies"},
	{stems: []string{"qu"}, suffix: "y", replacement: "ies"},
	// The bridge's plural of "archive" is "arc".
	{suffix: "hive"},
	{excludedPrefixBytes: "f", suffix: "fe", replacement: "ves"},
	{stems: []string{"l", "r", "e"}, suffix: "f", replacement: "ves"},
	{suffix: "sis", replacement: "ses"},
	{stems: []string{"t", "i"}, suffix: "um", replacement: "a"},
	{stems: []string{"p"}, suffix: "erson", replacement: "eople"},
	{stems: []string{"m"}, suffix: "an", replacement: "en"},
	{stems: []string{"c"}, suffix: "hild", replacement: "hildren"},
	{stems: []string{"buffal", "tomat"}, suffix: "o", replacement: "oes"},
	{stems: latinStems, suffix: "us", replacement: "i"},
	{suffix: "us", replacement: "uses"},
	{stems: []string{"alias"}, replacement: "es"},
	{stems: greekStems, suffix: "is", replacement: "es"},
	{suffix: "s", replacement: "s", isCaseSensitive: true},
	{replacement: "s"},
}

var singularRules = []rule{
	{stems: []string{"s"}, suffix: "tatuses", replacement: "tatus"},
	{stems: []string{"menu"}, suffix: "s"},
	{stems: []string{"quiz"}, suffix: "zes"},
	{stems: []string{"matr"}, suffix: "ices", replacement: "ix"},
	{stems: []string{"vert", "ind"}, suffix: "ices", replacement: "ex"},
	{rewrite: singularizeLeadingOxen},
	{rewrite: singularizeAlias},
	{stems: latinStems, suffix: "i", replacement: "us"},
	{stems: []string{"viri"}, suffix: "i", replacement: "us"},
	{rewrite: singularizeEveryTax},
	{stems: greekStems, suffix: "es", replacement: "is"},
	{stems: []string{"shoe", "slave"}, suffix: "s"},
	{stems: []string{"o"}, suffix: "es"},
	{suffix: "ouses", replacement: "ouse", isCaseSensitive: true},
	{excludedPrefixBytes: "a", suffix: "uses", replacement: "us", isCaseSensitive: true},
	{stems: mouseStems, suffix: "ice", replacement: "ouse"},
	{stems: []string{"cache"}, suffix: "s"},
	{stems: sibilantStems, suffix: "es"},
	{stems: []string{"m"}, suffix: "ovies", replacement: "ovie"},
	{stems: []string{"s"}, suffix: "eries", replacement: "eries"},
	{excludedPrefixBytes: vowels, suffix: "ies", replacement: "y"},
	{stems: []string{"qu"}, suffix: "ies", replacement: "y"},
	{stems: []string{"tive"}, suffix: "s"},
	{stems: []string{"l", "r", "e"}, suffix: "ves", replacement: "f"},
	{excludedPrefixBytes: "fo", suffix: "ves", replacement: "fe"},
	{stems: []string{"analy", "diagno", "^ba", "progno", "synop", "the"}, suffix: "ses", replacement: "sis"},
	{stems: []string{"t", "i"}, suffix: "a", replacement: "um"},
	{stems: []string{"p"}, suffix: "eople", replacement: "erson"},
	{stems: []string{"m"}, suffix: "en", replacement: "an"},
	{stems: []string{"c"}, suffix: "hildren", replacement: "hild"},
	{stems: []string{"n"}, suffix: "ews", replacement: "ews"},
	{suffix: "eaus", replacement: "eau", isCaseSensitive: true},
	{suffix: "us", replacement: "us", isCaseSensitive: true},
	{suffix: "s"},
}

func singularizeLeadingOxen(name, lower string) (result string, isMatch bool) {
	if !strings.HasPrefix(lower, "oxen") {
		return "", false
	}
	return name[:len("ox")] + name[len("oxen"):], true
}

// singularizeAlias removes any number of "es" after a final "alias".
func singularizeAlias(name, lower string) (result string, isMatch bool) {
	for strings.HasSuffix(lower, "es") {
		lower = strings.TrimSuffix(lower, "es")
	}
	return name[:len(lower)], strings.HasSuffix(lower, "alias")
}

// singularizeEveryTax changes "faxes", "taxes" and "waxes" anywhere in a name.
func singularizeEveryTax(name, lower string) (result string, isMatch bool) {
	const ending = "axes"
	copied := 0
	for i := 1; i+len(ending) <= len(lower); i++ {
		if strings.HasPrefix(lower[i:], ending) && strings.IndexByte("ftw", lower[i-1]) >= 0 {
			result, copied = result+name[copied:i+len("ax")], i+len(ending)
		}
	}
	return result + name[copied:], copied > 0
}
