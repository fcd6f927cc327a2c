package randomexpression

// A valueType is a type of expression, named by one letter. In a production, @ and a letter represent an expression of that sort.
type valueType struct {
	// constraint is the type of a variable of this sort.
	constraint  string
	literals    []string
	productions []string
}

// resultTypes lists the sorts of whole expressions, each as often as its share of the productions warrants.
const resultTypes = "ssssssnnibbLLNMaa"

var valueTypes = map[byte]valueType{
	's': {"string", []string{
		`""`, `"a"`, `"b"`, `"abc"`, `"Hello, World"`, `" padded\t\n"`, `"a,b,,c"`, `"--a-b--"`, `"line\r\n\n"`, `"10"`, `"9"`, `"true"`,
		`"é"`, `"straße"`, `"İı"`, `"ΟΔΟΣ"`, `"😀x"`, `"👨‍👩‍👧"`, `"🇫🇷🇩🇪"`, `"\uff5e"`, `"\u00a0x\u0085"`, `"\ufeffx\u001f"`, `"<a&b>\u2028"`,
		`"q\"\\'"`, `"$${x} %%{y} {z}"`, `"$& $1 %s"`, `"a b+c~*!()"`, `"constructor"`, "\"`tick`\"", `"one\ntwo\nthree\n"`,
	}, []string{
		`"${@s}-${@s}"`, `"n=${@n}"`, `"${@i}/${@b}"`, `"%{if @b}y${@s}%{else}n%{endif}"`, `"%{for x in @L}<${x}>%{endfor}"`, `(@b ? @s : @s)`,
		`(@b ? @n : @s)`, `base64encode(@s)`, `base64decode(base64encode(@s))`, `basename(@p)`, `dirname(@p)`, `chomp(@s)`,
		`cidrhost(@c, @h)`, `cidrsubnet(@c, @w, @u)`, `coalesce(@s, @s, "z")`, `coalesce(null, @s, 1)`, `element(@L, @i)`, `@L[0]`, `@M["a"]`,
		`file(@f)`, `filebase64(@f)`, `filebase64sha256(@f)`, `filemd5(@f)`, `filesha256(@f)`, `md5(@s)`, `sha1(@s)`, `sha256(@s)`,
		`format("%s:%d%%", @s, @i)`, `format("%v %v", @n, @b)`, `format("%05d", @i)`, `format("%d", @d)`, `format("%s|%v", @n, @s)`,
		`join(@s, @L)`, `join(",", @N)`, `join(",", @S)`, `jsonencode(@a)`, `jsonencode(@M)`, `jsonencode(@L)`, `jsonencode({ z = @n, a = [@s, null], "10" = @b, "9" = @i })`,
		`lookup(@M, @k, @s)`, `lower(@s)`, `upper(@s)`, `replace(@s, @s, @s)`, `replace(@s, "a", @s)`, `substr(@s, @h, @h)`, `tostring(@n)`, `tostring(@b)`,
		`trim(@s, @s)`, `trimprefix(@s, @s)`, `trimsuffix(@s, @s)`, `trimspace(@s)`, `urlencode(@s)`, `"v=${jsondecode(@j).v}"`,
		`(length(@L) > 9 ? @L[9] : "none")`,
	}},
	'n': {"number", []string{"0", "1", "-1", "2", "7", "-7", "100", "0.5", "-2.5", "1.25", "0.1", "5432", "1000000", "123456789012", "0.00001"}, []string{
		`@i`, `(@n + @n)`, `(@n - @n)`, `(@n * @n)`, `(@n / 4)`, `(@i / @w)`, `(@n % 3)`, `(-@n)`, `abs(@n)`, `max(@n, @n, @i)`, `min(@n, @n)`,
		`sum(@N)`, `tonumber(@d)`, `(@d + 1)`, `(@b ? @n : @i)`, `coalesce(@n, @n)`, `element(@N, @u)`,
	}},
	'i': {"number", []string{"0", "1", "2", "3", "-1", "-4", "7", "-7", "42", "65536"}, []string{
		`(@i + @i)`, `(@i - @i)`, `(@i * @w)`, `(@i % @w)`, `(@i % -3)`, `ceil(@n)`, `floor(@n)`, `floor(@i / @w)`, `length(@s)`, `length(@L)`, `length(@M)`,
		`length(@S)`, `parseint(@x, 16)`, `max(@i)`, `min(@i, @i)`,
	}},
	'b': {"bool", []string{"true", "false"}, []string{
		`(@b && @b)`, `(@b || @b)`, `(!@b)`, `(@s == @s)`, `(@n != @n)`, `(@b == @b)`, `(@d == @i)`, `(@n < @n)`, `(@n <= @i)`, `(@i > @i)`, `(@n >= @n)`,
		`contains(@L, @s)`, `contains(@N, @n)`, `contains(@L, @i)`, `contains(@S, @s)`, `startswith(@s, @s)`, `endswith(@s, @s)`, `strcontains(@s, @s)`, `tobool(@t)`,
	}},
	'L': {"list(string)", []string{`[]`, `["a"]`, `["b", "", "a", "b"]`, `["10", "9", "B", "a"]`, `["😀", "\uff5e", "é"]`}, []string{
		`[@s, @s]`, `coalescelist(@L, @L, ["z"])`, `compact(@L)`, `compact([@s, null, @s])`, `concat(@L, @L)`, `flatten([@L, @L])`, `flatten([@s, [@s, [@s]]])`,
		`keys(@M)`, `values(@M)`, `reverse(@L)`, `sort(@L)`, `sort(@N)`, `split(@s, @s)`, `split(",", @s)`, `tolist(@S)`, `tolist([@i, @s, @b])`, `(@b ? @L : @L)`,
		`(@b ? [@i] : [@s, @s])`, `[for x in @L : upper(x) if x != @s]`, `[for i, x in @L : "${i}${x}"]`, `[for k, v in @M : "${k}=${v}"]`, `[for k, v in @S : "${k}${v}"]`,
	}},
	'N': {"list(number)", []string{`[1]`, `[10, 9, -1, 10]`, `[0.5, 2]`}, []string{
		`[@n, @n]`, `range(@h)`, `range(@h, @h)`, `range(@u, 9, @w)`, `tolist(toset(@N))`, `reverse(@N)`, `concat(@N, @N)`, `[for x in @N : x * 2 if x > @i]`,
	}},
	'M': {"map(string)", []string{`{}`, `{ a = "1" }`, `{ b = "x", a = "", B = "y" }`, `{ "10" = "p", "9" = "q", a = "r", "😀" = "s", "\uff5e" = "t" }`}, []string{
		`{ a = @s, (@k) = @s }`, `merge(@M, @M)`, `tomap({ a = @i, b = @s })`, `{ for k, v in @M : "${k}." => v if v != "" }`, `{ for x in @S : x => @s }`, `(@b ? @M : @M)`,
	}},
	'a': {"", []string{`{ a = 1, b = ["x", true] }`, `[1, "a", false]`}, []string{
		`@S`, `[@s, @n, @b]`, `{ n = @n, l = @L, m = @M }`, `jsondecode(@j)`, `jsondecode(jsonencode(@a))`, `merge({ a = @s }, { b = @n, a = @b })`, `merge(@M, { a = @i })`,
		`concat(@L, [@i])`, `lookup({ a = @s }, @k, @i)`, `lookup(@M, @k, null)`, `(@b ? @s : null)`, `element([@s, @n], @u)`, `[{ v = @s }, { v = @s }][*].v`,
		`keys({ b = @s, a = @n })`, `toset(@N)`, `(@b ? { a = @i, b = @s } : { a = @n, b = @s })`,
	}},
	// A set exists only through a variable's type or a call.
	'S': {"set(string)", []string{`["b", "a", "b"]`, `[]`, `["9", "10", "😀", "\uff5e"]`}, []string{`toset(@L)`}},

	// The other sorts are operands that one function or a few require.
	'c': {"string", []string{`"10.0.0.0/16"`, `"192.168.1.77/20"`, `"0.0.0.0/0"`, `"2001:db8::/56"`, `"fd00:0:0:1::5/64"`, `"::/0"`, `"2001:DB8:0:0:1:0:0:0/112"`}, nil},
	'd': {"string", []string{`"0"`, `"007"`, `"-12"`, `"1e3"`, `"2.0"`, `"42"`}, nil},
	'f': {"string", []string{`"` + filePlaceholder + `"`}, nil},
	'h': {"number", []string{"0", "1", "2", "5", "-1", "-2", "-9"}, nil},
	'j': {"string", []string{`"{\"v\": true}"`, `"{\"v\": 123456789012}"`, `"{\"v\": 1.50, \"a\": [null]}"`, `"{\"v\": \"\\u00e9\"}"`, `"{\"v\": 1e-7}"`, `"{\"v\": 1e21}"`}, nil},
	'k': {"string", []string{`"a"`, `"b"`, `"9"`, `"constructor"`, `"missing key"`}, nil},
	'p': {"string", []string{`""`, `"/"`, `"a"`, `"a/b.txt"`, `"/a/b/"`, `"a/."`, `"a/../b/c"`, `"//a//b"`, `".."`}, nil},
	't': {"string", []string{`"true"`, `"false"`, `"1"`, `"0"`}, nil},
	'u': {"number", []string{"0", "1", "3"}, nil},
	'w': {"number", []string{"2", "3", "4", "8"}, nil},
	'x': {"string", []string{`"ff"`, `"-1A"`, `"+0010"`, `"7fffffffff"`}, nil},
}

// resources gives, for a type constraint, a resource of the random provider that echoes a value, and the attribute that does.
var resources = map[string]struct{ resourceType, body, attribute string }{
	"string":       {"random_pet", "prefix = %[1]s", "prefix"},
	"number":       {"random_integer", "min = %[1]s\n  max = 999999999999", "min"},
	"list(string)": {"random_shuffle", "input = %[1]s", "input"},
	"map(string)":  {"random_pet", "keepers = %[1]s", "keepers"},
}
