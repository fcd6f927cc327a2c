data "awkward_nothing" {
  description = "Takes nothing and returns nothing."
}
