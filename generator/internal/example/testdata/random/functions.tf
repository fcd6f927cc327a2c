variable "names" {
  default = ["beta", "alpha", ""]
}

variable "tags" {
  type    = map(string)
  default = { b = "2", a = "1" }
}

resource "random_integer" "port" {
  min = 123456789012
  max = 123456789013
}

output "text" {
  value = [
    replace("a.b.c", ".", "-"), lower("ÀB"), trim("--a-", "-"), trimprefix("abc", "a"), trimsuffix("abc", "c"), chomp("a\n"),
    base64encode("é"), base64decode("w6k="), urlencode("a b&c"), md5("a"), sha1("a"), sha256("a"), basename("a/b.txt"),
    coalesce("", "x"), "tab\t\"quoted\" \\ `tick` $${not} %%{this} {brace}", "${random_integer.port.min}!",
    "%{for name in var.names}<${name}>%{endfor}%{if length(var.names) > 2}many%{else}few%{endif}",
  ]
}

output "network" {
  value = [cidrsubnet("10.1.0.0/16", 4, 15), cidrhost("10.1.2.0/24", 5), cidrhost("10.1.2.0/24", -2)]
}

output "numbers" {
  value = [length(var.names), length("né"), max(1, 7), floor(7 / 2), parseint("ff", 16), 7 % 4, (1 + 2) * 3, tonumber("2.5")]
}

output "lists" {
  value = [sort(compact(var.names)), split(",", "a,b"), concat(var.names, ["z"]), keys(var.tags), [for key, value in var.tags : "${key}=${value}"]]
}

output "picked" {
  value = {
    element  = element(var.names, 4)
    found    = lookup(var.tags, "a", "none")
    missing  = lookup(var.tags, "z", "none")
    merged   = merge(var.tags, { a = "3" })
    contains = contains(var.names, "beta") && !startswith("abc", "b")
  }
}
