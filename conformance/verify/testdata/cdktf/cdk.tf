terraform {
required_providers {
  awkward = {
version = "0.1.0"
source = "example/awkward"
}
}
backend "local" {
path = "state"
}


}

locals {
    called = "${provider::awkward::join_all(null, "a", 1)}"
}

provider "awkward" {
endpoint {
url = "one"
}
features {

}
}
ephemeral "awkward_token" "token" {
scope = "read"
}
resource "awkward_types" "types" {
anything = {
"lifecycle" = {
ports = [
80,
443
]
rules = [
{
"a b" = true
}
]
}
}
list_map = {
"Mixed/Key" = [
"x"
]
}
matrix = [
[
1,
2,
],
[
3,
],
]
object = {
name = null
size = 1
}
object_list_map = {
first = [
{
name = "n"
}
]
}
required_text = "text"
secret_wo = "${ephemeral.awkward_token.token.value}"
}
resource "awkward_nesting" "nesting" {
list_attribute = [

]
map_attribute = {
"two words" = {
key = "${awkward_types.types.read_object_map["first"].name}"
}
}
single_attribute = {
key = "single"
}
group_block {
key = "group"
}
map_block "label" {
key = "mapped"
}
one_block {
key = "${awkward_types.types.read_object_grid[1][2].name}"
}
dynamic "set_block" {
for_each = "${toset(["a", "b"])}"
iterator = each
content {
  key = "${each.value}"
  }
}
single_block {
key = "set through its reference"
}
}
resource "awkward_firewall" "typed" {
name = "typed"
statement {
all {
dynamic "any" {
for_each = "${toset(["a", "b"])}"
iterator = each
content {
  
  }
}
match {
pattern = "p"
}
}
}
}
resource "awkward_firewall" "raw" {
name = "raw"
statement {
all {
match {
pattern = "p"
not_in_schema = 1
}
}
}
}
resource "awkward_derived" "derived" {
dashed-name = "dash"
reset_x = "kept"
rule {
value = "put"
}
}
resource "awkward_shadow" "shadow" {
property = "property"
self = "self"
typing {
fqn = "fqn"
}
}