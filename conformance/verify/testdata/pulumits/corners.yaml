# What TypeScript finds hard, and the goldens lack.
name: corners
version: 2.1.0rc1
pluginDownloadURL: https://example.com/plugins
language:
  nodejs:
    liftSingleValueMethodReturns: true
    moduleToPackage: {far.example.com/v1: far/v1}
config:
  variables:
    pulumi: {type: string}
    default: {type: boolean, default: true, defaultInfo: {environment: [CORNERS_DEFAULT]}}
    odd-name: {$ref: "#/types/corners:enums:Level"}
    inner: {$ref: "#/types/corners:index:Inner"}
provider:
  inputProperties: &settings
    hosts: {type: array, items: {type: string}, secret: true}
    region: {type: string}
  properties: *settings
types:
  corners:index:Login:
    type: object
    properties:
      user: {type: string}
      password: {type: string, secret: true}
      values: {type: array, items: {type: string}}
  corners:index:Inner:
    type: object
    properties:
      label: {type: string, default: "a \"b\" */ \u2028"}
      "odd `name\"": {type: integer, defaultInfo: {environment: [CORNERS_ODD]}}
  corners:index:Inherited:
    type: object
    properties:
      toString: {type: string, default: text}
      constructor: {type: integer, default: 3}
      valueOf: {$ref: "#/types/corners:index:Inner"}
  corners:index:InnerArgs:
    type: object
    description: "Ends a comment: */ @internal"
    properties:
      unused: {$ref: "#/types/corners:inputs:Outer"}
  corners:inputs:Outer:
    type: object
    properties:
      inner: {$ref: "#/types/corners:index:Inner"}
      again: {$ref: "#/types/corners:inputs:Outer"}
      far: {$ref: "#/types/corners:far.example.com/v1:Far"}
      level: {$ref: "#/types/corners:enums:Level", default: a}
  corners:far.example.com/v1:Far:
    type: object
    properties:
      owner: {$ref: "#/resources/corners:index:Object"}
      files: {type: array, items: {$ref: "pulumi.json#/Asset"}}
      byHand: {$ref: "#/types/corners:index:ByHand"}
  corners:Dotted.default:Far:
    type: object
  corners:index:ByHand:
    type: object
    isOverlay: true
  corners:enums:Level:
    type: string
    enum: [{value: a}, {value: A}, {value: "-"}, {value: ""}, {value: __proto__}]
  corners:enums:Object: {type: string, enum: [{value: a}]}
resources:
  corners:index:Account:
    inputProperties:
      logins: {type: array, items: {$ref: "#/types/corners:index:Login"}}
      region: {type: string, default: south, defaultInfo: {environment: [CORNERS_REGION, CORNERS_DEFAULT_REGION]}}
    properties:
      login: {$ref: "#/types/corners:index:Login"}
  corners:index:Object:
    inputProperties:
      toString: {type: string}
      inherited: {$ref: "#/types/corners:index:Inherited"}
      kind: {type: string, const: object}
      count: {type: integer, secret: true}
      outer: {$ref: "#/types/corners:inputs:Outer"}
    properties:
      parent: {$ref: "#/resources/corners:index:Object"}
      constructor: {type: string}
    methods:
      size: corners:index:Object/size
  corners:index:Promise:
    isComponent: true
    properties:
      id: {type: string}
    methods:
      count: corners:index:Promise/count
      seal: corners:index:Promise/seal
  corners:index:Index: {}
  corners:index:Utilities: {}
  corners:index:UtilitiesArgs: {}
  corners:types:Error:
    deprecationMessage: Use "Object".
    requiredInputs: [text]
    inputProperties:
      text: {type: string}
  corners:default:Object: {}
  corners:default:Thing: {}
  corners:default:thing: {}
  corners:../..:Escape: {}
functions:
  corners:index:getLogin:
    outputs:
      properties:
        login: {$ref: "#/types/corners:index:Login"}
  corners:index:Object/size:
    inputs:
      required: [__self__]
      properties:
        __self__: {$ref: "#/resources/corners:index:Object"}
        unit: {type: string, default: cm}
    outputs:
      required: [size]
      properties:
        size: {type: integer}
  corners:index:Promise/count:
    inputs: &self
      required: [__self__]
      properties:
        __self__: {$ref: "#/resources/corners:index:Promise"}
    outputs: {type: integer, plain: true}
  corners:index:Promise/seal:
    inputs: *self
  corners:index:add:
    multiArgumentInputs: [opts, class, layout]
    inputs:
      required: [class]
      properties:
        opts: {type: number, default: 10}
        class: {type: number}
        layout: {$ref: "#/types/corners:index:Inner"}
    outputs: {type: number}
  corners:index:delete: {}
  corners:index:require: {inputs: {properties: {}}, outputs: {properties: {}}}
  corners:index:utilities: {plain: false, outputs: {$ref: "#/types/corners:inputs:Outer"}}
