# What Python finds hard, and the goldens lack.
name: corners
version: 2.1.0rc1
description: "Quotes \"\"\" and a backslash \\"
language:
  python:
    liftSingleValueMethodReturns: true
    moduleNameOverrides: {far.example.com/v1: far/v1}
config:
  variables:
    pulumi: {type: string}
    vars: {type: string, default: some}
    outputs: {type: string}
    verbose: {type: boolean, default: true, defaultInfo: {environment: [CORNERS_VERBOSE]}}
    inner: {$ref: "#/types/corners:index:Mapping"}
provider:
  inputProperties: &settings {package: {type: string}, pulumiType: {type: string}}
  properties: *settings
types:
  corners:index:Login:
    type: object
    properties:
      user: {type: string}
      password: {type: string, secret: true}
      values: {type: array, items: {type: string}}
  corners:index:Mapping:
    type: object
    description: "Ends a docstring: \"\"\" \\N"
    properties:
      label: {type: string, default: "a \"b\" \u2028"}
      fooBar: {type: string}
      foo_bar: {type: string}
      items: {type: object, additionalProperties: {type: string}}
      pulumi: {type: string}
      "odd 'name\"": {type: integer}
  corners:index:SequenceArgs:
    type: object
    properties:
      far: {$ref: "#/types/corners:far.example.com/v1:Far"}
  corners:far.example.com/v1:Far:
    type: object
    properties:
      owner: {$ref: "#/resources/corners:index:Sequence"}
      level: {$ref: "#/types/corners:outputs:Level"}
      byHand: {$ref: "#/types/corners:index:ByHand"}
  corners:index:ByHand: {type: object, isOverlay: true}
  corners:outputs:Level:
    type: string
    enum: [{value: a}, {value: A}, {value: "-"}, {value: ""}, {value: __init__}, {value: None}]
  corners:index:Switch:
    type: boolean
    enum: [{name: "On", value: true}, {name: "Off", value: false}]
resources:
  corners:index:Account:
    inputProperties:
      logins: {type: array, items: {$ref: "#/types/corners:index:Login"}}
      region: {type: string, default: south, defaultInfo: {environment: [CORNERS_REGION, CORNERS_DEFAULT_REGION]}}
    properties:
      login: {$ref: "#/types/corners:index:Login"}
  corners:index:Sequence:
    inputProperties:
      super: {type: string}
      overload: {type: array, items: {type: string}}
      kind: {type: string, const: sequence}
      mapping: {$ref: "#/types/corners:index:Mapping"}
      more: {$ref: "#/types/corners:index:SequenceArgs"}
      switch: {$ref: "#/types/corners:index:Switch"}
    properties:
      exists: {type: boolean}
      getProvider: {type: string}
      overload: {type: array, items: {type: string}}
      mapping: {$ref: "#/types/corners:index:Mapping"}
      more: {$ref: "#/types/corners:index:SequenceArgs"}
    stateInputs:
      properties:
        id: {type: string}
    methods:
      size: corners:index:Sequence/size
      count: corners:index:Sequence/count
      seal: corners:index:Sequence/seal
  corners:index:Far: {}
  corners:index:None: {}
  corners:lambda:Thing: {}
  corners:lambda:thing: {}
  corners:../..:Escape: {}
  corners:config/vars:Thing: {}
  corners:config/verbose:Thing: {}
  corners:_index:Thing: {}
functions:
  corners:index:getLogin:
    outputs:
      properties:
        login: {$ref: "#/types/corners:index:Login"}
  corners:index:Sequence/size:
    inputs: &self
      required: [__self__]
      properties:
        __self__: {$ref: "#/resources/corners:index:Sequence"}
    outputs:
      required: [size]
      properties:
        size: {type: integer}
  corners:index:Sequence/count:
    inputs: *self
    outputs: {type: integer, plain: true}
  corners:index:Sequence/seal:
    inputs: *self
  corners:index:add:
    multiArgumentInputs: [opts, class, mapping]
    inputs:
      properties:
        opts: {type: number, default: 10}
        class: {type: number}
        mapping: {$ref: "#/types/corners:index:Mapping"}
    outputs: {type: number}
  corners:index:choose:
    inputs:
      properties:
        choices:
          type: array
          items:
            oneOf: [{type: string}, {$ref: "#/types/corners:far.example.com/v1:Far"}, {$ref: "#/types/corners:index:Mapping"}]
  corners:index:pulumi: {}
  corners:index:outputs: {inputs: {properties: {}}, outputs: {properties: {}}}
  corners:index:later: {plain: false, outputs: {$ref: "#/types/corners:index:Mapping"}}
