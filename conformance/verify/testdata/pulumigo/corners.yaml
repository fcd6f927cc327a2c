# What Go finds hard, and the goldens lack.
name: corners
version: 2.1.0
pluginDownloadURL: https://example.com/plugins
language:
  go:
    importBasePath: example.com/corners/sdk/v2/go/corners
    generateResourceContainerTypes: true
    liftSingleValueMethodReturns: true
    respectSchemaVersion: true
    moduleToPackage: {far.example.com/v1: far/v1}
types:
  corners:index:Login:
    type: object
    properties:
      user: {type: string}
      password: {type: string, secret: true}
      values: {type: array, items: {type: string}}
  corners:index:Knot:
    type: object
    required: [next]
    properties:
      next: {$ref: "#/types/corners:index:Knot"}
      elem: {type: string}
      applyT: {type: string}
      defaults: {type: string, default: x}
      "odd `name\"": {type: string}
  corners:index:Outer:
    type: object
    properties:
      inner: {$ref: "#/types/corners:index:Inner"}
      far: {$ref: "#/types/corners:far.example.com/v1:Far"}
  corners:index:Inner:
    type: object
    required: [size]
    properties:
      size: {type: integer}
      label: {type: string, default: "a \"b\""}
  corners:index:InnerArray:
    type: object
    properties:
      size: {type: integer}
  corners:index:String:
    type: string
    enum: [{value: a}, {value: A}, {value: "-"}, {value: Input}]
  corners:far.example.com/v1:Far:
    type: object
    properties:
      inner: {$ref: "#/types/corners:index:Inner"}
  corners:func:Windows:
    type: object
    properties:
      outer: {$ref: "#/types/corners:index:Outer"}
resources:
  corners:index:Account:
    inputProperties:
      logins: {type: array, items: {$ref: "#/types/corners:index:Login"}}
      region: {type: string, default: south, defaultInfo: {environment: [CORNERS_REGION, CORNERS_DEFAULT_REGION]}}
    properties:
      login: {$ref: "#/types/corners:index:Login"}
  corners:index:Vault:
    isComponent: true
    inputProperties:
      pin: {type: string, plain: true, secret: true}
      kind: {type: string, const: vault}
      hosts: {type: array, items: {type: string}, defaultInfo: {environment: [CORNERS_HOSTS]}}
      outer: {$ref: "#/types/corners:index:Outer"}
      plainInner: {$ref: "#/types/corners:index:Inner", plain: true}
      grid: {type: object, additionalProperties: {type: array, items: {$ref: "#/types/corners:index:Inner"}}}
      deep: {type: array, items: {type: array, items: {type: array, items: {type: array, items: {type: string}}}}}
    properties:
      outer: {$ref: "#/types/corners:index:Outer"}
      grid: {type: object, additionalProperties: {type: array, items: {$ref: "#/types/corners:index:Inner"}}}
      resourceState: {type: string}
    methods:
      count: corners:index:Vault/count
      size: corners:index:Vault/size
      seal: corners:index:Vault/seal
  corners:internal:Build_test:
    inputProperties:
      window: {$ref: "#/types/corners:func:Windows"}
functions:
  corners:index:getLogin:
    outputs:
      properties:
        login: {$ref: "#/types/corners:index:Login"}
  corners:index:Vault/count:
    inputs: &self
      required: [__self__]
      properties:
        __self__: {$ref: "#/resources/corners:index:Vault"}
    outputs: {type: integer, plain: true}
  corners:index:Vault/size:
    inputs: *self
    outputs:
      required: [res]
      properties:
        res: {type: integer}
  corners:index:Vault/seal:
    inputs: *self
  corners:index:add:
    multiArgumentInputs: [type, ctx]
    inputs:
      required: [type]
      properties:
        type: {type: number}
        ctx: {type: number, default: 10}
    outputs: {type: number}
  corners:index:ping: {}
