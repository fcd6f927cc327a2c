resource "awkward_types" {
  description = "Every type."

  attribute "required_text" {
    type     = string
    required = true
  }
  attribute "number" {
    type     = number
    optional = true
  }
  attribute "whole" {
    type     = integer
    optional = true
  }
  attribute "flag" {
    type     = bool
    optional = true
    computed = true
  }
  attribute "anything" {
    type     = any
    optional = true
  }
  attribute "secret" {
    type      = string
    optional  = true
    sensitive = true
  }
  attribute "secret_wo" {
    type       = string
    optional   = true
    sensitive  = true
    write_only = true
  }
  attribute "string_list" {
    type     = list(string)
    optional = true
  }
  attribute "number_set" {
    type     = set(number)
    optional = true
  }
  attribute "bool_list" {
    type     = list(bool)
    optional = true
  }
  attribute "string_map" {
    type     = map(string)
    optional = true
  }
  attribute "any_map" {
    type     = map(any)
    optional = true
  }
  attribute "matrix" {
    type     = list(list(number))
    optional = true
  }
  attribute "list_map" {
    type     = map(list(string))
    optional = true
  }
  attribute "map_list" {
    type     = list(map(string))
    optional = true
  }
  attribute "pair" {
    type     = tuple([string, number])
    optional = true
  }
  attribute "object" {
    type     = object({ name = string, size = optional(number) })
    optional = true
  }
  attribute "object_list" {
    type     = list(object({ name = string, size = optional(number) }))
    optional = true
  }
  attribute "object_list_map" {
    type     = map(list(object({ name = string, size = optional(number) })))
    optional = true
  }
  attribute "empty_object" {
    type     = object({})
    optional = true
  }
  attribute "read_any" {
    type     = any
    computed = true
  }
  attribute "read_numbers" {
    type     = list(number)
    computed = true
  }
  attribute "read_set" {
    type     = set(string)
    computed = true
  }
  attribute "read_bool_map" {
    type     = map(bool)
    computed = true
  }
  attribute "read_map_list" {
    type     = list(map(string))
    computed = true
  }
  attribute "read_object" {
    type     = object({ name = string, size = optional(number) })
    computed = true
  }
  attribute "read_object_map" {
    type     = map(object({ name = string, size = optional(number) }))
    computed = true
  }
  attribute "read_object_grid" {
    type     = list(list(object({ name = string, size = optional(number) })))
    computed = true
  }
}
