function "widgets:index:getWidget" {
  description = "Finds a widget by name."

  attribute "name" {
    type     = string
    required = true
  }
  attribute "colour" {
    type     = ref("widgets:index:Colour")
    computed = true
  }
  attribute "finish" {
    type     = ref("widgets:parts:Finish")
    computed = true
    output   = "optional"
  }
}
