# Imported by schemagen. To change this, write an override block in overrides.hcl.

enum "widgets:parts:Ratio" {
  type = number

  member "Half" {
    value = 0.5
  }
  member "Double" {
    value = 2
  }
}

enum "widgets:parts:Teeth" {
  type = integer

  member "Coarse" {
    value = 8
  }
  member "Fine" {
    value = 32
  }
}
