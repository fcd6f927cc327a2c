function "widgets:parts:listSizes" {
  description = "Lists the sizes in stock."

  attribute "sizes" {
    type     = list(integer)
    computed = true
  }
}
