variable "copies" {
  description = "How many pets."
  default     = 2
}

locals {
  sizes = { small = 1, large = 3 }
  first = { name = random_pet.counted[0].prefix, size = 2 }
}

resource "random_pet" "counted" {
  count   = var.copies
  prefix  = format("pet-%02d", count.index + 1)
  keepers = { index = count.index }
}

resource "random_pet" "sized" {
  for_each = local.sizes
  prefix   = "${each.key}-${upper(random_pet.counted[each.value % 2].prefix)}"
  length   = each.value
}

resource "random_shuffle" "named" {
  for_each   = toset(["b", "a"])
  input      = [each.value, local.first.name]
  depends_on = [random_pet.counted]
}

output "prefixes" {
  value = random_pet.counted[*].prefix
}

output "joined" {
  value = join("+", random_pet.counted[*].prefix)
}

output "sized" {
  value = { for key, pet in random_pet.sized : key => "${pet.prefix}/${pet.length}" }
}

output "both" {
  value = random_pet.sized["large"].length > random_pet.sized["small"].length ? random_shuffle.named["a"].input[1] : "no"
}

output "shouted" {
  value = [for i, item in random_shuffle.named["b"].input : "${i}:${upper(item)}" if item != "b"]
}

output "encoded" {
  value = jsondecode(jsonencode({ kept = random_pet.counted[1].keepers.index, none = null })).kept
}
